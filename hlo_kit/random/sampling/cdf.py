"""Inverting the running sum of ui64 weights. Integer sums are exact in any order, so every device finds one answer."""

import math

from hlo_kit.builder import Value, ops
from hlo_kit.sorting.blocks import (
    RUN,
    WIDEST_BLOCK,
    Terms,
    beside,
    block_width,
    reduce_blocks,
    reduce_rows,
    take_blocks,
)


def scaled(fraction: Value, total: Value) -> Value:
    """`fraction * total // 2**64`, which is below a positive `total`."""
    (a, b), (c, d) = ((word >> 32, word & 0xFFFFFFFF) for word in (fraction, total))
    middle = a * d + ((b * d) >> 32)
    return a * c + (middle >> 32) + (((middle & 0xFFFFFFFF) + b * c) >> 32)


def prefix_sums(weights: Value) -> Value:
    """The inclusive running sums of each row of `[rows, length]`."""
    rows, length = weights.shape
    if length <= RUN:
        return _prefix_sums_by_pairs(weights)
    runs = ops.pad(weights, 0, [0, 0], [0, -length % RUN]).reshape(-1, RUN)
    totals = runs.sum(1).reshape(rows, -1)
    before = prefix_sums(totals) - totals
    return (_prefix_sums_by_pairs(runs) + before.reshape(-1, 1)).reshape(rows, -1)[:, :length]


def _prefix_sums_by_pairs(weights: Value) -> Value:
    """Quadratic work, but one kernel."""
    rows, length = weights.shape
    run = min(length, RUN)
    runs = ops.pad(weights, 0, [0, 0], [0, -length % run]).reshape(rows, 1, -1, run)
    shape = (rows, length, *runs.shape[2:])
    own, which_run, offset = (ops.iota(shape, "i32", axis) for axis in (1, 2, 3))
    return ops.select(which_run * run + offset <= own, runs, 0).sum((2, 3))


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


def elements(x: Value, rows: Value, positions: Value) -> Value:
    """`x[rows, positions]`. A position out of range stays in its row."""
    at = ops.stack([rows, ops.clamp(0, positions, x.shape[1] - 1)], -1)
    return ops.gather(x, at, slice_sizes=(1, 1), start_index_map=(0, 1), collapsed_slice_dims=(0, 1))


class RunningSum:
    """The running sum of each row's weights, kept only at the ends of blocks: one pass, and next to no memory."""

    def __init__(self, x: Value, weights: Terms, state: Value | None = None) -> None:
        self._x, self._weights = x, weights
        self._width = block_width(x.shape[1], math.sqrt(x.shape[1]))
        sums = reduce_blocks(x, self._width, weights, ops.add, state)
        self._ends = _prefix_sums_by_pairs(sums) if sums.shape[1] <= WIDEST_BLOCK else prefix_sums(sums)
        self.total = self._ends[:, -1]

    def locate(self, targets: Value) -> Value:
        """In each row, the first position whose running sum exceeds the target, which must be below the total."""
        if self._width == self._x.shape[1]:
            return search(_prefix_sums_by_pairs(self._weights(self._x, ops.iota(self._x.shape, "i32", 1))), targets)
        block = search(self._ends, targets)[:, None]
        before = ops.select(block > 0, ops.take_along_axis(self._ends, ops.maximum(block - 1, 0)), 0)
        inside = _prefix_sums_by_pairs(take_blocks(self._x, self._width, block, self._weights))
        return block[:, 0] * self._width + search(inside, targets - before[:, 0])
