"""The largest elements of each row, without sorting the rest."""

import math
from collections.abc import Callable
from typing import TypeAlias

from hlo_kit.builder import Operand, Value, current_target, ops
from hlo_kit.builder.arguments import axis_of, integer
from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType, as_dtype
from hlo_kit.sorting.blocks import (
    FEW_ELEMENTS,
    block_starts,
    block_width,
    elements_at_once,
    in_row_groups,
    reduce_blocks,
    take_blocks,
)
from hlo_kit.sorting.order import Ordinal, ordinal, unsigned
from hlo_kit.sorting.packed import ascending
from hlo_kit.sorting.permutations import arrange
from hlo_kit.sorting.positions import position_width
from hlo_kit.sorting.reductions import highest

Ranking: TypeAlias = Callable[[Value], Ordinal]
"""Maps elements to integers in the wanted order. It is applied piece by piece, so that XLA never stores the result."""

LONGEST_ROW = 2**31 - 2**10  # Positions are i32, and those of a row's last block may pass its end.

_MOST_PASSES = 160
_SHORTEST_VECTOR_ROW = 64


def top_k(x: Operand, k: int, *, axis: int = -1) -> tuple[Value, Value]:
    """The `k` largest elements along an axis, largest first, and their i32 indices.

    NaN is the largest value, -0 equals +0, and ties go to the lowest index.
    """
    value = ops.as_value(x)
    along = ops.moveaxis(value, axis_of(axis, value.ndim), -1)
    *batch, length = along.shape
    k = integer("k", k, 0)
    if k > length:
        raise BuildError(f"k is {k}, but axis {axis} of {value.type} has only {length} elements")
    if length > LONGEST_ROW:
        raise BuildError(f"top_k takes at most {LONGEST_ROW} elements along its axis, not {value.type}")
    rows = along.reshape(math.prod(batch), length)
    indices = largest(rows, k, ordinal) if rows.size and k else ops.full((len(rows), k), 0, "i32")
    values = ops.take_along_axis(rows, indices)
    return ops.moveaxis(values.reshape(*batch, k), -1, axis), ops.moveaxis(indices.reshape(*batch, k), -1, axis)


def largest(x: Value, k: int, ranking: Ranking, needed: Value | None = None) -> Value:
    """The positions of the `k` best elements in each row of `[rows, length]`, best first.

    Beyond the number that a row has `needed`, its positions are in range but may be any.
    """
    is_small = current_target() == "cpu" and elements_at_once(x) < 4 * FEW_ELEMENTS
    length, bits = x.shape[1], ranking(x).width
    # Without codes, the only direct method is a sort.
    is_long = (k > 1 and length >= max(32 * k, 1024)) if _has_codes(bits, length) else length >= max(16 * k, 64)
    return (_among_best_blocks if is_long and not is_small else _directly)(x, k, ranking, bits, needed)


def _directly(x: Value, k: int, ranking: Ranking, bits: int, needed: Value | None) -> Value:
    length, on_cpu = x.shape[1], current_target() == "cpu"
    has_codes = _has_codes(bits, length)
    if k == 1 and has_codes:
        return _position(highest(_codes(ranking(x), 1)), length)[:, None]

    def in_group(rows: Callable[[Value], Value]) -> Value:
        ranks = ranking(rows(x))
        if on_cpu and has_codes and k <= _MOST_PASSES and x.size >= FEW_ELEMENTS:
            return _by_passes(ranks, k, k if needed is None else rows(needed).max())
        return (_by_heap if on_cpu and bits <= 32 and 5 * k <= length else _by_sorting)(ranks, k)

    return in_row_groups(in_group, TensorType((len(x), k), as_dtype("i32")), x)


def _among_best_blocks(x: Value, k: int, ranking: Ranking, bits: int, needed: Value | None) -> Value:
    """An element outside the `k` blocks with the best maxima has `k` elements ahead of it: those maxima."""
    length = x.shape[1]
    width = block_width(length, math.sqrt(length / k))

    def ranks(piece: Value, _: Value) -> Value:
        return ranking(piece).value

    def as_they_are(ranked: Value) -> Ordinal:
        return Ordinal(ranked, bits)

    # The blocks are put back in their order so that ties still go to the lowest position.
    blocks = ascending(_directly(reduce_blocks(x, width, ranks, highest), k, as_they_are, bits, None))
    best = _directly(take_blocks(x, width, blocks, ranks), k, as_they_are, bits, needed)
    return block_starts(x, width, ops.take_along_axis(blocks, ops.divide(best, width))) + ops.remainder(best, width)


def _has_codes(bits: int, length: int) -> bool:
    return bits + position_width(length) <= 64


def _codes(ranks: Ordinal, axis: int) -> Value:
    """Distinct integers in the order of the ranks along `axis`, and among ties higher for a lower position."""
    shape = ranks.value.shape
    taken = position_width(shape[axis])
    dtype = unsigned(ranks.width + taken)
    return (ranks.value.astype(dtype) << taken) + (shape[axis] - 1 - ops.iota(shape, dtype, axis))


def _position(code: Value, length: int) -> Value:
    return length - 1 - (code & ((1 << position_width(length)) - 1)).astype("i32")


def _by_passes(ranks: Ordinal, k: int, passes: Value | int) -> Value:
    """Each pass finds the best element that is behind the last one found."""
    rows, length = ranks.value.shape
    # LLVM vectorizes along a long row, but across short ones, which must then lie side by side.
    axis = int(length >= _SHORTEST_VECTOR_ROW)
    codes = _codes(Ordinal(ops.moveaxis(ranks.value, 1, axis), ranks.width), axis)

    def step(place: Value, last: Value, found: Value) -> tuple[Value, Value]:
        # The codes below the last one wrap around, above all the others.
        best = highest(codes - ops.broadcast_in_dim(last, codes.shape, [1 - axis]), axis) + last
        return best, ops.dynamic_update_slice(found, best[None], [place, 0])

    _, found = ops.for_(0, passes, step, ops.full(rows, 0, codes.dtype), ops.full((k, rows), 0, codes.dtype))
    return _position(found.T, length)


def _by_heap(ranks: Ordinal, k: int) -> Value:
    """XLA's CPU replaces this exact sort of f32, with a slice after it, by a partial sort.

    The floats only carry the ranks' bits, and the comparator reads them as integers, so any back end gets it right.
    """

    def flipped(bits: Value) -> Value:
        return ops.select(bits < 0, ops.xor(0x7FFFFFFF, bits), bits)

    def before(a: Value, b: Value, *_: Value) -> Value:
        return flipped(ops.bitcast_convert(a, "i32")) > flipped(ops.bitcast_convert(b, "i32"))

    carriers = ops.bitcast_convert(flipped(ops.bitcast_convert(ranks.value ^ 0x80000000, "i32")), "f32")
    return ops.sort([carriers, ops.iota(carriers.shape, "i32", 1)], before)[1][:, :k]


def _by_sorting(ranks: Ordinal, k: int) -> Value:
    return arrange([Ordinal((1 << ranks.width) - 1 - ranks.value, ranks.width)])[:, :k]
