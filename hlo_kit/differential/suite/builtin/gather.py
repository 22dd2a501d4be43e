"""The gather op: each kind of dimension, and starts out of range, which must be clamped."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from hlo_kit.builder import Value, ops
from hlo_kit.differential.suite.builtin.problems import Problem, Recipe, spell
from hlo_kit.differential.suite.builtin.values import COMPLEX, INTEGERS, NARROW, ORDERED, draw, edges
from hlo_kit.ir import DType, as_dtype
from hlo_kit.runtime import Array

# The operand's shape, the shape of the indices, and the axis.
_TAKES = (
    ((7,), (11,), 0),
    ((7, 5), (2, 3), 0),
    ((7, 5), (9,), 1),
    ((7, 5), (), 0),
    ((7, 5), (0,), 0),
    ((7, 0), (3,), 0),
)
# Around the sizes that 8- and 16-bit indices reach, and large enough to be split among threads.
_LENGTHS = (127, 128, 129, 255, 256, 257, 32_768, 32_769, 65_536, 65_537, 1_000_000)


def recipes() -> Iterator[Recipe]:
    for dtype in (*ORDERED, *NARROW, *COMPLEX):
        for shape, picks, axis in _TAKES:
            yield Recipe(
                "gather", dtype, f"take-{spell(picks)}-of-{spell(shape)}-axis{axis}", _take, shape, picks, axis
            )
        yield Recipe("gather", dtype, "batched", _batched)
        yield Recipe("gather", dtype, "windows-clamped", _windows)
        yield Recipe("gather", dtype, "iota-past-end", _iota_past_end)
    for index in INTEGERS:
        for length in (5, 300):
            yield Recipe("gather", "i32", f"{index}-extremes-of-{length}", _extremes, as_dtype(index), length)
    for length in _LENGTHS:
        yield Recipe("gather", "f32", f"take-{length}-of-{length}-axis0", _take, (length,), (length,), 0)
    yield Recipe("gather", "bf16", "take-4097-of-32000x64-axis0", _take, (32_000, 64), (4097,), 0)


def _along(x: Value, indices: Value, axis: int = 0) -> Value:
    """The bare op even where the result is empty, which `ops.take` would answer itself."""
    return ops.gather(
        x,
        indices,
        slice_sizes=[1 if each == axis else size for each, size in enumerate(x.shape)],
        start_index_map=[axis],
        collapsed_slice_dims=[axis],
        offset_dims=[each + (indices.ndim - 1) * (each > axis) for each in range(x.ndim) if each != axis],
        index_vector_dim=indices.ndim,
    )


def _take(random: Generator, dtype: DType, shape: tuple[int, ...], picks: tuple[int, ...], axis: int) -> Problem:
    values, indices = draw(random, dtype, shape), np.asarray(random.integers(0, shape[axis], picks, np.int32))
    return Problem(lambda x, at: _along(x, at, axis), [values, indices], [np.take(values, indices, axis)])


def _batched(random: Generator, dtype: DType) -> Problem:
    values, indices = draw(random, dtype, (3, 9)), random.integers(0, 9, (3, 5), np.int32)
    return Problem(ops.take_along_axis, [values, indices], [np.take_along_axis(values, indices, 1)])


def _windows(random: Generator, dtype: DType) -> Problem:
    values = draw(random, dtype, (6, 7))
    starts = np.array([[0, 0], [4, 4], [5, 1], [2, 5], [-1, 3], [9, -9]], np.int32)
    windows = [values[row : row + 2, column : column + 3] for row, column in np.clip(starts, 0, [4, 4])]

    def gather(x: Value, at: Value) -> Value:
        return ops.gather(x, at, slice_sizes=[2, 3], start_index_map=[0, 1], offset_dims=[1, 2])

    return Problem(gather, [values, starts], [np.stack(windows)])


def _iota_past_end(random: Generator, dtype: DType) -> Problem:
    """A compiler that sees the indices can mistake this for a slice."""
    values = random.integers(1, 7, 4).astype(dtype)

    def gather(x: Value) -> Value:
        return ops.gather(x, ops.iota((8, 1)), slice_sizes=[1], start_index_map=[0], collapsed_slice_dims=[0])

    return Problem(gather, [values], [values[np.minimum(np.arange(8), 3)]])


def _extremes(random: Generator, dtype: DType, index: DType, length: int) -> Problem:
    values: Array = random.permutation(length).astype(dtype)
    indices = edges(index)
    return Problem(_along, [values, indices], [values[[min(max(int(each), 0), length - 1) for each in indices]]])
