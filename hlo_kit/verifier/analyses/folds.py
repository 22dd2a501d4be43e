"""The facts of a reduction or a sort whose region is one op, or only chooses."""

import numpy as np

from hlo_kit.ir import TensorType, mlir
from hlo_kit.ir.attributes import enum, integer, integers, is_set
from hlo_kit.ir.limits import is_integer
from hlo_kit.ir.navigation import Value, body_of, producer, returned, terminator
from hlo_kit.verifier.analyses.facts import MOST_ELEMENTS, Facts, either, of_array
from hlo_kit.verifier.analyses.frames import Derivation, Frame
from hlo_kit.verifier.analyses.program import Op, Program, made_by, name_of

COMMUTATIVE: dict[str, np.ufunc] = {
    "add": np.add,
    "and": np.bitwise_and,
    "maximum": np.maximum,
    "minimum": np.minimum,
    "multiply": np.multiply,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}


def sole_operation(block: mlir.Block) -> str | None:
    """The name of the one op that a block applies to its two arguments, in either order."""
    arguments, op = block.arguments, producer(terminator(block).operands[0])
    if op is None or len(arguments) != 2 or len(operands := op.operands) != 2:
        return None
    return name_of(op) if set(operands) == set(arguments) else None


def folded(program: Program, op: Op, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
    name, source = sole_operation(body_of(op)), program.type_of(op.operands[0])
    if name not in COMMUTATIVE or source is None or source.dtype != result.dtype:
        return None
    if not (source.is_static and result.is_static):
        return None
    x, init = (yield op.operands[0], frame), (yield op.operands[1], frame)
    if init.is_splat and not source.size:
        return init
    if x.is_exact and init.is_splat and source.size <= MOST_ELEMENTS and result.dtype.kind in "biuf":
        array, axes = np.broadcast_to(x.elements(source.dtype), source.shape), integers(op, "dimensions")
        return of_array(np.asarray(COMMUTATIVE[name].reduce(array, axes, source.dtype, initial=init.low)))
    if name == "add" and is_integer(result.dtype) and init.low == init.high == 0:
        terms, is_count = source.size // result.size, (x.low, x.high) == (0, 1) and not x.is_exact
        return Facts(terms * x.low, terms * x.high).loosened().limited_by((0, terms) * is_count)
    return either((x, init)) if name in ("maximum", "minimum") else None


def chosen(op: Op, slot: int, frame: Frame) -> Derivation[Facts | None]:
    """A result that is one of its operand's elements or the init value, as the index of an argmax is."""
    block, count = body_of(op), len(op.results)
    select = made_by(returned(block)[slot], "select")
    if select is None or op.operands[slot + count].type != select.result.type:
        return None
    if set(list(select.operands)[1:]) != {block.arguments[slot], block.arguments[slot + count]}:
        return None
    x, init = (yield op.operands[slot], frame), (yield op.operands[slot + count], frame)
    return either((x, init)).limited_by(x.shuffled().limits)


def running(op: Op, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
    """A cumulative sum, or the like, of known integers: a window as long as its dimension and padded on one side."""
    name, windows = sole_operation(body_of(op)), integers(op, "window_dimensions")
    axes = [axis for axis, window in enumerate(windows) if window > 1]
    steps = {*integers(op, "window_strides"), *integers(op, "base_dilations"), *integers(op, "window_dilations")}
    if name not in COMMUTATIVE or len(axes) != 1 or steps - {1} or op.operands[0].type != op.result.type:
        return None
    (axis,), padding = axes, integers(op, "padding")
    if not result.is_static or result.size > MOST_ELEMENTS or result.dtype.kind not in "iu":
        return None
    if windows[axis] < result.shape[axis] or sum(map(bool, padding)) != 1:
        return None
    x, init = (yield op.operands[0], frame), (yield op.operands[1], frame)
    if not (x.is_exact and init.is_splat):
        return None
    array, function = np.broadcast_to(x.elements(result.dtype), result.shape), COMMUTATIVE[name]
    if (function(array, init.elements(result.dtype)) != array).any():
        return None  # The result depends on how often the init value is mixed in.
    backwards = () if padding[2 * axis] else axis
    return of_array(np.flip(function.accumulate(np.flip(array, backwards), axis, result.dtype), backwards))


def ordered(sort: Op, slot: int, result: TensorType, frame: Frame) -> Derivation[Facts]:
    """A result of a sort, which is computed if one operand of known integers decides it."""
    x = yield sort.operands[slot], frame
    if x.array is None or not result.is_static or result.size > MOST_ELEMENTS or not (plain := _sole_key(sort)):
        return x.shuffled()
    key_slot, is_descending = plain
    keys = (yield sort.operands[key_slot], frame).array
    if keys is None or keys.dtype.kind not in "iu":
        return x.shuffled()
    axis = integer(sort, "dimension", -1)
    order = np.argsort(~keys if is_descending else keys, axis, kind="stable")
    has_ties = not np.diff(np.take_along_axis(keys, order, axis), axis=axis).all()
    if has_ties and slot != key_slot and not is_set(sort, "is_stable"):
        return x.shuffled()
    return x._replace(array=np.take_along_axis(x.array, order, axis))


def _sole_key(sort: Op) -> tuple[int, bool] | None:
    """For a comparator that is one strict compare, the operand that it reads and whether the largest comes first."""
    compare = made_by(returned(body_of(sort))[0], "compare")
    if compare is None or (direction := enum(compare, "comparison_direction")) not in ("LT", "GT"):
        return None
    arguments: list[Value] = list(body_of(sort).arguments)
    if not all(operand in arguments for operand in compare.operands):
        return None
    left, right = map(arguments.index, compare.operands)
    return (left // 2, (direction == "GT") == (left < right)) if left ^ right == 1 else None
