"""Reducing long rows block by block, in shapes that XLA compiles to one vectorized pass.

XLA's CPU fuses a reduction with the code that feeds it only if no reduced dimension is longer than 32. Otherwise it
writes every term to memory first, which is five times slower. So a block is laid out as up to 32 runs of 32.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

from hlo_kit.builder import Value, ops

Terms: TypeAlias = Callable[[Value, Value], Value]
"""Unsigned terms from a piece of `[rows, length]`, whose first axis is still the rows, and its i32 positions."""
Combine: TypeAlias = Callable[[Value, Value], Value]
"""`ops.add` or `ops.maximum`: zero must be its identity."""

RUN = 32
WIDEST_BLOCK = RUN * RUN


def block_width(length: int, wanted: float) -> int:
    """A width near `wanted` that `reduce_blocks` takes. One that divides `length` saves a kernel, so it is preferred."""
    if length <= RUN:
        return length
    wanted = min(wanted, WIDEST_BLOCK)
    widths = range(RUN, min(length, WIDEST_BLOCK) + 1, RUN)
    return min(widths, key=lambda width: abs(math.log2(width / wanted)) + (length % width > 0))


def reduce_blocks(x: Value, width: int, terms: Terms, combine: Combine, state: Value | None = None) -> Value:
    """`[rows, blocks]`: the terms of each `width` consecutive elements, combined. The last block may be short.

    In a loop, pass some of its `state`. Otherwise XLA computes what it can of the terms up front, and stores that.
    """
    rows, length = x.shape
    origin = ops.constant(0)
    if state is not None:
        x, origin, _ = ops.optimization_barrier(x, origin, state)

    def reduce_span(start: int, stop: int, width: int, terms: Terms) -> Value:
        run = min(width, RUN)
        shape = (rows, (stop - start) // width, width // run, run)
        positions = ops.broadcast_to(ops.iota(stop - start).reshape(shape[1:]), shape) + (origin + start)
        return ops.reduce(terms(x[:, start:stop].reshape(shape), positions), 0, (2, 3), combine)

    def unseen(piece: Value, positions: Value) -> Value:
        return ops.select(positions >= length - rest, terms(piece, positions), 0)

    rest = length % width
    parts = [reduce_span(0, length - rest, width, terms)]
    if rest:
        # Padding would stop vectorization. Instead the last block starts early, and ignores what it has in excess.
        last = rest + -rest % RUN if rest > RUN else rest
        parts.append(reduce_span(length - last, length, last, unseen))
    return ops.concatenate(parts, 1)


def reduce_rows(x: Value, terms: Terms, combine: Combine, state: Value | None = None) -> Value:
    """`[rows]`: the terms of each row, combined."""
    blocks = reduce_blocks(x, block_width(x.shape[1], x.shape[1]), terms, combine, state)
    if blocks.shape[1] > RUN:
        (blocks,) = ops.optimization_barrier(blocks)  # Or XLA merges the two reductions into one that is too long.
    return ops.reduce(blocks, 0, 1, combine)


def take_blocks(x: Value, width: int, blocks: Value, terms: Terms) -> Value:
    """`[rows, count * width]`: the terms in the `[rows, count]` chosen blocks, with zeros past the end of the row."""
    rows, count = blocks.shape
    positions = (blocks[:, :, None] * width + ops.iota((rows, count, width), "i32", 2)).reshape(rows, count * width)
    found = terms(ops.take_along_axis(x, ops.clamp(0, positions, x.shape[1] - 1)), positions)
    return ops.select(positions < x.shape[1], found, 0) if x.shape[1] % width else found


def beside(per_row: Value, piece: Value) -> Value:
    """A scalar, or one value a row, shaped to broadcast against a piece of those rows."""
    return per_row.reshape(-1, *[1] * (piece.ndim - 1)) if per_row.ndim else per_row
