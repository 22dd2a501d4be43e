"""`randint`: the exact remainder of a double-width draw, which leaves a bias below 2**-32."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import INTEGERS, Shape, dtype_of, shape_of
from hlo_kit.errors import BuildError
from hlo_kit.ir import DType, as_dtype, bit_width
from hlo_kit.ir.limits import integer_limits, is_integer
from hlo_kit.random.keys import Layout, bits, from_bits, join, split
from hlo_kit.random.parameters import as_in_jax, check_broadcasts, is_static
from hlo_kit.sorting.order import unsigned

_LOW_WORD = 2**32 - 1


def randint(
    key: Operand,
    shape: Shape,
    minval: Operand,
    maxval: Operand,
    dtype: DTypeLike | None = "i32",
    *,
    layout: Layout = "partitionable",
) -> Value:
    """Uniform on `range(minval, maxval)`, within what `dtype` holds. An empty range gives `minval`."""
    sizes, wanted = shape_of(shape), dtype_of(as_in_jax(dtype, "i32"), *INTEGERS)
    check_broadcasts("minval", minval, sizes)
    check_broadcasts("maxval", maxval, sizes)
    word = unsigned(bit_width(wanted))
    keys = split(key, layout=layout)

    def words(tiles: tuple[int, ...]) -> tuple[Value, Value]:
        return bits(keys[0], tiles, word, layout=layout), bits(keys[1], tiles, word, layout=layout)

    if is_static(minval, maxval) and not np.ndim(minval) and not np.ndim(maxval):
        first, last = _static_bound("minval", minval, wanted, 0), _static_bound("maxval", maxval, wanted, 1)

        def draw(tiles: tuple[int, ...]) -> Value:
            offset = _remainder_by_constant(*words(tiles), max(last - first, 0) + 1)
            return (offset + first % (1 << bit_width(word))).astype(wanted)

        return from_bits(draw, sizes, layout)
    high, low = words(sizes)
    start, end = _bound("minval", minval, wanted, 0), _bound("maxval", maxval, wanted, 1)
    # The span wraps to 0 where the range is the whole dtype, and every draw is then good as it is.
    span = ops.maximum(start, end).astype(word) - start.astype(word) + 1
    offset = ops.select(span == 0, low, remainder(high, low, ops.maximum(span, 1)))
    return (offset + start.astype(word)).astype(wanted)


def _static_bound(name: str, bound: Any, dtype: DType, less: int) -> int:
    """`bound - less`, clipped to `dtype`."""
    number = np.asarray(bound).item()
    if not isinstance(number, int):
        raise BuildError(f"{name} must be an integer, not {bound!r}")
    least, greatest = integer_limits(dtype)
    return min(max(number - less, least), greatest)


def _bound(name: str, bound: Any, dtype: DType, less: int) -> Value:
    """`bound - less`, clipped to `dtype`, from a bound of any integer dtype."""
    if is_static(bound) and not np.ndim(bound):
        return ops.constant(_static_bound(name, bound, dtype, less), dtype)
    value = ops.as_value(bound, as_dtype("i64"))
    if not is_integer(value.dtype):
        raise BuildError(f"{name} must be an integer, not {value.type}")
    (own_least, own_greatest), (least, greatest) = integer_limits(value.dtype), integer_limits(dtype)
    clipped = ops.clamp(max(own_least, least + less), value, min(own_greatest, greatest + less))
    return (clipped.astype(unsigned(bit_width(dtype))) - less).astype(dtype)


def _remainder_by_constant(high: Value, low: Value, span: int) -> Value:
    if span & (span - 1) == 0:
        return low & (span - 1)
    if bit_width(low.dtype) == 64 and span <= 2**32:
        return (high % span * (2**64 % span) + low % span) % span  # Nothing overflows, so no long division is needed.
    return remainder(high, low, ops.constant(span, low.dtype))


def remainder(high: Value, low: Value, divisor: Value) -> Value:
    """The remainder of the two-word number `high:low`, for ui32 or ui64 words and a divisor of at least 1."""
    if bit_width(low.dtype) == 32:
        return (join(high, low) % divisor.astype("ui64")).astype(low.dtype)
    # Long division in 32-bit digits (Knuth, TAOCP 4.3.1, algorithm D), which needs the divisor's top bit set.
    shift = ops.count_leading_zeros(divisor)
    rest, digits = (high % divisor) << shift | (low >> 1) >> (63 - shift), low << shift
    for digit in (digits >> 32, digits & _LOW_WORD):
        rest = _bring_down(rest, digit, divisor << shift)
    return rest >> shift


def _bring_down(rest: Value, digit: Value, divisor: Value) -> Value:
    """`(rest * 2**32 + digit) % divisor`, for `rest < divisor`. The estimated quotient is at most 2 too large."""
    top = ops.maximum(divisor >> 32, 1)
    estimate = rest // top
    have, need = (rest - estimate * top) << 32 | digit, estimate * (divisor & _LOW_WORD)
    corrections = ops.select(need - have > divisor, divisor + divisor, divisor)
    return have - need + ops.select(have < need, corrections, 0)
