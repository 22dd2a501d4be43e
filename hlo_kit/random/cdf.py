"""Inverting the running sum of ui64 weights. Integer sums are exact in any order, so every device finds one answer."""

import math

import numpy as np

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.sorting.blocks import (
    RUN,
    Terms,
    beside,
    block_starts,
    block_width,
    in_whole_runs,
    reduce_blocks,
    reduce_rows,
    stored,
    take_blocks,
)

_LONGEST_SUMMED_WHOLE = 8


def scaled(fraction: Value, total: Value) -> Value:
    """`fraction * total // 2**64`, which is below a positive `total`."""
    (a, b), (c, d) = ((word >> 32, word & 0xFFFFFFFF) for word in (fraction, total))
    middle = a * d + ((b * d) >> 32)
    return a * c + (middle >> 32) + (((middle & 0xFFFFFFFF) + b * c) >> 32)


def prefix_sums(weights: Value) -> Value:
    """The inclusive running sums of each row of `[rows, length]`."""
    return _accumulated(stored(weights))


def _accumulated(weights: Value) -> Value:
    rows, length = weights.shape
    run = min(length, RUN)
    runs = in_whole_runs(weights).reshape(-1, run)
    # Within a run, adding up every pair is more work than a scan, but it vectorizes and is one kernel.
    sums = (runs[:, None, :] & np.where(np.tri(run, dtype=bool), ~np.uint64(0), np.uint64(0))).sum(2)
    if length == run:
        return sums
    totals = sums[:, -1].reshape(rows, -1)
    return (sums + (_accumulated(totals) - totals).reshape(-1, 1)).reshape(rows, -1)[:, :length]


def search(prefix: Value, targets: Value, rows: Value | None = None) -> Value:
    """For each target, the first position whose running sum exceeds it, or the row's length if none does.

    `rows` names the row of each target. Without it, there is one target a row.
    """
    length = prefix.shape[1]
    if rows is None:
        passed = reduce_rows(prefix, lambda sums, _: (sums <= beside(targets, sums)).astype("ui32"), ops.add)
        return passed.astype("i32")
    steps = length.bit_length()

    def step(done: Value, passed: Value) -> Value:
        further = passed + ops.shift_left(1, steps - 1 - done)
        return ops.select((further <= length) & (elements(prefix, rows, further - 1) <= targets), further, passed)

    found: Value = ops.for_(0, steps, step, ops.full(targets.shape, 0, "i32"))
    return found


def sum_reaching(prefix: Value, mass: Value) -> Value:
    """In each row, the first running sum that is at least `mass`, or else the last."""

    def from_the_top(sums: Value, _: Value) -> Value:
        return ops.select(sums >= beside(mass, sums), ~sums, 0)

    return ops.minimum(~reduce_rows(prefix, from_the_top, ops.maximum), prefix[:, -1])


def elements(x: Value, rows: Value, positions: Value) -> Value:
    """`x[rows, positions]`. A position out of range stays in its row."""
    at = ops.stack([rows, ops.clamp(0, positions, x.shape[1] - 1)], -1)
    return ops.gather(x, at, slice_sizes=(1, 1), start_index_map=(0, 1), collapsed_slice_dims=(0, 1))


class RunningSum:
    """The running sum of each row's weights, kept only at the ends of blocks: one pass, and next to no memory."""

    def __init__(self, x: Value, weights: Terms, state: Value | None = None) -> None:
        self._x, self._weights = x, weights
        self._width = block_width(x.shape[1], math.sqrt(x.shape[1])) if x.shape[1] > _LONGEST_SUMMED_WHOLE else 1
        if self._width == 1:
            self._ends = prefix_sums(weights(x, ops.iota(x.shape, "i32", 1)))
        else:
            self._ends = _accumulated(in_whole_runs(reduce_blocks(x, self._width, weights, ops.add, state)))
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
