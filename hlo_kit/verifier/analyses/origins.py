"""Where a value comes from."""

from hlo_kit.ir import mlir
from hlo_kit.ir.attributes import integer, integers
from hlo_kit.ir.navigation import Value, body_of, parameter, producer, terminator
from hlo_kit.verifier.analyses.frames import DEEPEST, Frame, Instance
from hlo_kit.verifier.analyses.program import CALLS, COPIES, Op, Program, is_invariant, made_by, name_of, slot_of

MOST_FOLLOWED = 200
PASSING = frozenset({*CALLS, *COPIES, "get_tuple_element", "while"})
"""The ops whose result may be another value under a new name."""
CARRIERS = ("reshape", "broadcast_in_dim", "convert")
"""What front ends wrap around a number to make it fit its place."""


def origin(program: Program, value: Value, frame: Frame, through: tuple[str, ...] = ()) -> Instance:
    """Follow a value back through calls, loops that leave it alone, tuples, and the ops named in `through`.

    With `"reshape"` go all moves that leave the elements in their order.
    """
    for _ in range(MOST_FOLLOWED):
        if (op := producer(value)) is None:
            source = passed_in(program, *parameter(value), frame)
        elif (name := name_of(op)) in PASSING:
            source = passed_on(program, op, slot_of(value), frame)
        elif name in through:
            source = op.operands[0], frame
        else:
            operand = reshaped(program, op) if "reshape" in through else None
            source = None if operand is None else (operand, frame)
        if source is None:
            break
        value, frame = source
    return value, frame


def passed_in(program: Program, owner: Op, slot: int, frame: Frame) -> Instance | None:
    """The value that an argument of one of `owner`'s regions stands for."""
    if (call := frame.call()).op is not None and program.callee(call.op) == owner:
        return call.op.operands[slot], call.parent
    return (owner.operands[slot], frame) if name_of(owner) == "while" and is_invariant(owner, slot) else None


def passed_on(program: Program, op: Op, slot: int, frame: Frame) -> Instance | None:
    """The value that a result of one of the `PASSING` ops stands for."""
    name = name_of(op)
    if name in CALLS:
        body = called_body(program, op, frame)
        return None if body is None else (terminator(body).operands[slot], frame.enter(op))
    if name == "get_tuple_element":
        packed, frame = origin(program, op.operands[0], frame)
        packer = made_by(packed, "tuple")
        return None if packer is None else (packer.operands[integer(op, "index")], frame)
    return (op.operands[slot], frame) if name in COPIES or is_invariant(op, slot) else None


def called_body(program: Program, call: Op, frame: Frame) -> mlir.Block | None:
    """None if the function is not here, or calls nest too deep to follow."""
    callee = program.callee(call)
    return None if callee is None or frame.depth >= DEEPEST else body_of(callee)


def reshaped(program: Program, op: Op) -> Value | None:
    """The value of which this op's result is a mere reshape."""
    name = name_of(op)
    if name not in ("broadcast_in_dim", "transpose", "slice"):
        return None
    source, result = program.type_of(op.operands[0]), program.type_of(op.result)
    if not (source and result and source.is_static and result.is_static):
        return None
    if source.size == result.size:
        order = integers(op, "permutation" if name == "transpose" else "broadcast_dimensions")
        sizes = result.shape if name == "transpose" else source.shape
        moved = [axis for axis, size in zip(order, sizes, strict=False) if size > 1]
        return op.operands[0] if moved == sorted(moved) else None
    if name != "slice" or (joiner := made_by(op.operands[0], "concatenate")) is None:
        return None
    axis, start = integer(joiner, "dimension"), 0
    for part in joiner.operands:
        tensor = program.type_of(part)
        if tensor == result and start == integers(op, "start_indices")[axis]:
            return part if set(integers(op, "strides")) == {1} else None
        start += tensor.shape[axis] if tensor else 0
    return None
