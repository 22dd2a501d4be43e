"""Draws in proportion to weights, by integer arithmetic alone, so that every device draws the same items."""

import math
from typing import NamedTuple

import ml_dtypes
import numpy as np

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.errors import BuildError
from hlo_kit.ir import bit_width, kind_of
from hlo_kit.random.cdf import RUN, prefix_sums, scaled, search, search_from
from hlo_kit.random.keys import bits
from hlo_kit.random.parameters import is_static, real_numbers
from hlo_kit.random.tiles import in_tiles
from hlo_kit.sorting.blocks import FEW_ELEMENTS, Terms, block_starts, reduce_blocks, reduce_rows, take_blocks
from hlo_kit.sorting.order import Ordinal, float_bits, zero_ordinal
from hlo_kit.sorting.reductions import highest, summed
from hlo_kit.sorting.top_k import largest

_EXPONENT_OFFSET = 128  # Keeps every exponent positive.
_FRACTION_BITS = 31
# -log(1 - d) / d as a polynomial in 2 * d, in units of 2**-30: the Chebyshev interpolant on [0, 1], good to 6e-9. These
# are part of the stream, so they are written out and not left to a machine's own rounding.
_LOG_FACTOR = (1073741821, 268436099, 89457501, 33817068, 11773631, 11433554, -9900046, 16440586, -10313634, 3635648)


class Float(NamedTuple):
    """`mantissa * 2**exponent`, up to a constant factor. Both are ui64, and a mantissa is 0 or has its top bit set."""

    mantissa: Value
    exponent: Value


def weights_of(p: Operand, n: int, needed: int) -> Value:
    """`p` as a value, checked to have `needed` positive weights among its `n`."""
    value = ops.as_value(p if hasattr(p, "dtype") else real_numbers("p", p))
    if value.shape != (n,) or kind_of(value.dtype) == "complex":
        raise BuildError(f"p must have one real weight for each of the {n} items, not {value.type}")
    if is_static(p):
        known = real_numbers("p", p)
        if not (np.isfinite(known) & (known >= 0)).all():
            raise BuildError("p must be finite and not negative")
        if np.count_nonzero(known) < needed:
            raise BuildError(f"p has {np.count_nonzero(known)} positive weights, and the draws need {needed}")
    return value


def _taken_apart(value: Value) -> Float:
    if kind_of(value.dtype) != "float":
        return _normalized(ops.select(value > 0, value.astype("ui64"), 0), 0)
    value = value if bit_width(value.dtype) >= 16 else value.astype("f32")
    stored, raw = int(ml_dtypes.finfo(value.dtype).nmant), float_bits(value)
    raw = ops.select(raw <= zero_ordinal(value.dtype), raw, 0).astype("ui64")  # Negative numbers and NaNs lie above.
    exponent = ops.maximum(raw >> stored, 1)
    return _normalized(raw - ((exponent - 1) << stored), exponent)


def _normalized(integer: Value, exponent: Value | int) -> Float:
    shift = ops.minimum(ops.count_leading_zeros(integer), 63)
    return Float(integer << shift, ops.select(integer == 0, 0, _EXPONENT_OFFSET - shift + exponent))


def draw_by_weight(key: Operand, p: Value, count: int) -> Value:
    """Invert the running sum of the weights, scaled to add up to about 2**61. If all are 0, each is as likely."""
    row, safe = p[None], p.size.bit_length()
    top = reduce_rows(row, lambda piece, _: _taken_apart(piece).exponent, highest)[0]

    def as_integers(headroom: Value | int) -> Terms:
        def terms(piece: Value, _: Value) -> Value:
            mantissa, exponent = _taken_apart(piece)
            return ops.select(top == 0, 1, (mantissa >> 1) >> ops.minimum(top - exponent + headroom, 63))

        return terms

    # A sum that cannot overflow shows how much room the real one needs.
    spare = ops.count_leading_zeros(reduce_rows(row, as_integers(safe), summed, top)[0] + p.size)
    weights = as_integers(ops.maximum(safe + 2, spare) - spare)
    if p.size < max(RUN * count, 4 * FEW_ELEMENTS):
        return _among_all(key, prefix_sums(weights(row, ops.iota(row.shape, "i32", 1))), count)
    # With few draws, only the runs that they fall in need a running sum of their own.
    ends = prefix_sums(reduce_blocks(row, RUN, weights, summed, spare))
    targets = scaled(bits(key, count, "ui64"), ends[0, -1])
    found = search(ends, targets, ops.full(count, 0))
    inside = prefix_sums(take_blocks(row, RUN, found[None], weights).reshape(count, RUN))
    return block_starts(row, RUN, found) + search(inside, targets - ops.take(ends[0], found) + inside[:, -1])


def _among_all(key: Operand, sums: Value, count: int) -> Value:
    """With many draws, a table of where each prefix of a random word leads saves most steps of their searches."""
    total, prefix_bits = sums[0, -1], min(count, sums.size).bit_length() - 4

    def draw(shape: tuple[int, ...]) -> Value:
        words, rows = bits(key, shape, "ui64"), ops.full(shape, 0)
        if count < FEW_ELEMENTS or prefix_bits < 1:
            return search(sums, scaled(words, total), rows)
        prefixes = ops.iota(1 << prefix_bits, "ui64") << (64 - prefix_bits)
        table = search(sums, scaled(prefixes, total), ops.full(prefixes.shape, 0))
        widest = (ops.pad(table[1:], sums.size, [0], [1]) - table).max()
        starts = ops.take(table, (words >> (64 - prefix_bits)).astype("i32"))
        return search_from(sums, scaled(words, total), rows, starts, 32 - ops.count_leading_zeros(widest))

    return in_tiles(draw, (count,))


def draw_distinct_by_weight(key: Operand, p: Value, count: int) -> Value:
    """The items with the largest `weight / exponential` are the draws, in order (Efraimidis and Spirakis, 2006)."""
    weights = _taken_apart(p)
    divisor = _normalized(_exponentials(key, p.size), 0)
    quotient = _normalized(weights.mantissa // ((divisor.mantissa >> 32) | 1), weights.exponent)
    exponent = quotient.exponent + _EXPONENT_OFFSET - divisor.exponent
    rank = (exponent << _FRACTION_BITS) | ((quotient.mantissa << 1) >> (64 - _FRACTION_BITS))
    (rank,) = ops.optimization_barrier(ops.select(weights.mantissa == 0, divisor.mantissa >> 40, rank))
    return largest(rank[None], count, lambda ranks: Ordinal(ranks, _FRACTION_BITS + 12))[0]


def _exponentials(key: Operand, n: int) -> Value:
    """Standard exponentials in units of 2**-58.

    `-log(u)` is `log(2)` for each leading zero of `u`, plus `-log(1 - d)` for a `d` that is uniform on (0, 1/2). That
    is `d` times a smooth factor, so the small draws, which decide what is chosen, keep their relative precision.
    """
    word = bits(key, n, "ui64")
    zeros = ops.minimum(ops.count_leading_zeros(word), 62)
    d = (word << (zeros + 1)) >> 1
    factor = ops.constant(_LOG_FACTOR[-1], "i64")
    for coefficient in reversed(_LOG_FACTOR[:-1]):
        factor = coefficient + ((factor * (d >> 32).astype("i64")) >> _FRACTION_BITS)
    return (zeros * round(math.log(2) * 2**58) + (scaled(d, factor.astype("ui64") << 32) >> 4)) | 1
