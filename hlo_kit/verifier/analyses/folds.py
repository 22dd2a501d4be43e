"""The facts of a reduction whose region is one commutative op, or only chooses."""

import numpy as np

from hlo_kit.ir import TensorType, mlir
from hlo_kit.ir.attributes import integers
from hlo_kit.ir.limits import is_integer
from hlo_kit.ir.navigation import body_of, producer, returned, terminator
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
