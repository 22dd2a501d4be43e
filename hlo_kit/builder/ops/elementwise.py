"""Ops on each element. Operands broadcast as in NumPy and must have one dtype, which Python numbers take on."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import DTypeLike

from hlo_kit.builder.arguments import dtype_of, one_of
from hlo_kit.builder.emit import emit_one, i32_attribute, mistake
from hlo_kit.builder.ops.constants import as_value, as_values
from hlo_kit.builder.ops.shapes import broadcast_together
from hlo_kit.builder.value import Operand, Value
from hlo_kit.ir import TensorType, bit_width, kind_of, stablehlo
from hlo_kit.ir.limits import is_integer

Direction: TypeAlias = Literal["EQ", "NE", "LT", "LE", "GT", "GE"]

_BOOL = np.dtype(bool)
_COMPARE_TYPES = {"bool": "UNSIGNED", "unsigned": "UNSIGNED", "signed": "SIGNED", "float": "FLOAT", "complex": "FLOAT"}


def _of_one_dtype(name: str, operands: Sequence[Operand]) -> list[Value]:
    values = as_values(operands)
    if any(value.dtype != values[0].dtype for value in values):
        raise mistake(name, values, "the element types differ: convert one with astype")
    return values


def _alike(name: str, *operands: Operand) -> list[Value]:
    return broadcast_together(name, _of_one_dtype(name, operands))


def _unary(name: str) -> Callable[[Operand], Value]:
    def op(operand: Operand) -> Value:
        return emit_one(name, [as_value(operand)])

    op.__name__, op.__doc__ = name, f"`stablehlo.{name}` of each element."
    return op


def _binary(name: str) -> Callable[[Operand, Operand], Value]:
    def op(lhs: Operand, rhs: Operand) -> Value:
        operands = _alike(name, lhs, rhs)
        return emit_one(name, operands, operands[0].type)

    op.__name__, op.__doc__ = name, f"`stablehlo.{name}` of each pair of elements."
    return op


abs = _unary("abs")
cbrt = _unary("cbrt")
ceil = _unary("ceil")
cosine = _unary("cosine")
count_leading_zeros = _unary("count_leading_zeros")
exponential = _unary("exponential")
exponential_minus_one = _unary("exponential_minus_one")
floor = _unary("floor")
imag = _unary("imag")
is_finite = _unary("is_finite")
log = _unary("log")
log_plus_one = _unary("log_plus_one")
logistic = _unary("logistic")
negate = _unary("negate")
not_ = _unary("not")
popcnt = _unary("popcnt")
real = _unary("real")
round_nearest_afz = _unary("round_nearest_afz")
round_nearest_even = _unary("round_nearest_even")
rsqrt = _unary("rsqrt")
sign = _unary("sign")
sine = _unary("sine")
sqrt = _unary("sqrt")
tan = _unary("tan")
tanh = _unary("tanh")

add = _binary("add")
and_ = _binary("and")
atan2 = _binary("atan2")
divide = _binary("divide")
maximum = _binary("maximum")
minimum = _binary("minimum")
multiply = _binary("multiply")
or_ = _binary("or")
power = _binary("power")
remainder = _binary("remainder")
shift_left = _binary("shift_left")
shift_right_arithmetic = _binary("shift_right_arithmetic")
shift_right_logical = _binary("shift_right_logical")
subtract = _binary("subtract")
xor = _binary("xor")


def shift_right(lhs: Operand, rhs: Operand) -> Value:
    """Arithmetic for signed integers and logical for unsigned ones, as `>>` is in NumPy."""
    value, amount = as_values([lhs, rhs])
    return (shift_right_arithmetic if kind_of(value.dtype) == "signed" else shift_right_logical)(value, amount)


def mod(lhs: Operand, rhs: Operand) -> Value:
    """The remainder with the sign of `rhs`, as `%` is in Python."""
    dividend, divisor = _alike("mod", lhs, rhs)
    rest = remainder(dividend, divisor)
    return rest if kind_of(rest.dtype) == "unsigned" else select(_rounded_up(rest, divisor), rest + divisor, rest)


def floor_divide(lhs: Operand, rhs: Operand) -> Value:
    """The quotient rounded down, as `//` is in Python."""
    dividend, divisor = _alike("floor_divide", lhs, rhs)
    if kind_of(dividend.dtype) == "unsigned":
        return divide(dividend, divisor)
    rest = remainder(dividend, divisor)
    is_rounded_up, quotient = _rounded_up(rest, divisor), divide(dividend, divisor)
    if not is_integer(dividend.dtype):
        quotient = select(divisor == 0, quotient, round_nearest_even(divide(dividend - rest, divisor)))
    return select(is_rounded_up, quotient - 1, quotient)


def _rounded_up(rest: Value, divisor: Value) -> Value:
    return (rest != 0) & ((rest < 0) != (divisor < 0))


def complex(lhs: Operand, rhs: Operand) -> Value:
    """From real and imaginary parts."""
    return emit_one("complex", _alike("complex", lhs, rhs))


def compare(lhs: Operand, rhs: Operand, comparison_direction: Direction, *, total_order: bool = False) -> Value:
    """`compare_type` follows from the dtype. `total_order` orders floats as -NaN < -inf < -0 < +0 < +inf < +NaN."""
    one_of("comparison_direction", comparison_direction, get_args(Direction))
    operands = _alike("compare", lhs, rhs)
    kind = kind_of(operands[0].dtype)
    return emit_one(
        "compare",
        operands,
        TensorType(operands[0].shape, _BOOL),
        comparison_direction=stablehlo.ComparisonDirectionAttr.get(comparison_direction),
        compare_type=stablehlo.ComparisonTypeAttr.get(
            "TOTALORDER" if total_order and kind == "float" else _COMPARE_TYPES[kind]
        ),
    )


def select(pred: Operand, on_true: Operand, on_false: Operand) -> Value:
    operands = broadcast_together("select", [as_value(pred), *_of_one_dtype("select", [on_true, on_false])])
    return emit_one("select", operands, operands[1].type)


def clamp(min: Operand, operand: Operand, max: Operand) -> Value:
    operands = _alike("clamp", min, operand, max)
    return emit_one("clamp", operands, operands[1].type)


def convert(operand: Operand, dtype: DTypeLike) -> Value:
    value, wanted = as_value(operand), dtype_of(dtype)
    return value if value.dtype == wanted else emit_one("convert", [value], TensorType(value.shape, wanted))


def bitcast_convert(operand: Operand, dtype: DTypeLike) -> Value:
    """The same bits as another dtype. A narrower one adds a last dimension, and a wider one consumes it."""
    value, wanted = as_value(operand), dtype_of(dtype)
    if value.dtype == wanted:
        return value
    if _BOOL in (value.dtype, wanted):
        raise mistake("bitcast_convert", [value], "back ends disagree on the bits of an i1: use astype")
    have, want = bit_width(value.dtype), bit_width(wanted)
    shape = value.shape if have == want else (*value.shape, have // want) if have > want else value.shape[:-1]
    return emit_one("bitcast_convert", [value], TensorType(shape, wanted))


def reduce_precision(operand: Operand, exponent_bits: int, mantissa_bits: int) -> Value:
    value = as_value(operand)
    return emit_one(
        "reduce_precision",
        [value],
        value.type,
        exponent_bits=i32_attribute("exponent_bits", exponent_bits),
        mantissa_bits=i32_attribute("mantissa_bits", mantissa_bits),
    )
