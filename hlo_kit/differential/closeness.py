"""Where two arrays differ, and by how much."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from hlo_kit.ir import DType, kind_of
from hlo_kit.ir.limits import (
    epsilon,
    is_inexact,
    largest_finite,
    smallest_normal,
)
from hlo_kit.runtime import Array

Run: TypeAlias = Sequence[Array]
"""The results of one run of a module or an op."""
Pair: TypeAlias = tuple[Run, Run]
"""The same, from each side."""


def wide(array: Array) -> Array:
    """The same values in the 64-bit type of their kind, where all of NumPy works."""
    types = {"bool": bool, "signed": np.int64, "unsigned": np.uint64, "float": np.float64, "complex": np.complex128}
    with np.errstate(invalid="ignore"):  # Signalling NaNs.
        return array.astype(types[kind_of(array.dtype)], copy=False)


def bits(array: Array) -> Array:
    return array.view(f"u{array.itemsize}") if array.itemsize <= 8 else array


def differing(a: Array, b: Array) -> Array:
    """Any NaN equals any other, whose sign and payload no standard fixes, but -0 is not +0."""
    unequal = np.asarray(bits(a) != bits(b))
    if not unequal.any():
        return unequal
    a, b = wide(a[unequal]), wide(b[unequal])
    if a.dtype.kind == "c":
        unequal[unequal.copy()] = (a != b) & (np.isfinite(a) | np.isfinite(b))
    else:
        unequal[unequal.copy()] = ~(np.isnan(a) & np.isnan(b)) if a.dtype.kind == "f" else a != b
    return unequal


def disputes(pair: Pair) -> list[Array]:
    return [differing(a, b) for a, b in zip(*pair, strict=True)]


def any_of(masks: Sequence[Array]) -> bool:
    return any(mask.any() for mask in masks)


def gap(a: Array, b: Array, dtype: DType) -> Array:
    """|a - b| for floats of `dtype`, whose infinity lies next to its largest number. A lone NaN is infinitely far."""
    a, b, limit = wide(a), wide(b), largest_finite(dtype)
    with np.errstate(all="ignore"):
        if a.dtype.kind == "c":
            lost_a, lost_b, distance = ~np.isfinite(a), ~np.isfinite(b), np.abs(a - b)
        else:
            lost_a, lost_b, distance = np.isnan(a), np.isnan(b), np.abs(a.clip(-limit, limit) - b.clip(-limit, limit))
    return np.where(lost_a | lost_b, np.where(lost_a & lost_b, 0.0, np.inf), distance)


def magnitude(array: Array) -> Array:
    """|x|, and 0 for what is not finite."""
    with np.errstate(all="ignore"):
        size = np.abs(wide(array))
    return np.where(np.isfinite(size), size, 0.0)


def beyond_ulps(a: Array, b: Array, ulps: float) -> Array:
    """Where two float arrays are further apart than `ulps`. A denormal may have been flushed, and zero has no sign."""
    beyond = differing(a, b)
    a, b = a[beyond], b[beyond]
    allowed = ulps * epsilon(a.dtype) * np.maximum(magnitude(a), magnitude(b)) + smallest_normal(a.dtype)
    beyond[beyond.copy()] = gap(a, b, a.dtype) > allowed
    return beyond


def beyond_last_bits(a: Array, b: Array) -> Array:
    """Where the arrays differ by more than any one rounded op might leave."""
    if not is_inexact(a.dtype):
        return differing(a, b)
    return beyond_ulps(a, b, {1: 0, 2: 1}.get(a.itemsize, 4))


def denormals(array: Array) -> Array:
    if kind_of(array.dtype) != "float":
        return np.zeros((), bool)
    size = np.abs(array if array.dtype.kind == "f" and array.itemsize >= 4 else array.astype(np.float32))
    return np.asarray((size > 0) & (size < flush_limit(array.dtype)))


def flush_limit(dtype: DType) -> float:
    """Below this a device may take a number for zero. Narrow floats are computed in f32."""
    return min(smallest_normal(dtype), smallest_normal(np.dtype(np.float32)))


def flushed(array: Array) -> Array:
    return _denormals_to(array, 0.0)


def raised(array: Array) -> Array:
    """XLA's CPU reads a denormal as zero. In its place, the smallest normal number shows what not flushing leads to."""
    return _denormals_to(array, flush_limit(array.dtype)) if kind_of(array.dtype) == "float" else array


def _denormals_to(array: Array, size: float) -> Array:
    tiny = denormals(array)
    return np.where(tiny, np.copysign(size, wide(array)).astype(array.dtype), array) if tiny.any() else array


def finite_share(run: Run) -> float | None:
    """None where there are no elements."""
    size = sum(array.size for array in run)
    finite = sum(np.count_nonzero(np.isfinite(array)) if is_inexact(array.dtype) else array.size for array in run)
    return int(finite) / size if size else None


def holds_a_number(run: Run) -> bool:
    return any(not np.isnan(array).all() if is_inexact(array.dtype) else array.size for array in run)


def same_run(first: Run, second: Run) -> bool:
    return first is second or not any(differing(a, b).any() for a, b in zip(first, second, strict=True))


def distinct_disputes(pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs whose sides differ, each once."""
    found: list[Pair] = []
    for first, second in pairs:
        if not same_run(first, second) and not any(same_run(first, a) and same_run(second, b) for a, b in found):
            found.append((first, second))
    return found


def relative_difference(pair: Pair) -> float:
    """The largest finite difference within any float result, over that result's largest magnitude."""
    ratios = [0.0]
    for a, b in ((wide(a), wide(b)) for a, b in zip(*pair, strict=True) if is_inexact(a.dtype)):
        with np.errstate(all="ignore"):
            scale = max(magnitude(a).max(initial=0), magnitude(b).max(initial=0))
            ratios += [magnitude(a - b).max() / scale] if scale else []
    return float(max(ratios))
