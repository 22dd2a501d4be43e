"""What each elementwise op computes, in NumPy. Where the spec leaves a result open, this gives XLA's."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hlo_kit.ir import DType, bit_width, kind_of
from hlo_kit.ir.attributes import enum
from hlo_kit.ir.limits import integer_limits, is_integer
from hlo_kit.verifier.analyses.program import Op, name_of

Array: TypeAlias = NDArray[Any]

BOOL = np.dtype(bool)
DIRECTIONS: dict[str, Callable[[Any, Any], Any]] = {
    name: getattr(operator, name.lower()) for name in ("EQ", "NE", "GE", "GT", "LE", "LT")
}
SHIFTS = ("shift_left", "shift_right_logical", "shift_right_arithmetic")


class Step(NamedTuple):
    """An elementwise op apart from the IR. `dtype` is its result's."""

    name: str
    dtype: DType
    direction: str = ""
    total_order: bool = False

    @classmethod
    def of(cls, op: Op, dtype: DType) -> "Step":
        name = name_of(op)
        if name != "compare":
            return cls(name, dtype)
        return cls(name, dtype, enum(op, "comparison_direction") or "", enum(op, "compare_type") == "TOTALORDER")


def to_bits(x: Array) -> Array:
    bits: Array = x.view(f"u{x.itemsize}") & (2 ** bit_width(x.dtype) - 1)
    return bits


def from_bits(bits: Any, dtype: DType) -> Array:
    return np.asarray(np.asarray(bits, f"u{dtype.itemsize}") & (2 ** bit_width(dtype) - 1)).view(dtype)


def evaluate(step: Step, *operands: Array) -> Array | None:
    """None where NumPy has no such operation on these types."""
    try:
        if step.name == "compare":
            result = _compare(step, *operands)
        elif step.name == "convert":
            result = _convert(operands[0], step.dtype)
        elif step.name == "bitcast_convert":
            same_width = bit_width(operands[0].dtype) == bit_width(step.dtype)
            return operands[0].view(step.dtype) if same_width else None
        else:
            result = _FUNCTIONS[step.name](*operands)
        return np.asarray(result).astype(step.dtype, copy=False)
    except (TypeError, ValueError, OverflowError):
        return None


def _compare(step: Step, a: Array, b: Array) -> Any:
    if step.total_order and kind_of(a.dtype) == "float":
        a, b = _rank(a), _rank(b)
    return DIRECTIONS[step.direction](a, b)


def _rank(x: Array) -> Array:
    """A float's place in IEEE 754's total order."""
    bits, sign = to_bits(x), 1 << (bit_width(x.dtype) - 1)
    return np.where(bits & sign, bits ^ (2 * sign - 1), bits | sign)


def _convert(x: Array, dtype: DType) -> Array:
    if kind_of(x.dtype) == "complex" and kind_of(dtype) != "complex":
        x = x.real
    if kind_of(x.dtype) != "float" or not is_integer(dtype):
        return x
    low, high = integer_limits(dtype)
    wide = np.int64 if low else np.uint64
    whole = np.nan_to_num(x.astype(np.float64))
    return np.where(whole >= high, wide(high), whole.clip(min=low).astype(wide))


def _remainder(a: Array, b: Array) -> Any:
    if not is_integer(a.dtype):
        return np.fmod(a, b)
    return np.where(b == 0, a, np.fmod(a, np.where(b == -1, np.ones_like(b), b)))


def _divide(a: Array, b: Array) -> Any:
    if not is_integer(a.dtype):
        return a / b
    return np.where(b == 0, ~np.zeros_like(a), (a - _remainder(a, b)) // b)


def _shift(direction: Callable[[Array, Array], Any]) -> Callable[[Array, Array], Array]:
    def shift(a: Array, b: Array) -> Array:
        amount = to_bits(b)
        return from_bits(direction(to_bits(a), amount) * (amount < bit_width(a.dtype)), a.dtype)

    return shift


def _shift_right_arithmetic(a: Array, b: Array) -> Array:
    negative = to_bits(a) >> (bit_width(a.dtype) - 1)
    shift = _shift(operator.rshift)
    return np.where(negative, ~shift(np.asarray(~a), b), shift(a, b))


def _extreme(pick: np.ufunc, sign_of_zeros: np.ufunc) -> Callable[[Array, Array], Any]:
    """Unlike NumPy, the spec takes -0 to be less than +0."""

    def extreme(a: Array, b: Array) -> Any:
        if kind_of(a.dtype) != "float":
            return pick(a, b)
        return np.where(a == b, from_bits(sign_of_zeros(to_bits(a), to_bits(b)), a.dtype), pick(a, b))

    return extreme


_maximum, _minimum = _extreme(np.maximum, np.bitwise_and), _extreme(np.minimum, np.bitwise_or)

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "add": np.add,
    "and": np.bitwise_and,
    "atan2": np.arctan2,
    "cbrt": np.cbrt,
    "ceil": np.ceil,
    "clamp": lambda low, x, high: _minimum(np.asarray(_maximum(x, low)), high),
    "cosine": np.cos,
    "divide": _divide,
    "exponential": np.exp,
    "exponential_minus_one": np.expm1,
    "floor": np.floor,
    "imag": np.imag,
    "is_finite": np.isfinite,
    "log": np.log,
    "log_plus_one": np.log1p,
    "logistic": lambda x: 1 / (1 + np.exp(-x)),
    "maximum": _maximum,
    "minimum": _minimum,
    "multiply": np.multiply,
    "negate": np.negative,
    "not": np.invert,
    "or": np.bitwise_or,
    "popcnt": lambda x: np.bitwise_count(to_bits(x)),
    "count_leading_zeros": lambda x: sum((to_bits(x) >> bit) == 0 for bit in range(bit_width(x.dtype))),
    "power": np.power,
    "real": np.real,
    "remainder": _remainder,
    "round_nearest_afz": lambda x: np.trunc(x.astype(np.float64) + np.copysign(0.5, x)),
    "round_nearest_even": np.rint,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "select": np.where,
    "shift_left": _shift(operator.lshift),
    "shift_right_arithmetic": _shift_right_arithmetic,
    "shift_right_logical": _shift(operator.rshift),
    "sign": lambda x: np.where(x == 0, x, np.sign(x)),
    "sine": np.sin,
    "sqrt": np.sqrt,
    "subtract": np.subtract,
    "tanh": np.tanh,
    "xor": np.bitwise_xor,
}
ELEMENTWISE = frozenset({*_FUNCTIONS, "compare", "convert", "bitcast_convert"})
