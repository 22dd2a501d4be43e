"""The values of one generated argument."""

import math
from typing import Literal, TypeAlias

import numpy as np

from hlo_kit.differential.inputs.roles import Role
from hlo_kit.ir import DType, TensorType, kind_of
from hlo_kit.ir.limits import (
    epsilon,
    integer_limits,
    largest_count,
    largest_finite,
    smallest_normal,
)
from hlo_kit.runtime import Array

Kind: TypeAlias = Literal["tame", "ties", "specials", "extremes", "positive"]
_TIES = (0.0, -0.0, 1.0, -1.0, 0.5, 2.0, -2.5, 1.5)
_SMALL_INTEGER = 100
_SHORT_LOOP = 8


def draw(tensor: TensorType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    size, dtype = tensor.size, tensor.dtype
    if role.ends_loop:  # A huge bound, a NaN or a step of zero would keep the loop going, through no device's fault.
        kind = "positive" if size == 1 else "tame" if kind in ("specials", "extremes") else kind
    match kind_of(dtype):
        case "bool":
            flat = random.random(size) < (0.9 if kind == "ties" else 0.5)
        case "signed" | "unsigned" if role.limit is not None or role.limits:
            return _indices(tensor, role, kind, random)
        case "signed" | "unsigned":
            flat = _integers(size, dtype, role, kind, random)
        case "float":
            flat = _floats(size, dtype, role, kind, random)
        case "complex":
            # No standard says what complex arithmetic makes of infinities or of parts that overflow when squared.
            flat = _floats(2 * size, np.finfo(dtype).dtype, role, "ties" if kind == "ties" else "tame", random)
            flat = flat.view(dtype)
    return flat.reshape(tensor.shape)


def _floats(size: int, dtype: DType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    work = np.float64 if dtype == np.float64 else np.float32
    if kind == "ties":
        return _sprinkle(random.choice(np.array(_TIES, work), size), np.array(_TIES[:2], work), random).astype(dtype)
    if kind == "positive":
        return ((0.25 + random.random(size, work) / 2) / role.fan_in).astype(dtype)
    values = 0.5 + random.random(size, work) if role.positive else random.standard_normal(size, work)
    values /= math.sqrt(role.fan_in)
    large, small = largest_finite(dtype), smallest_normal(dtype)
    # The last bit of a huge angle is worth many turns, so its sine means nothing.
    huge = () if role.angle else (large, -large, math.sqrt(large), 1 / epsilon(dtype))
    edges = {
        "specials": (math.nan, -0.0, 0.0, math.inf, -math.inf, -math.nan),
        "extremes": (*huge, small, -small, -math.sqrt(small), 100.0, -100.0),
    }
    with np.errstate(all="ignore"):
        return _sprinkle(values, np.array(edges.get(kind, ()), work), random).astype(dtype)


def _integers(size: int, dtype: DType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    work = np.uint64 if kind_of(dtype) == "unsigned" else np.int64
    low, high = least, greatest = integer_limits(dtype)
    if role.ends_loop and size == 1:
        low, high = 1, min(high, _SHORT_LOOP)
    elif kind != "extremes":
        span = 2 if kind == "ties" else _SMALL_INTEGER
        low, high = max(low, 1 if kind == "positive" else -span), min(high, span)
    values: Array = random.integers(low, high, size, work, endpoint=True)
    if kind == "specials":
        edges = {least, greatest, greatest // 2 + 1, 0, max(least, -1), 1}
        values = _sprinkle(values, np.array(sorted(edges), work), random)
    if role.divisor:
        values[values == 0] = 1
        if low < 0:
            values[values == -1] = -2  # The smallest integer over -1 overflows, which some devices trap.
    return values.astype(dtype)


def _indices(tensor: TensorType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    """Index vectors are drawn as positions in the grid that they span, which makes order and uniqueness easy."""
    most = min(role.limit or math.inf, largest_count(tensor.dtype) + 1 - role.counts_from_one)
    limits = [int(min(limit, most)) for limit in role.limits or (most,)]
    count, cells = tensor.size // len(limits), math.prod(limits)
    if role.unique and count <= cells:
        positions = random.choice(cells, count, replace=False)
    elif role.unique:  # There are too few for all, as where each row of a batch indexes a table of its own.
        positions = np.resize(random.permutation(cells), count)
    else:
        positions = random.integers(0, min(cells, 3) if kind == "ties" else cells, count)
        if kind in ("specials", "extremes"):
            positions = _sprinkle(positions, np.array([0, cells - 1]), random)
    if role.ascending:
        positions.sort()
    vectors = (np.stack(np.unravel_index(positions, limits), axis=-1) + role.counts_from_one).astype(tensor.dtype)
    if not role.limits:
        return vectors.reshape(tensor.shape)
    batch = [size for axis, size in enumerate(tensor.shape) if axis != role.axis]
    return np.ascontiguousarray(np.moveaxis(vectors.reshape(*batch, len(limits)), -1, role.axis))


def _sprinkle(values: Array, edges: Array, random: np.random.Generator) -> Array:
    """Put edge values in a quarter of a small tensor and thinly in a large one, each at least once if it fits."""
    if edges.size and values.size:
        count = min(values.size, max(edges.size, min(values.size // 4, 4 * math.isqrt(values.size))))
        values[random.choice(values.size, count, replace=False)] = np.resize(random.permutation(edges), count)
    return values
