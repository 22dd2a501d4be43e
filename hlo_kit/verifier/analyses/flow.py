"""Where a value comes from, and where it goes."""

from collections.abc import Iterator
from typing import Any

from hlo_kit.ir import mlir
from hlo_kit.ir.editing import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE
from hlo_kit.verifier.analyses.frames import DEEPEST, Frame
from hlo_kit.verifier.analyses.loops import is_invariant
from hlo_kit.verifier.analyses.program import CALLS, RETURNS, Op, name_of, producer, returned
from hlo_kit.verifier.analyses.shapes import MOVES
from hlo_kit.verifier.analyses.values import COPIES

_MOST_FOLLOWED = 200


def users(value: Value) -> Iterator[tuple[Op, int]]:
    """Each op that takes the value, and as which operand."""
    return ((use.owner.operation, use.operand_number) for use in value.uses)


def used_results(op: Op) -> list[int]:
    """If no result is used, as in a test of the op alone, all count."""
    slots = range(len(op.results))
    return [slot for slot in slots if any(users(op.results[slot]))] or list(slots)


def origin(analysis: Analysis, value: Value, frame: Frame, through: tuple[str, ...] = ()) -> tuple[Value, Frame]:
    """Follow a value back through calls, loops that leave it alone, and the ops named in `through`."""
    for _ in range(_MOST_FOLLOWED):
        op = producer(value)
        if op is None:
            argument: mlir.BlockArgument[Any] = mlir.BlockArgument(value)
            owner, slot, call = argument.owner.owner.operation, argument.arg_number, frame.call()
            if call.op is not None and analysis.callee(call.op) == owner:
                value, frame = call.op.operands[slot], call.parent
            elif name_of(owner) == "while" and is_invariant(owner, slot):
                value = owner.operands[slot]
            else:
                break
            continue
        name, slot = name_of(op), mlir.OpResult(value).result_number
        if name in through or name in COPIES or (name == "while" and is_invariant(op, slot)):
            value = op.operands[slot]
        elif name in CALLS and (callee := analysis.callee(op)) and frame.depth < DEEPEST:
            value, frame = returned(callee.regions[0].blocks[0])[slot], frame.enter(op)
        else:
            break
    return value, frame


def is_masked(analysis: Analysis, value: Value, frame: Frame) -> bool:
    """Whether all that is made of a value meets a `select` that may drop it.

    Computing on every element and then dropping the bad ones is how array code says `if`, as in `jnp.take`.
    """
    ends = list(_ends(analysis, value, frame, at_masks=True))
    return bool(ends) and all(ends)


def is_used(analysis: Analysis, value: Value) -> bool:
    """Whether anything comes of a value, beyond arithmetic and results that no caller takes."""
    return bool(list(_ends(analysis, value, analysis.values.root, at_masks=False)))


def _ends(analysis: Analysis, value: Value, frame: Frame, *, at_masks: bool) -> Iterator[bool]:
    """True for each mask that the value flows into, and one last False as soon as it gets anywhere else."""
    pending, seen = [(value, frame)], set()
    while pending:
        if (current := pending.pop()) in seen:
            continue
        seen.add(current)
        for user, slot in users(current[0]):
            if at_masks and name_of(user) == "select" and slot and _may_drop(analysis, user, slot, current[1]):
                yield True
            elif len(seen) < _MOST_FOLLOWED and (following := _follow(analysis, user, slot, current[1])) is not None:
                pending += following
            else:
                yield False
                return


def _may_drop(analysis: Analysis, select: Op, slot: int, frame: Frame) -> bool:
    chooser = analysis.values.facts(select.operands[0], frame)
    return not chooser.is_splat or chooser.low != (slot == 1)


def _follow(analysis: Analysis, user: Op, slot: int, frame: Frame) -> list[tuple[Value, Frame]] | None:
    name = name_of(user)
    if name in ELEMENTWISE or name in MOVES:
        return [(user.results[0], frame)]
    if name in COPIES:
        return [(user.results[slot], frame)]
    if name in CALLS and (callee := analysis.callee(user)) and frame.depth < DEEPEST:
        return [(callee.regions[0].blocks[0].arguments[slot], frame.enter(user))]
    if name in RETURNS and user.parent is not None:
        call = frame.call()
        if call.op is not None and analysis.callee(call.op) == user.parent:
            return [(call.op.results[slot], call.parent)]
        return [(caller.results[slot], analysis.values.root) for caller in analysis.callers(user.parent)] or None
    return None
