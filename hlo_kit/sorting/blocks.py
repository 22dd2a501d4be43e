"""Passes over long rows: whole, block by block, or a few rows at a time."""

import math
from collections.abc import Callable
from typing import TypeAlias

from hlo_kit.builder import Operand, Value, current_target, ops
from hlo_kit.builder.trace import active_trace
from hlo_kit.ir import TensorType
from hlo_kit.sorting.fusion import anew, apart
from hlo_kit.sorting.reductions import Reduction

Terms: TypeAlias = Callable[[Value, Value], Value]
"""Unsigned terms from a piece of `[rows, length]` and its positions. Axis 0 is still the rows."""

FEW_ELEMENTS = 2**11
"""A CPU is done with these in a few microseconds by any method, so the one with the fewest kernels is best."""
WIDEST_BLOCK = 512

_WIDTHS = range(8, WIDEST_BLOCK + 1, 8)  # Whole numbers of vectors.
# In elements: enough to be worth a kernel's start, and few enough that their 64-bit copies stay in cache.
_SMALLEST_GROUP, _LARGEST_GROUP = 2**13, 2**16
_FEWEST_GROUPS = 8  # So that the copies stay small beside the input.
_MOST_SHARDS = 8


def elements_at_once(x: Value) -> int:
    """The size that `x` will have in a kernel, which under `jax.vmap` takes the whole batch."""
    return x.size * active_trace().batch_size


def block_width(length: int, wanted: float) -> int:
    """A width near `wanted` for `reduce_blocks`. One that divides `length` is preferred, since it saves a kernel."""
    wanted = min(wanted, WIDEST_BLOCK)
    if length <= max(wanted, _WIDTHS[0]):
        return length
    widths = [width for width in _WIDTHS if width <= length]
    return min(widths, key=lambda width: abs(math.log2(width / wanted)) + 0.75 * (length % width > 0))


def reduce_blocks(x: Value, width: int, terms: Terms, reduction: Reduction, state: Value | None = None) -> Value:
    """`[rows, blocks]`: the terms of each `width` consecutive elements, reduced. The last block may be short.

    Give a `state` of this pass's own if it is in a loop, or if another pass has terms in common with it.
    """
    (rows, length), (x, zero) = x.shape, anew(x, state)

    def reduce_span(start: int, stop: int, width: int) -> Value:
        shape = (rows, (stop - start) // width, width)
        positions = ops.iota(shape, "i32", 1) * width + (zero + start) + ops.iota(shape, "i32", 2)
        return reduction(terms(x[:, start:stop].reshape(shape), positions))

    # Padding would stop vectorization, so a short block has a kernel of its own.
    rest = length % width
    spans = [(0, length - rest, width), (length - rest, length, rest)]
    return ops.concatenate([reduce_span(*span) for span in spans if span[2]], 1)


def reduce_rows(x: Value, terms: Terms, reduction: Reduction, state: Value | None = None) -> Value:
    """`[rows]`: the terms of each row, reduced."""
    return reduce_blocks(x, x.shape[1], terms, reduction, state)[:, 0]


def block_starts(x: Value, width: int, blocks: Value) -> Value:
    """Where `take_blocks` reads each block from: a short last one starts early."""
    return ops.clamp(0, blocks * width, x.shape[1] - width)


def take_blocks(x: Value, width: int, blocks: Value, terms: Terms) -> Value:
    """`[rows, count * width]`: the terms in the `[rows, count]` chosen blocks, with zeros before a short one."""
    starts = block_starts(x, width, blocks)[:, :, None]
    pieces = ops.gather(
        x,
        starts,
        slice_sizes=(1, width),
        start_index_map=[1],
        offset_dims=[2],
        operand_batching_dims=[0],
        start_indices_batching_dims=[0],
    )
    positions = starts + ops.iota(pieces.shape, "i32", 2)
    found = terms(pieces, positions)
    if x.shape[1] % width:
        found = ops.select(positions >= blocks[:, :, None] * width, found, 0)
    return found.reshape(len(x), -1)


def beside(per_row: Value, piece: Value) -> Value:
    """A scalar, or one value a row, shaped to broadcast against a piece of those rows."""
    return per_row.reshape(-1, *[1] * (piece.ndim - 1)) if per_row.ndim else per_row


def in_row_groups(fn: Callable[[Callable[[Value], Value]], Value], result: TensorType, x: Value) -> Value:
    """`fn(rows)`, which treats each row of `x` alone. A CPU takes a few rows at a time, so that copies stay small.

    `rows(value)` gives the entries of the rows in hand, and leaves a scalar as it is.
    """
    count = len(x)
    groups = min(count // 2, x.size // _SMALLEST_GROUP, max(x.size // _LARGEST_GROUP, _FEWEST_GROUPS))
    if groups < 2 or current_target() == "cuda":
        return fn(lambda whole: whole)
    size = -(-count // groups)
    # A group takes some rows from each shard that the batch may have, since XLA gathers a sharded axis to slice it.
    shards = math.gcd(count, min(_MOST_SHARDS, 1 << (size.bit_length() - 1)))
    held, taken = count // shards, size // shards

    def by_shard(whole: Value) -> Value:
        return whole.reshape(shards, len(whole) // shards, *whole.shape[1:])

    def step(group: Value, found: Value) -> Value:
        def corner(whole: Value) -> list[Operand]:
            return [0, ops.minimum(group * taken, held - taken), *[0] * (whole.ndim - 1)]

        def rows(whole: Value) -> Value:
            if not whole.ndim:
                return whole
            # Fused with its users, the slice would cost them a division for each element.
            part = apart(lambda: ops.dynamic_slice(by_shard(whole), corner(whole), (shards, taken, *whole.shape[1:])))
            return part.reshape(shards * taken, *whole.shape[1:])

        part = fn(rows)
        return ops.dynamic_update_slice(found, by_shard(part), corner(part))

    found: Value = ops.for_(0, -(-held // taken), step, by_shard(ops.full(result.shape, 0, result.dtype)))
    return found.reshape(result.shape)
