"""A scatter may apply its updates in any order, and is undefined where its indices break its promises."""

import itertools
import math

import numpy as np

from hlo_kit.differential.closeness import beyond_last_bits, differing, wide
from hlo_kit.differential.leeway.dispute import Dispute, Evidence
from hlo_kit.differential.leeway.screening import ORDER_FREE
from hlo_kit.differential.rounding.tolerances import combiner_of
from hlo_kit.ir import mlir, stablehlo
from hlo_kit.ir.attributes import is_set
from hlo_kit.ir.navigation import body_of, returned
from hlo_kit.runtime import Array

_MOST_PLACES = 32
_MOST_ORDERS = 120
_MOST_UPDATES = 256


def examine(dispute: Dispute) -> Evidence | None:
    op, count = dispute.op, len(dispute.op.results)
    inputs, indices, updates = dispute.operands[:count], dispute.operands[count], dispute.operands[count + 1 :]
    numbers = stablehlo.ScatterDimensionNumbers(op.attributes["scatter_dimension_numbers"])
    vectors = _index_vectors(indices, numbers.index_vector_dim)
    if is_set(op, "indices_are_sorted") and not numbers.input_batching_dims and not _ascending(vectors):
        return Evidence(True, "indices_are_sorted is set and these indices are not sorted, so the result is undefined")
    targets = _targets(numbers, inputs[0].shape, vectors, updates[0].shape)
    landed = targets >= 0
    targets, updates = targets[landed], [update.reshape(-1)[landed] for update in updates]
    places = np.flatnonzero(dispute.anywhere)
    unshared = places[np.bincount(targets, minlength=inputs[0].size)[places] < 2]
    if unshared.size:
        return _wrong_side(dispute, unshared, targets, updates)
    if is_set(op, "unique_indices"):
        return Evidence(
            True, "unique_indices is set and the indices repeat wherever they differ, so the result is undefined"
        )
    if combiner_of(op) in ORDER_FREE:
        return None
    for side, results in enumerate(dispute.pair):
        flat = [result.reshape(-1) for result in results]
        if _overwrites(op):
            # The spec has one order for all operands, but XLA documents that they may each keep a different update.
            kept = (targets[~differing(update, result[targets])] for update, result in zip(updates, flat, strict=True))
            possible = all(np.isin(places, each).all() for each in kept)
        else:
            some = places[:: math.ceil(len(places) / _MOST_PLACES)].tolist()
            possible = all(
                _is_reachable(dispute, place, [update[targets == place] for update in updates], flat) for place in some
            )
        if not possible:
            return Evidence(False, "no order of the updates gives its result", side)
    return Evidence(
        True, "indices repeat wherever they differ, and each side's result comes from some order of the updates"
    )


def _wrong_side(dispute: Dispute, places: Array, targets: Array, updates: list[Array]) -> Evidence | None:
    """Where one update lands or none, there is one right result."""
    expected = [array.reshape(-1).copy() for array in dispute.operands[: len(updates)]]
    once = np.isin(targets, places)
    if once.any():
        combined = dispute.body(*(array[targets[once]] for array in expected), *(update[once] for update in updates))
        for array, values in zip(expected, combined, strict=True):
            array[targets[once]] = values
    for side, results in enumerate(dispute.pair):
        if any(
            beyond_last_bits(a.reshape(-1)[places], b[places].astype(a.dtype)).any()
            for a, b in zip(results, expected, strict=True)
        ):
            return Evidence(
                False, "at most one update lands on each of these elements, and it was lost or misapplied", side
            )
    return None


def _overwrites(op: mlir.Operation) -> bool:
    block = body_of(op)
    return returned(block) == list(block.arguments)[len(op.results) :]


def _is_reachable(dispute: Dispute, place: int, updates: list[Array], results: list[Array]) -> bool:
    """Where there are too many orders to try, it has to do that the order is seen to matter."""
    count = len(updates[0])
    every_order = math.factorial(min(count, _MOST_ORDERS)) <= _MOST_ORDERS
    random = np.random.default_rng(0)
    shuffled = (random.permutation(count)[:_MOST_UPDATES] for _ in range(_MOST_ORDERS))
    orders = np.array(list(itertools.permutations(range(count)) if every_order else shuffled))
    folded = [np.full(len(orders), array.flat[place]) for array in dispute.operands[: len(updates)]]
    for step in orders.T:
        folded = dispute.body(*folded, *(update[step] for update in updates))

    def misses(wanted: list[Array]) -> Array:
        pairs = zip(folded, wanted, strict=True)
        return np.asarray(np.any([beyond_last_bits(ends, np.full_like(ends, end)) for ends, end in pairs], axis=0))

    reached = not misses([result[place] for result in results]).all()
    return reached or (not every_order and bool(misses([ends[0] for ends in folded]).any()))


def _index_vectors(indices: Array, axis: int) -> Array:
    vectors = indices[..., None] if axis == indices.ndim else np.moveaxis(indices, axis, -1)
    return wide(vectors).clip(max=1 << 62).astype(np.int64)


def _ascending(vectors: Array) -> bool:
    rows = vectors.reshape(-1, vectors.shape[-1])
    return not rows.size or np.array_equal(rows[np.lexsort(rows.T[::-1])], rows)


def _targets(
    numbers: stablehlo.ScatterDimensionNumbers, shape: tuple[int, ...], vectors: Array, updates: tuple[int, ...]
) -> Array:
    """The flat position at which each element of the updates lands, or -1 if that is out of bounds."""
    grid = np.indices(updates, sparse=True)
    scattered = [grid[axis] for axis in range(len(updates)) if axis not in numbers.update_window_dims]
    coordinates = [np.zeros(updates, np.int64) for _ in shape]
    for component, axis in enumerate(numbers.scattered_dims_to_operand_dims):
        coordinates[axis] += vectors[(*scattered, component)]
    for axis, batch in zip(numbers.input_batching_dims, numbers.scatter_indices_batching_dims, strict=True):
        coordinates[axis] += scattered[batch - (batch > numbers.index_vector_dim)]
    flat = {*numbers.inserted_window_dims, *numbers.input_batching_dims}
    for axis, window in zip(
        (axis for axis in range(len(shape)) if axis not in flat), numbers.update_window_dims, strict=True
    ):
        coordinates[axis] += grid[window]
    targets, inside = np.zeros(updates, np.int64), np.ones(updates, bool)
    for coordinate, size in zip(coordinates, shape, strict=True):
        inside &= (coordinate >= 0) & (coordinate < size)
        targets = targets * size + coordinate.clip(0, size)
    return np.where(inside, targets, -1).reshape(-1)
