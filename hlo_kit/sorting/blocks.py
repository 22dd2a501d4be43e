"""Reducing long rows block by block, in shapes that XLA compiles to one vectorized pass.

XLA's CPU fuses a reduction with the code that feeds it only if no reduced dimension is longer than 32. Otherwise it
writes every term to memory first, which is five times slower. So a block is laid out as up to 32 runs of 32.
"""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from hlo_kit.builder import Operand, Value, current_target, ops
from hlo_kit.builder.ops.reductions import several
from hlo_kit.ir import TensorType

Terms: TypeAlias = Callable[..., Value]
"""Unsigned terms from a piece of each `[rows, length]` operand, then its positions. Axis 0 is still the rows."""
Combine: TypeAlias = Callable[[Value, Value], Value]
"""`ops.add` or `ops.maximum`: zero must be its identity."""

RUN = 32
FEW_ELEMENTS = 2**16
"""These fit a CPU's cache, and take less time than is worth a longer compile."""

_WIDEST_BLOCK = RUN * RUN


def block_width(length: int, wanted: float) -> int:
    """A width near `wanted` for `reduce_blocks`. One that divides `length` is preferred, since it saves a kernel."""
    wanted = min(wanted, _WIDEST_BLOCK)
    if length <= min(wanted, RUN):
        return length
    widths = [width for width in (4, 8, 16, *range(RUN, _WIDEST_BLOCK + 1, RUN)) if width <= length]
    return min(widths, key=lambda width: abs(math.log2(width / wanted)) + (length % width > 0 and width > RUN))


def reduce_blocks(
    x: Value | Sequence[Value], width: int, terms: Terms, combine: Combine, state: Value | None = None
) -> Value:
    """`[rows, blocks]`: the terms of each `width` consecutive elements, combined. The last block may be short.

    XLA stores any part of the terms that a loop repeats or another reduction shares. To prevent that, pass some
    `state` that is this pass's own.
    """
    operands, zero = several(x), ops.constant(0)
    rows, length = operands[0].shape
    if state is not None:
        *operands, zero, _ = ops.optimization_barrier(*operands, zero, state)

    def reduce_span(start: int, stop: int, width: int, terms: Terms) -> Value:
        run = min(width, RUN)
        shape = (rows, (stop - start) // width, width // run, run)
        # Constants, since IREE fails to compile an iota that a branch shares with a loop inside it.
        firsts = ops.broadcast_in_dim(np.arange(start, stop, width, dtype=np.int32), shape, [1]) + zero
        positions = firsts + np.arange(0, width, run, dtype=np.int32)[:, None] + np.arange(run, dtype=np.int32)
        return ops.reduce(
            terms(*(whole[:, start:stop].reshape(shape) for whole in operands), positions), 0, (2, 3), combine
        )

    def unseen(*pieces: Value) -> Value:
        return ops.select(pieces[-1] >= length - rest, terms(*pieces), 0)

    rest = length % width
    parts = [reduce_span(0, length - rest, width, terms)]
    if rest:
        # Padding would stop vectorization. Instead the last block starts early, and ignores what it has in excess.
        last = rest + -rest % RUN if rest > RUN else rest
        parts.append(reduce_span(length - last, length, last, unseen if last > rest else terms))
    return ops.concatenate(parts, 1)


def reduce_rows(x: Value | Sequence[Value], terms: Terms, combine: Combine, state: Value | None = None) -> Value:
    """`[rows]`: the terms of each row, combined."""
    length = several(x)[0].shape[1]
    blocks = reduce_blocks(x, block_width(length, length), terms, combine, state)
    if blocks.shape[1] > RUN:
        (blocks,) = ops.optimization_barrier(blocks)  # Or XLA merges the two reductions into one that is too long.
    return ops.reduce(blocks, 0, 1, combine)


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


def in_whole_runs(x: Value) -> Value:
    """Rows that are longer than a run, padded with zeros to a whole number of them."""
    missing = -x.shape[1] % min(x.shape[1], RUN)
    return ops.pad(x, 0, [0, 0], [0, missing]) if missing else x


def beside(per_row: Value, piece: Value) -> Value:
    """A scalar, or one value a row, shaped to broadcast against a piece of those rows."""
    return per_row.reshape(-1, *[1] * (piece.ndim - 1)) if per_row.ndim else per_row


def stored(x: Value) -> Value:
    """Unsigned `x`, computed once. XLA would otherwise compute it again wherever a broadcast repeats it."""
    if current_target() == "cuda":
        return ops.optimization_barrier(x)[0]
    # XLA's CPU fuses across barriers, but never repeats a reduction.
    return ops.select(ops.iota((*x.shape, 2), "i32", -1) == 0, x[..., None], 0).sum(-1)


def in_row_groups(fn: Callable[..., Value], result: TensorType, x: Value, *per_row: Value) -> Value:
    """`fn(x, *per_row)`, which treats each row alone. A CPU takes a few at a time, so that copies stay in cache."""
    rows = len(x)
    groups = min(rows, x.size // FEW_ELEMENTS)
    if groups < 2 or current_target() == "cuda":
        return fn(x, *per_row)
    size = -(-rows // groups)

    def step(group: Value, found: Value) -> Value:
        def corner(whole: Value) -> list[Operand]:
            return [ops.minimum(group * size, rows - size), *[0] * (whole.ndim - 1)]

        parts = [ops.dynamic_slice(v, corner(v), (size, *v.shape[1:])) if v.ndim else v for v in (x, *per_row)]
        return ops.dynamic_update_slice(found, fn(*parts), corner(found))

    found: Value = ops.for_(0, -(-rows // size), step, ops.full(result.shape, 0, result.dtype))
    return found
