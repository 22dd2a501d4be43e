"""A reduction may combine its elements in any tree, and its initial value any number of times."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hlo_kit.differential.closeness import beyond_ulps, differing, magnitude, wide
from hlo_kit.differential.leeway.dispute import Dispute, Evidence
from hlo_kit.differential.leeway.screening import IDEMPOTENT
from hlo_kit.differential.ops import term_count
from hlo_kit.differential.rounding.tolerances import combiner_of
from hlo_kit.ir import bit_width, mlir, to_array
from hlo_kit.ir.attributes import integers
from hlo_kit.ir.limits import (
    epsilon,
    is_inexact,
)
from hlo_kit.runtime import Array

_SHUFFLES = 14
_MOST_ELEMENTS = 1 << 18


def examine(dispute: Dispute) -> Evidence | None:
    op, count = dispute.op, len(dispute.op.results)
    combiner, inits = combiner_of(op), dispute.operands[count:]
    if combiner in IDEMPOTENT or (inits[0].dtype == bool and combiner == "add"):
        return None
    places = np.flatnonzero(dispute.anywhere)
    places = places[:: math.ceil(len(places) * term_count(op) / _MOST_ELEMENTS)]
    rows = [_rows(op, array, init, places) for array, init in zip(dispute.operands[:count], inits, strict=True)]
    if combiner == "add":
        return _init_counted_again(dispute, places, rows[0], inits[0])
    if _depends_on_schedule(dispute, rows, inits, reorder=combiner not in ("multiply", "xor")):
        return Evidence(
            True,
            "on these elements the result depends on the reduction's schedule, which the spec leaves to the device",
        )
    return None


def _init_counted_again(dispute: Dispute, places: Array, rows: Array, init: Array) -> Evidence | None:
    if wide(init) == 0 or not np.isfinite(wide(init)):
        return None
    for side, (result,) in enumerate(dispute.pair):
        excess = wide(result).reshape(-1)[places] - wide(rows).sum(axis=1)
        if is_inexact(result.dtype):
            times = np.maximum(np.round((excess / wide(init)).real), 0)
            allowed = (
                (rows.shape[1] + times)
                * epsilon(result.dtype)
                * (magnitude(rows).sum(axis=1) + times * magnitude(init))
            )
            whole = (np.abs(excess - times * wide(init)) <= allowed) & (times <= 2 * rows.shape[1] + 1)
        else:
            multiples = wide(init) * np.arange(2 * rows.shape[1] + 2, dtype=excess.dtype)
            low_bits = np.uint64((1 << bit_width(result.dtype)) - 1)
            whole = np.isin(excess.view(np.uint64) & low_bits, multiples.view(np.uint64) & low_bits)
        if not whole.all():
            return Evidence(False, "its sum is not the elements' plus a multiple of the initial value", side)
    return Evidence(
        True, f"the initial value {init} is not zero, and the spec lets a device add it in any number of times"
    )


def _depends_on_schedule(dispute: Dispute, rows: list[Array], inits: list[Array], *, reorder: bool) -> bool:
    """Whether every row has two schedules with different results."""
    length = rows[0].shape[1]
    random = np.random.default_rng(0)
    ascending = np.arange(length)
    orders = np.array([ascending, ascending[::-1], *(random.permutation(length) for _ in range(_SHUFFLES))])
    starts = [np.broadcast_to(init, (len(rows[0]), len(orders) if reorder else 1)) for init in inits]
    bare = _fold(dispute, [row[:, orders if reorder else orders[:1]] for row in rows]) if length else starts
    once = dispute.body(*starts, *bare)
    schedules = (once, dispute.body(*starts, *once), dispute.body(*bare, *starts))
    varies = np.zeros(len(rows[0]), bool)
    for results in (np.concatenate(each, axis=1) for each in zip(*schedules, strict=True)):
        first = np.broadcast_to(results[:, :1], results.shape)
        apart = beyond_ulps(results, first, 8 * length) if is_inexact(results.dtype) else differing(results, first)
        varies |= apart.any(axis=1)
    return bool(varies.all())


def _fold(dispute: Dispute, columns: list[Array]) -> list[Array]:
    """Combine neighbours along the last axis until one is left."""
    while (length := columns[0].shape[-1]) > 1:
        even = length - length % 2
        pairs = dispute.body(*(each[..., 0:even:2] for each in columns), *(each[..., 1:even:2] for each in columns))
        columns = [
            np.concatenate([pair, each[..., even:].astype(pair.dtype)], axis=-1)
            for pair, each in zip(pairs, columns, strict=True)
        ]
    return [each[..., 0] for each in columns]


def _rows(op: mlir.Operation, array: Array, init: Array, places: Array) -> Array:
    """The elements that go into each of these flat positions of the result."""
    if "window_dimensions" in op.attributes:
        windows, kept = _windows(op, array, init), array.ndim
    else:
        reduced = sorted(integers(op, "dimensions"))
        kept = array.ndim - len(reduced)
        windows = np.moveaxis(array, reduced, range(kept, array.ndim))
    chosen = windows[np.unravel_index(places, windows.shape[:kept])] if kept else windows
    return chosen.reshape(len(places), math.prod(windows.shape[kept:]))


def _windows(op: mlir.Operation, array: Array, init: Array) -> Array:
    def setting(name: str) -> tuple[int, ...]:
        return integers(op, name) or (1,) * array.ndim

    padding = to_array(op.attributes["padding"]) if "padding" in op.attributes else None
    edges = [(0, 0)] * array.ndim if padding is None else padding.tolist()
    for axis, ((low, high), step) in enumerate(zip(edges, setting("base_dilations"), strict=True)):
        source, left = np.divmod(np.arange(-low, (array.shape[axis] - 1) * step + 1 + high), step)
        real = (left == 0) & (source >= 0) & (source < array.shape[axis])
        taken = np.take(array, source, axis, mode="clip")
        array = np.where(real.reshape(-1, *[1] * (array.ndim - axis - 1)), taken, init)
    dilations = setting("window_dilations")
    spans = [(size - 1) * step + 1 for size, step in zip(setting("window_dimensions"), dilations, strict=True)]
    steps = tuple(slice(None, None, step) for step in (*setting("window_strides"), *dilations))
    return np.asarray(sliding_window_view(array, tuple(spans))[steps])
