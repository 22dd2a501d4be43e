"""Where a value comes from, and where it goes."""

from collections.abc import Iterator

from hlo_kit.ir import mlir
from hlo_kit.ir.attributes import integer, integers
from hlo_kit.ir.navigation import Value, parameter, producer, returned
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE
from hlo_kit.verifier.analyses.frames import DEEPEST, Frame
from hlo_kit.verifier.analyses.loops import is_invariant
from hlo_kit.verifier.analyses.program import CALLS, RETURNS, Op, name_of
from hlo_kit.verifier.analyses.shapes import MOVES
from hlo_kit.verifier.analyses.values import COPIES

MOST_FOLLOWED = 200


def users(value: Value) -> Iterator[tuple[Op, int]]:
    """Each op that takes the value, and as which operand."""
    return ((use.owner.operation, use.operand_number) for use in value.uses)


def used_results(op: Op) -> list[int]:
    """If no result is used, as in a test of the op alone, all count."""
    slots = range(len(op.results))
    return [slot for slot in slots if any(users(op.results[slot]))] or list(slots)


def origin(analysis: Analysis, value: Value, frame: Frame, through: tuple[str, ...] = ()) -> tuple[Value, Frame]:
    """Follow a value back through calls, loops that leave it alone, tuples, and the ops named in `through`.

    With `"reshape"` go all moves that leave the elements in their order.
    """
    for _ in range(MOST_FOLLOWED):
        op = producer(value)
        if op is None:
            (owner, slot), call = parameter(value), frame.call()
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
        elif name == "get_tuple_element" and (packer := producer(op.operands[0])) and name_of(packer) == "tuple":
            value = packer.operands[integer(op, "index")]
        elif "reshape" in through and (source := _reshaped(analysis, op)) is not None:
            value = source
        elif name in CALLS and (callee := analysis.callee(op)) and frame.depth < DEEPEST:
            value, frame = returned(callee.regions[0].blocks[0])[slot], frame.enter(op)
        else:
            break
    return value, frame


def _reshaped(analysis: Analysis, op: Op) -> Value | None:
    """The value of which this op's result is a mere reshape."""
    name = name_of(op)
    if name not in ("broadcast_in_dim", "transpose", "slice"):
        return None
    source, result = analysis.type_of(op.operands[0]), analysis.type_of(op.result)
    if not (source and result and source.is_static and result.is_static):
        return None
    if source.size == result.size:
        order = integers(op, "permutation" if name == "transpose" else "broadcast_dimensions")
        sizes = result.shape if name == "transpose" else source.shape
        moved = [axis for axis, size in zip(order, sizes, strict=False) if size > 1]
        return op.operands[0] if moved == sorted(moved) else None
    joiner = producer(op.operands[0])
    if name != "slice" or joiner is None or name_of(joiner) != "concatenate":
        return None
    axis, start = integer(joiner, "dimension"), 0
    for part in joiner.operands:
        tensor = analysis.type_of(part)
        if tensor == result and start == integers(op, "start_indices")[axis]:
            return part if set(integers(op, "strides")) == {1} else None
        start += tensor.shape[axis] if tensor else 0
    return None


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


def follow(analysis: Analysis, user: Op, slot: int, frame: Frame) -> list[tuple[Value, Frame]] | None:
    """Where the elements of an operand go next. None if they are returned, or go into anything but arithmetic."""
    name = name_of(user)
    if name in ELEMENTWISE or name in MOVES:
        return [(user.results[0], frame)]
    if name in COPIES:
        return [(user.results[slot], frame)]
    if name == "while" and is_invariant(user, slot):
        return [(user.results[slot], frame), *((region.blocks[0].arguments[slot], frame) for region in user.regions)]
    if name == "return" and (loop := user.parent) is not None and name_of(loop) == "while":
        return [] if user.block == loop.regions[1].blocks[0] and is_invariant(loop, slot) else None
    if name in CALLS and (callee := analysis.callee(user)) and frame.depth < DEEPEST:
        return [(callee.regions[0].blocks[0].arguments[slot], frame.enter(user))]
    if name in RETURNS and user.parent is not None:
        call = frame.call()
        if call.op is not None and analysis.callee(call.op) == user.parent:
            return [(call.op.results[slot], call.parent)]
        return [(caller.results[slot], analysis.values.root) for caller in analysis.callers(user.parent)] or None
    return None
