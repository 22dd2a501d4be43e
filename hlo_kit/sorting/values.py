"""Sorting one tensor along its last axis with no indices beside it, which halves the data that moves."""

from hlo_kit.builder import Value, ops
from hlo_kit.ir import bit_width, kind_of
from hlo_kit.sorting.order import float_bits, nan_ordinal, ordinal, unsigned, zero_ordinal
from hlo_kit.sorting.packed import ascending


def sorts_alone(x: Value) -> bool:
    return kind_of(x.dtype) in ("bool", "signed", "unsigned") or (
        kind_of(x.dtype) == "float" and bit_width(x.dtype) >= 16
    )


def sort_alone(x: Value, descending: bool) -> Value:
    if kind_of(x.dtype) == "float":
        return _sort_floats(x, descending)
    return ops.sort(in_whole_bytes(x), lambda a, b: a > b if descending else a < b).astype(x.dtype)


def in_whole_bytes(x: Value) -> Value:
    """The same numbers in a dtype of 8 bits or more, since XLA's CUDA compiler fails on sorts of narrower ones."""
    return x if bit_width(x.dtype) >= 8 else x.astype("f32" if kind_of(x.dtype) == "float" else "i8")


def _sort_floats(x: Value, descending: bool) -> Value:
    """Only zeros and NaNs can tie and yet differ in their bits, so only they need to remember where they were.

    Each of those two ordinals is stretched into one code for each position. Every other code is turned back into its
    float. The codes that NaNs leave unused make room: rows of up to 8 million f32 still sort as 32-bit integers.
    """
    width, length = bit_width(x.dtype), x.shape[-1]
    zero, nan, stretch = zero_ordinal(x.dtype), nan_ordinal(x.dtype), length - 1
    dtype = unsigned((nan + 2 * stretch).bit_length())
    rank, position = ordinal(x).value.astype(dtype), ops.iota(x.shape, dtype, -1)
    # A descending sort is an ascending one read backwards, so its ties must then rank from the last position.
    tiebreak = stretch - position if descending else position
    offset = ops.select(rank == zero, tiebreak, ops.select(rank > zero, ops.constant(stretch, dtype), 0))
    code = rank + ops.select(rank == nan, tiebreak + stretch, offset)
    code = ~ascending(~code) if descending else ascending(code)

    is_nan = code >= nan + stretch
    tiebreak = code - ops.select(is_nan, ops.constant(nan + stretch, dtype), zero)
    is_tie = tiebreak <= stretch
    position = ops.select(is_tie, stretch - tiebreak if descending else tiebreak, 0)
    remembered = ops.take_along_axis(float_bits(x), position).astype(dtype)
    number = ops.select(code < zero, (zero - code) | (1 << (width - 1)), code - (zero + stretch))
    return ops.bitcast_convert(ops.select(is_tie, remembered, number).astype(f"ui{width}"), x.dtype)
