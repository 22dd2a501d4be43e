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
    beside,
    block_starts,
    block_width,
    in_row_groups,
    reduce_blocks,
    reduce_rows,
    take_blocks,
)
from hlo_kit.sorting.order import Ordinal, ordinal, unsigned
from hlo_kit.sorting.permutations import arrange, ascending

Ranking: TypeAlias = Callable[[Value], Ordinal]
"""Maps elements to integers in the wanted order. It is applied piece by piece, so that XLA never stores the result."""

LONGEST_ROW = 2**31 - 2**10  # Positions are i32, and those of a row's last block may pass its end.

_MOST_PASSES = 16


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


def largest(x: Value, k: int, ranking: Ranking) -> Value:
    """The positions of the `k` best elements in each row of `[rows, length]`, best first."""
    is_small = current_target() == "cpu" and x.size < FEW_ELEMENTS // 8
    if k > 1 and x.shape[1] >= max(32 * k, 256) and not is_small:
        return _among_best_blocks(x, k, ranking)
    return _directly(x, k, ranking)


def _directly(x: Value, k: int, ranking: Ranking) -> Value:
    length, bits = x.shape[1], ranking(x).width
    on_cpu = current_target() == "cpu"
    few = k == 1 or (on_cpu and k <= min(_MOST_PASSES, length // 2) and x.size >= FEW_ELEMENTS)
    if few and bits + (length - 1).bit_length() <= 64:
        return _by_passes(x, k, ranking)
    method = _by_heap if on_cpu and bits <= 32 and 5 * k <= length else _by_sorting
    return in_row_groups(lambda group: method(ranking(group), k), TensorType((len(x), k), as_dtype("i32")), x)


def _among_best_blocks(x: Value, k: int, ranking: Ranking) -> Value:
    """An element outside the `k` blocks with the best maxima has `k` elements ahead of it: those maxima."""
    length, bits = x.shape[1], ranking(x).width
    width = block_width(length, math.sqrt(length / k))

    def ranks(piece: Value, _: Value) -> Value:
        return ranking(piece).value

    def as_they_are(ranked: Value) -> Ordinal:
        return Ordinal(ranked, bits)

    # The blocks are put back in their order so that ties still go to the lowest position.
    blocks = ascending(_directly(reduce_blocks(x, width, ranks, ops.maximum), k, as_they_are))
    best = _directly(take_blocks(x, width, blocks, ranks), k, as_they_are)
    return block_starts(x, width, ops.take_along_axis(blocks, ops.divide(best, width))) + ops.remainder(best, width)


def _by_passes(x: Value, k: int, ranking: Ranking) -> Value:
    """Each pass finds the best element that is behind the last one found."""
    rows, length = x.shape
    position_width = (length - 1).bit_length()
    dtype = unsigned(ranking(x).width + position_width)

    def best_up_to(limit: Value | None) -> Value:
        def codes(piece: Value, positions: Value) -> Value:
            code = (ranking(piece).value.astype(dtype) << position_width) | (length - 1 - positions).astype(dtype)
            return code if limit is None else ops.select(code <= beside(limit, piece), code, 0)

        return reduce_rows(x, codes, ops.maximum, limit)

    def position(code: Value) -> Value:
        return length - 1 - (code & ((1 << position_width) - 1)).astype("i32")

    def step(place: Value, limit: Value, found: Value) -> tuple[Value, Value]:
        best = best_up_to(limit)
        return best - 1, ops.dynamic_update_slice(found, position(best)[None], [place, 0])

    if k == 1:
        return position(best_up_to(None))[:, None]
    found: Value = ops.for_(0, k, step, ~ops.full(rows, 0, dtype), ops.full((k, rows), 0, "i32"))[1]
    return found.T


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
