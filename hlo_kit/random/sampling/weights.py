"""Logits as integers: a rank that orders them, and a weight in proportion to their probability.

Devices round `exp` and sums differently, fuse a multiply with an add, and divide through reciprocals. The only float
arithmetic here is one subtraction followed by one multiplication, which they all round alike.
"""

import math

import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.ir import DType, bit_width, dtype_name
from hlo_kit.random.cdf import WIDEST_WEIGHT
from hlo_kit.sorting.order import Ordinal, float_bits, ordinal_unless_nan, zero_ordinal

BOUND_BITS = 21  # A block of 1,024 such weights adds up within 32 bits.

_ONE = np.float32(1).view(np.uint32)
_FRACTION_BITS: int = 24
_FARTHEST = np.float32(63 << _FRACTION_BITS).view(np.uint32)
# 2**32 * 2**-f on [0, 1) with alternating signs, highest power first: a minimax fit, within 9.4e-8 of it, that falls
# strictly and is exact at 0.
_POLYNOMIAL = (4_035_806, 39_487_045, 237_459_814, 1_031_553_340, 2_977_028_413, 2**32)
_LOG2_E = round(2**46 / math.log(2))
# Between these the scale is finite, and too small for a denormal to matter, which some devices flush.
_COLDEST, _HOTTEST = 2.0**-75, 2.0**100


def rank(logits: Value) -> Ordinal:
    """Equal for equal logits and higher for higher ones. NaN counts as -inf, whose rank is 0."""
    ranks = ordinal_unless_nan(logits)
    return Ordinal(ops.select(ranks > rank_of_infinity(logits.dtype), 0, ranks), bit_width(logits.dtype))


def rank_of_infinity(dtype: DType) -> int:
    return 2 * zero_ordinal(dtype)


def logit_of(ranks: Value, dtype: DType) -> Value:
    """The logit of `dtype` that has this rank."""
    zero, width = zero_ordinal(dtype), bit_width(dtype)
    bits = ops.select(ranks < zero, (zero + (1 << (width - 1))) - ranks, ranks - zero)
    return ops.bitcast_convert(bits.astype(f"ui{width}"), dtype)


def weight_bits(vocabulary: int) -> int:
    """The best token weighs `2**weight_bits`. Only from 2**20 tokens on must it be less, for the total to fit."""
    return min(WIDEST_WEIGHT, 64 - vocabulary.bit_length())


def usable_temperature(temperature: Value) -> Value:
    return ops.clamp(_COLDEST, temperature, _HOTTEST)


def scale_of(temperature: Value) -> Value:
    """`2**24 * log2(e) / temperature`, rounded to f32 by integer division."""
    bits = ops.bitcast_convert(usable_temperature(temperature), "ui32").astype("ui64")
    mantissa = (bits & 0x7FFFFF) | 0x800000
    is_large = (mantissa > _LOG2_E >> 23).astype("ui64")
    quotient = (ops.shift_left(_LOG2_E, is_large) + (mantissa >> 1)) // mantissa
    exponent = 2 * 127 + _FRACTION_BITS - (bits >> 23) - is_large
    return ops.bitcast_convert((((exponent - 1) << 23) + quotient).astype("ui32"), "f32")


def distance(logits: Value, best: Value, scale: Value) -> Value:
    """How many halvings less likely than the best a token is, times 2**24, as f32. NaN means infinitely many."""
    own, top = _f32_bits(logits), _f32_bits(best)
    return ops.select(own == top, 0.0, (ops.bitcast_convert(top, "f32") - ops.bitcast_convert(own, "f32")) * scale)


def _f32_bits(logits: Value) -> Value:
    """With -0 as +0. Integers also keep the caller's last multiply or rounding from being fused away."""
    bits = float_bits(logits.astype("f32") if logits.dtype == np.float16 else logits)
    bits = bits << 16 if dtype_name(logits.dtype) == "bf16" else bits
    return ops.select(bits == 0x80000000, 0, bits)


def _truncated(distances: Value) -> Value:
    limited = ops.minimum(ops.bitcast_convert(distances, "ui32"), _FARTHEST)  # The bits of a NaN are higher still.
    return ops.bitcast_convert(limited, "f32").astype("i32").astype("ui32")


def weight(distances: Value, bits: int) -> Value:
    """`2**bits` halved that many times, as ui64. It never rises with the distance."""
    fixed = _truncated(distances).astype("ui64")
    fraction = fixed & ((1 << _FRACTION_BITS) - 1)
    power = ops.constant(_POLYNOMIAL[0], "ui64")
    for coefficient in _POLYNOMIAL[1:]:
        # The mask changes nothing, but lets the compiler use its faster multiply of 32 bits by 32.
        power = coefficient - (((power & 0xFFFFFFFF) * fraction) >> _FRACTION_BITS)
    return (power << (bits - 32)) >> (fixed >> _FRACTION_BITS)


def weight_bound(distances: Value) -> Value:
    """A ui32 that is more than `weight` on the scale of `2**BOUND_BITS`, by under 1% or 1, for half of the work."""
    fixed = _truncated(distances)
    fraction = (fixed >> 12) & 0xFFF
    parabola = (1 << BOUND_BITS) + 256 - ((fraction * (42_700 - ((fraction * 9_932) >> 12))) >> 7)
    return (parabola >> ops.minimum(fixed >> _FRACTION_BITS, 31)) + 1


def log_ratio(distances: Value) -> Value:
    """The natural logarithm of a token's probability over the best token's."""
    return distances * (-math.log(2) / (1 << _FRACTION_BITS))


def fixed_point(fraction: Value, bits: int) -> Value:
    """`floor(fraction * 2**bits)` of an f32, as ui64. NaN and negatives give 0, and more than 1 counts as 1."""
    word = ops.bitcast_convert(fraction, "ui32")
    word = ops.select(word > zero_ordinal(fraction.dtype), 0, ops.minimum(word, _ONE)).astype("ui64")
    places = 127 + 63 - bits - (word >> 23)
    return ops.select(places < 64, (((word & 0x7FFFFF) | 0x800000) << 40) >> (places & 63), 0)


def just_below(fraction: Value, bits: int) -> Value:
    """`fixed_point` of the f32 before `fraction`, so that the threshold 0.3 is not above 3/10, as the f32 0.3 is."""
    word = ops.bitcast_convert(fraction, "i32")
    return fixed_point(ops.bitcast_convert(ops.maximum(word, 1) - 1, "f32"), bits)
