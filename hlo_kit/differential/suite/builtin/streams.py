"""JAX's random streams in plain NumPy: the oracle for the families that draw."""

import math

import numpy as np
from numpy.typing import ArrayLike

from hlo_kit.ir import DType
from hlo_kit.random.keys import Layout
from hlo_kit.runtime import Array

LAYOUTS: tuple[Layout, ...] = ("partitionable", "legacy")
_ROTATIONS = (13, 15, 26, 6, 17, 29, 16, 24)
_WORD = np.dtype(np.uint32)


def blocks(key: Array, high: ArrayLike, low: ArrayLike) -> Array:
    """Threefry-2x32 with 20 rounds, as `[2, counters]`."""
    words = np.append(key, key[0] ^ key[1] ^ np.uint32(0x1BD11BDA))
    x = np.stack(np.broadcast_arrays(high, low)).reshape(2, -1).astype(_WORD) + words[:2, None]
    for number in range(20):
        rotation = _ROTATIONS[number % 8]
        x[0] += x[1]
        x[1] = (x[1] << rotation | x[1] >> 32 - rotation) ^ x[0]
        if number % 4 == 3:
            injection = number // 4 + 1
            x += np.roll(words, -injection)[:2, None]
            x[1] += injection
    return x


def split(key: Array, count: int, layout: Layout) -> Array:
    if layout == "legacy":
        return _legacy_words(key, 2 * count).reshape(count, 2)
    return np.ascontiguousarray(blocks(key, 0, np.arange(count)).T)


def bits(key: Array, shape: tuple[int, ...], layout: Layout, dtype: DType = _WORD) -> Array:
    size = math.prod(shape)
    if layout == "legacy":
        words = _legacy_words(key, math.ceil(size * dtype.itemsize / 4))
        if dtype.itemsize < 8:
            return words.view(dtype)[:size].reshape(shape)
        high, low = words.reshape(2, size)
    else:
        high, low = blocks(key, 0, np.arange(size))
    joined = high.astype(np.uint64) << 32 | low if dtype.itemsize == 8 else high ^ low
    return np.asarray(joined).astype(dtype).reshape(shape)


def permutation(key: Array, shape: tuple[int, ...], layout: Layout) -> Array:
    """A permutation of the last axis for each row."""
    order = np.broadcast_to(np.arange(shape[-1], dtype=np.int32), shape)
    for _ in range(math.ceil(3 * math.log(max(math.prod(shape), 1)) / math.log(2**32 - 1))):
        key, subkey = split(key, 2, layout)
        order = np.take_along_axis(order, np.argsort(bits(subkey, shape, layout), kind="stable"), -1)
    return order


def _legacy_words(key: Array, count: int) -> Array:
    counters = np.pad(np.arange(count), (0, count % 2))
    return blocks(key, *np.split(counters, 2)).reshape(-1)[:count]
