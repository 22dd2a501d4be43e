"""Inverting the running sum of ui64 weights. Integer sums are exact in any order, so every device finds one answer."""

import math

import numpy as np

from hlo_kit.builder import Operand, Value, current_target, ops
from hlo_kit.sorting.blocks import (
    FEW_ELEMENTS,
    WIDEST_BLOCK,
    Terms,
    beside,
    block_starts,
    block_width,
    elements_at_once,
    reduce_blocks,
    take_blocks,
)
from hlo_kit.sorting.fusion import stored
from hlo_kit.sorting.reductions import LONGEST_FUSED_ALONE, highest, reduce_together, summed

RUN = LONGEST_FUSED_ALONE
WIDEST_WEIGHT = 44
"""A weight of a `RunningSum` is at most 2 to this power."""


def scaled(fraction: Value, total: Value) -> Value:
    """`fraction * total // 2**64`, which is below a positive `total`."""
    (a, b), (c, d) = ((word >> 32, word & 0xFFFFFFFF) for word in (fraction, total))
    middle = a * d + ((b * d) >> 32)
    return a * c + (middle >> 32) + (((middle & 0xFFFFFFFF) + b * c) >> 32)


def prefix_sums(weights: Value) -> Value:
    """The inclusive running sums of each row of `[rows, length]`."""
    rows, length = weights.shape
    # Within a run, adding up every pair is more work than a scan, but it vectorizes and is one kernel. Shorter runs
    # are less work, and make more kernels.
    run = min(length, 4 if current_target() == "cpu" and elements_at_once(weights) > 4 * FEW_ELEMENTS else RUN)
    if length % run:
        weights = ops.pad(stored(weights), 0, [0, 0], [0, -length % run])  # Fused with padding, they would stay scalar.
    runs = stored(weights).reshape(-1, run)
    sums = (runs[:, None, :] & np.where(np.tri(run, dtype=bool), ~np.uint64(0), np.uint64(0))).sum(2)
    if length == run:
        return sums
    totals = sums[:, -1].reshape(rows, -1)
    return (sums + (prefix_sums(totals) - totals).reshape(-1, 1)).reshape(rows, -1)[:, :length]


def block_weight(weights: Value) -> Value:
    """The sum of a block's weights. With 32-bit accumulators, LLVM takes twice as many elements a turn."""
    if current_target() == "cuda":
        return summed(weights)
    # What the shift drops adds up to less than 2**32, so the sum modulo 2**32 gives it back.
    shift = 33 - WIDEST_BLOCK.bit_length()
    wrapped, rough = reduce_together((weights.astype("ui32"), ops.add), ((weights >> shift).astype("ui32"), ops.add))
    return (rough.astype("ui64") << shift) + (wrapped - (rough << shift)).astype("ui64")


def search(prefix: Value, targets: Value, rows: Value | None = None) -> Value:
    """For each target, the first position whose running sum exceeds it, or the row's length if none does.

    `rows` names the row of each target. Without it, there is one target a row.
    """
    if rows is None:
        return summed((prefix <= beside(targets, prefix)).astype("ui32")).astype("i32")
    return search_from(prefix, targets, rows, ops.full(targets.shape, 0), prefix.shape[1].bit_length())


def search_from(prefix: Value, targets: Value, rows: Value, starts: Value, steps: Value | int) -> Value:
    """`search`, where each answer is known to be less than `2**steps` past its start."""

    def step(done: Value, passed: Value) -> Value:
        further = passed + ops.shift_left(1, steps - 1 - done)
        is_passed = (further <= prefix.shape[1]) & (elements(prefix, rows, further - 1) <= targets)
        return ops.select(is_passed, further, passed)

    found: Value = ops.for_(0, steps, step, starts)
    return found


def sum_reaching(prefix: Value, mass: Value) -> Value:
    """In each row, the first running sum that is at least `mass`, or else the last."""
    return ops.minimum(~highest(ops.select(prefix >= beside(mass, prefix), ~prefix, 0)), prefix[:, -1])


def elements(x: Value, rows: Value, positions: Value) -> Value:
    """`x[rows, positions]`. A position out of range stays in its row."""
    at = ops.stack([rows, ops.clamp(0, positions, x.shape[1] - 1)], -1)
    return ops.gather(x, at, slice_sizes=(1, 1), start_index_map=(0, 1), collapsed_slice_dims=(0, 1))


def _is_summed_whole(x: Value) -> bool:
    """Whether the kernels that blocks need would cost more than keeping every running sum."""
    return x.shape[1] <= 128 if current_target() == "cuda" else x.shape[1] <= 8 or elements_at_once(x) < FEW_ELEMENTS


class RunningSum:
    """The running sum of each row's weights, kept only at the ends of blocks: one pass, and next to no memory."""

    def __init__(self, x: Value, weights: Terms, state: Value | None = None) -> None:
        self._x, self._weights = x, weights
        self._width = 1 if _is_summed_whole(x) else block_width(x.shape[1], math.sqrt(x.shape[1]))
        if self._width == 1:
            self._ends = prefix_sums(weights(x, ops.iota(x.shape, "i32", 1)))
        else:
            self._ends = prefix_sums(reduce_blocks(x, self._width, weights, block_weight, state))
        self.total = self._ends[:, -1]

    def locate(self, targets: Value) -> Value:
        """In each row, the first position whose running sum exceeds the target, which must be below the total."""
        targets = stored(targets)
        start, sums = self._around(targets)
        return search(sums, targets) + start

    def reaching(self, mass: Value) -> Value:
        """In each row, the first running sum that is at least a positive `mass`, or else the total."""
        return ops.select(mass < self.total, sum_reaching(self._around(mass - 1)[1], mass), self.total)

    def _around(self, targets: Value) -> tuple[Operand, Value]:
        """Where the block that holds each target starts, and the running sums in it."""
        if self._width == 1:
            return 0, self._ends
        block = search(self._ends, targets)[:, None]
        before = ops.select(block > 0, ops.take_along_axis(self._ends, ops.maximum(block - 1, 0)), 0)
        inside = prefix_sums(take_blocks(self._x, self._width, block, self._weights))
        return block_starts(self._x, self._width, block[:, 0]), before + inside


class SharedRunningSum:
    """As `RunningSum` of the given `rows`, for when they repeat so often that it pays to keep every sum."""

    def __init__(self, x: Value, weights: Terms, rows: Value) -> None:
        self._rows, self._sums = rows, prefix_sums(weights(x, ops.iota(x.shape, "i32", 1)))
        self.total = elements(self._sums, rows, ops.full(rows.shape, x.shape[1] - 1))

    def locate(self, targets: Value) -> Value:
        return search(self._sums, targets, self._rows)

    def reaching(self, mass: Value) -> Value:
        return elements(self._sums, self._rows, self.locate(mass - 1))


def are_shared(rows: Value, x: Value) -> bool:
    """Whether a copy of these `rows` of `x` would take more memory than all the running sums of `x`."""
    return len(rows) > 4 * len(x)
