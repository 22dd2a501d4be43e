"""How each op may round."""

from enum import Enum, auto
from typing import NamedTuple

from hlo_kit.differential.ops import holds_floats, kind
from hlo_kit.ir import DType, kind_of, mlir
from hlo_kit.ir.navigation import CONTROL_FLOW, Value, body_of, ops_of, terminator, walk


class Rounding(Enum):
    EXACT = auto()
    CHOICE = auto()
    """It picks one of its operands, and may take either zero."""
    ARITHMETIC = auto()
    FUNCTION = auto()
    """An approximation, which may act as though its operand were off in the last bits."""
    SUM = auto()
    PRODUCT = auto()
    OTHER = auto()
    """Known only by how its result responds to small changes in its operands."""


class Accuracy(NamedTuple):
    """A result r is right within `ulps * eps * (|r| + floor)`."""

    ulps: float
    floor: float = 0.0


# The spec leaves accuracy to the implementation. These are a few times the bounds that CUDA and OpenCL document, with
# a floor where the usual method is accurate in absolute terms only.
_ARITHMETIC = {"add": 1, "subtract": 1, "multiply": 1, "square": 1, "convert": 1, "divide": 3, "sqrt": 3, "abs": 3}
_FUNCTIONS = {
    **dict.fromkeys(("rsqrt", "cbrt", "exponential", "log", "remainder"), Accuracy(8)),
    **dict.fromkeys(("exponential_minus_one", "log_plus_one", "tanh", "logistic", "atan2", "sign"), Accuracy(16)),
    **dict.fromkeys(("sine", "cosine", "tan"), Accuracy(8, 1.0)),
    **dict.fromkeys(("power", "erf", "asin", "acos", "atan", "sinh", "cosh", "asinh", "acosh", "atanh"), Accuracy(32)),
    **dict.fromkeys(("erfc", "erf_inv", "bessel_i1e"), Accuracy(64)),
    **dict.fromkeys(("lgamma", "digamma", "polygamma", "zeta"), Accuracy(256, 1.0)),
}
_CHOICES = frozenset(("maximum", "minimum", "clamp"))
_SUMS = frozenset(("dot_general", "dot", "convolution", "einsum", "ragged_dot"))
_FOLDS = frozenset(("reduce", "reduce_window", "scatter", "select_and_scatter"))
_OTHERS = frozenset(
    (
        *("fft", "cholesky", "triangular_solve", "custom_call", "dynamic_conv", "uniform_dequantize"),
        *("batch_norm_grad", "batch_norm_inference", "batch_norm_training"),
    )
)


def rounding_of(op: mlir.Operation) -> Rounding:
    """How an op itself rounds. Control flow and sorts do not, whatever their regions hold."""
    name = kind(op)
    if op.name in CONTROL_FLOW or name == "sort" or not any(map(holds_floats, op.results)):
        return Rounding.EXACT
    if name in ("abs", "sign") and not _is_complex(op.operands[0]):
        return Rounding.EXACT
    for names, rounding in (
        (_ARITHMETIC, Rounding.ARITHMETIC),
        (_FUNCTIONS, Rounding.FUNCTION),
        (_CHOICES, Rounding.CHOICE),
        (_SUMS, Rounding.SUM),
        (_OTHERS, Rounding.OTHER),
    ):
        if name in names:
            return rounding
    if name in _FOLDS and (combiner := combiner_of(op)) in ("add", "multiply"):
        return Rounding.SUM if combiner == "add" else Rounding.PRODUCT
    inside = {rounding_of(inner) for inner in walk(op)} - {Rounding.EXACT}
    return Rounding.EXACT if not inside else Rounding.CHOICE if inside == {Rounding.CHOICE} else Rounding.OTHER


def rounds_anywhere(op: mlir.Operation) -> bool:
    return any(rounding_of(each) is not Rounding.EXACT for each in (op, *walk(op)))


def may_be_unbounded(op: mlir.Operation) -> bool:
    """Whether the op works in several steps, so that it may or may not overflow along the way."""
    rounding = rounding_of(op)
    many_steps = rounding in (Rounding.SUM, Rounding.PRODUCT, Rounding.OTHER)
    return many_steps or (rounding is not Rounding.EXACT and any(map(_is_complex, op.operands)))


def combiner_of(op: mlir.Operation) -> str | None:
    """The one op that a reduction or scatter applies to both arguments of its body, if that is all that it does."""
    block = body_of(op, len(op.regions) - 1)
    ops, returned = ops_of(block), list(terminator(block).operands)
    simple = len(ops) == 1 and returned == list(ops[0].results) and set(ops[0].operands) == set(block.arguments)
    return kind(ops[0]) if simple else None


def accuracy_of(op: mlir.Operation, dtype: DType) -> Accuracy:
    """Of an elementwise op with a result of `dtype`."""
    name = kind(op)
    ulps, floor = _FUNCTIONS.get(name) or Accuracy(_ARITHMETIC.get(name, 0))
    if kind_of(dtype) == "complex":
        return Accuracy(4 * ulps, floor)
    # Narrow floats are computed in f32, in at most a few steps that each round.
    return Accuracy(min(ulps, 4), floor) if dtype.itemsize < 4 else Accuracy(ulps, floor)


def term_positions(op: mlir.Operation) -> list[int]:
    """The operands from which a sum or product takes its terms."""
    first = 1 if kind(op) == "select_and_scatter" else 0
    return [position for position, value in enumerate(op.operands) if position >= first and holds_floats(value)]


def _is_complex(value: Value) -> bool:
    return isinstance(mlir.ShapedType(value.type).element_type, mlir.ComplexType)
