"""Where a value goes."""

from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE
from hlo_kit.verifier.analyses.frames import Frame, Instance
from hlo_kit.verifier.analyses.origins import MOST_FOLLOWED, called_body
from hlo_kit.verifier.analyses.program import CALLS, COPIES, RETURNS, Op, is_invariant, loop_body, name_of
from hlo_kit.verifier.analyses.shapes import MOVES


def users(value: Value, through: tuple[str, ...] = ()) -> list[tuple[Op, int]]:
    """Each op that takes the value, and as which operand. For the ops named in `through`, their own users stand in."""
    found, pending = [], [value]
    passed: set[Op] = set()
    while pending:
        for use in pending.pop().uses:
            user = use.owner.operation
            if not through or name_of(user) not in through:
                found.append((user, use.operand_number))
            elif user not in passed and len(passed) < MOST_FOLLOWED:
                passed.add(user)
                pending.append(user.result)
    return found


def used_results(op: Op) -> list[int]:
    """If no result is used, as in a test of the op alone, all count."""
    slots = range(len(op.results))
    return [slot for slot in slots if users(op.results[slot])] or list(slots)


def is_used(analysis: Analysis, value: Value) -> bool:
    """Whether anything comes of a value, beyond arithmetic and results that no caller takes."""
    pending, seen = [(value, analysis.values.root)], set()
    while pending:
        if (current := pending.pop()) not in seen:
            seen.add(current)
            for user, slot in users(current[0]):
                if len(seen) >= MOST_FOLLOWED or (following := follow(analysis, user, slot, current[1])) is None:
                    return True
                pending += following
    return False


def follow(analysis: Analysis, user: Op, slot: int, frame: Frame) -> list[Instance] | None:
    """Where the elements of an operand go next. None if they are returned, or go into anything but arithmetic."""
    name = name_of(user)
    if name in ELEMENTWISE or name in MOVES:
        return [(user.results[0], frame)]
    if name in COPIES:
        return [(user.results[slot], frame)]
    if name == "while" and is_invariant(user, slot):
        return [(user.results[slot], frame), *((region.blocks[0].arguments[slot], frame) for region in user.regions)]
    if name == "return" and (loop := user.parent) is not None and name_of(loop) == "while":
        return [] if user.block == loop_body(loop) and is_invariant(loop, slot) else None
    if name in CALLS and (body := called_body(analysis, user, frame)) is not None:
        return [(body.arguments[slot], frame.enter(user))]
    if name in RETURNS and user.parent is not None:
        call = frame.call()
        if call.op is not None and analysis.callee(call.op) == user.parent:
            return [(call.op.results[slot], call.parent)]
        return [(caller.results[slot], analysis.values.root) for caller in analysis.callers(user.parent)] or None
    return None
