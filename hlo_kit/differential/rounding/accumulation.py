"""A second test for long sums of narrow floats.

For 128 or more terms of bf16, n·eps·Σ|terms| exceeds the sum itself and would excuse any result. So some of the sums
are worked out the worst way that a device plausibly would, one term at a time in the narrow type, and the two sides
may not differ by much more than that errs.
"""

import math
from collections.abc import Sequence

import numpy as np

from hlo_kit.differential.closeness import Pair, Run, gap, wide
from hlo_kit.differential.ops import term_count
from hlo_kit.ir import mlir, stablehlo
from hlo_kit.ir.attributes import integers
from hlo_kit.ir.limits import (
    epsilon,
    largest_finite,
    smallest_normal,
)
from hlo_kit.runtime import Array

_MOST_TERMS = 1 << 19
_MOST_SUMS = 64
_LANES = (1, 2, 8)
_SAFETY = 8.0


def exceeds_narrow_sum(op: mlir.Operation, operands: Run, pair: Pair) -> Array:
    a, b = pair[0][0], pair[1][0]
    beyond = np.zeros(a.shape, bool)
    count, dtype = term_count(op), a.dtype
    if count * epsilon(dtype) < 1 / 16 or not a.size or op.name not in ("stablehlo.dot_general", "stablehlo.reduce"):
        return beyond
    gaps = gap(a, b, dtype).reshape(-1)
    chosen = np.argsort(-gaps)[: min(_MOST_SUMS, max(1, _MOST_TERMS // count))]
    terms = _terms(op, operands, chosen)
    truth, sizes = terms.sum(axis=1), np.abs(terms).sum(axis=1)
    errors = [
        np.abs(_narrow_sum(each.astype(dtype), lanes) - truth) for each in (terms, terms[:, ::-1]) for lanes in _LANES
    ]
    # One order can be lucky. The partial sums of random terms show what another order would lose.
    typical = epsilon(dtype) * (np.abs(truth) + math.sqrt(count) * np.sqrt(np.square(terms).sum(axis=1)) / 4)
    allowed = _SAFETY * (np.max(errors, axis=0) + typical) / 2 + count * smallest_normal(dtype)
    beyond.flat[chosen] = (gaps[chosen] > allowed) & (sizes < largest_finite(dtype))
    return beyond


def _terms(op: mlir.Operation, operands: Run, chosen: Array) -> Array:
    """A row of terms for each chosen element of the flattened result."""
    if op.name == "stablehlo.reduce":
        rows = wide(_grouped(operands[0], [], integers(op, "dimensions"))[0, chosen])
        return np.concatenate([np.broadcast_to(wide(operands[1]), (len(chosen), 1)), rows], axis=1)
    numbers = stablehlo.DotDimensionNumbers(op.attributes["dot_dimension_numbers"])
    lhs = _grouped(operands[0], numbers.lhs_batching_dimensions, numbers.lhs_contracting_dimensions)
    rhs = _grouped(operands[1], numbers.rhs_batching_dimensions, numbers.rhs_contracting_dimensions)
    batch, row, column = np.unravel_index(chosen, (*lhs.shape[:2], rhs.shape[1]))
    return np.asarray(wide(lhs[batch, row]) * wide(rhs[batch, column]))


def _grouped(array: Array, batch: Sequence[int], summed: Sequence[int]) -> Array:
    """The array with three axes: batch, free and summed."""
    groups = (batch, [axis for axis in range(array.ndim) if axis not in (*batch, *summed)], summed)
    sizes = [math.prod(array.shape[axis] for axis in group) for group in groups]
    return array.transpose([axis for group in groups for axis in group]).reshape(sizes)


def _narrow_sum(terms: Array, lanes: int) -> Array:
    partial = (np.add.accumulate(terms[:, lane::lanes], axis=1)[:, -1] for lane in range(min(lanes, terms.shape[1])))
    return np.asarray(np.sum([wide(each) for each in partial], axis=0))
