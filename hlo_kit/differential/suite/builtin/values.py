"""The element types, sizes and values that the families draw on."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from hlo_kit.ir import DType, kind_of
from hlo_kit.ir.limits import (
    epsilon,
    integer_limits,
    largest_finite,
    smallest_normal,
)
from hlo_kit.runtime import Array

INTEGERS = ("i8", "i16", "i32", "i64", "ui8", "ui16", "ui32", "ui64")
FLOATS = ("bf16", "f16", "f32", "f64")
ORDERED = ("i1", *INTEGERS, *FLOATS)
NARROW = ("i4", "ui4", "f8E4M3FN", "f8E5M2")
COMPLEX = ("complex<f32>", "complex<f64>")

SORT_SWITCHES = {
    16: "the longest run that C++'s sort leaves to insertion",
    1024: "a GPU block's threads",
    2048: "the tile of XLA's bitonic sort",
    4096: "XLA turns to CUB on Blackwell",
    9999: "IREE's scratch outgrows its default stack",
    16_384: "XLA turns to CUB on most cards",
    22_000: "XLA turns to CUB on an H100",
    32_768: "XLA turns to CUB on Ampere",
    65_536: "positions outgrow 16 bits",
    99_999: "XLA of 2024 turned to CUB",
}
SORT_SIZES = (*(size + step for size in SORT_SWITCHES for step in (0, 1)), 1_000_000)
"""The last size before each switch, and the first after it."""


def edges(dtype: DType, *, nan: bool = True) -> Array:
    """Where arithmetic goes wrong. Subnormals are left out, because a back end may flush them."""
    match kind_of(dtype):
        case "bool":
            return np.array([False, True])
        case "signed" | "unsigned":
            low, high = integer_limits(dtype)
            middle = (low + high) // 2
            return np.array(sorted({low, low + 1, middle, middle + 1, 0, 1, 2, high - 1, high}), dtype)
        case "float":
            magnitudes = [0, smallest_normal(dtype), 1, 1 + epsilon(dtype), largest_finite(dtype), math.inf, math.nan]
            with np.errstate(invalid="ignore"):
                values = np.array([*magnitudes, *(-float(each) for each in magnitudes)]).astype(dtype)
            return values if nan else values[~np.isnan(values)]
        case "complex":
            parts = edges(np.finfo(dtype).dtype, nan=nan)
            return np.stack([np.tile(parts, 2), np.concatenate([parts, parts[::-1]])], -1).view(dtype)[:, 0]


def draw(random: Generator, dtype: DType, shape: Sequence[int], *, nan: bool = True) -> Array:
    """Values from all over the type's range, a quarter of them edge values, which also makes ties."""
    match kind_of(dtype):
        case "bool":
            return random.integers(0, 2, shape).astype(dtype)
        case "signed" | "unsigned":
            low, high = integer_limits(dtype)
            values = random.integers(low, high, shape, np.int64 if low else np.uint64, endpoint=True).astype(dtype)
        case _:
            values = (random.uniform(1, 200, shape) * random.choice([-1, 1], shape)).astype(dtype)
    return np.where(random.random(shape) < 0.25, random.choice(edges(dtype, nan=nan), shape), values)


def small(random: Generator, dtype: DType, shape: Sequence[int], high: int = 4) -> Array:
    """Whole numbers below `high`, whose sums are exact in any order."""
    return random.integers(0, high, shape).astype(dtype)


def positions(shape: Sequence[int], axis: int = -1) -> Array:
    return np.ascontiguousarray(np.broadcast_to(np.indices(shape, np.int32, sparse=True)[axis], shape))


def ranks(values: Array, *, total_order: bool = False) -> Array:
    """Integers in the values' order. Floats are in NumPy's, with NaN last, or in IEEE 754's total order."""
    if kind_of(values.dtype) != "float":
        comparable = values if values.dtype == np.uint64 else values.astype(np.int64)
    elif total_order:
        bits = values.view(f"i{values.itemsize}").astype(np.int64)
        comparable = np.where(bits < 0, bits ^ (2 ** (8 * values.itemsize - 1) - 1), bits)
    else:
        comparable = values.astype(np.float64)
    return np.unique(comparable, return_inverse=True)[1].reshape(values.shape)


def random_key(random: Generator) -> Array:
    return random.integers(0, 2**32, 2, np.uint32)
