"""The scatter op: each kind of dimension, repeated indices, and indices out of range, whose updates must be dropped."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from hlo_kit.builder import Value, ops
from hlo_kit.differential.suite.builtin.problems import Problem, Recipe, spell
from hlo_kit.differential.suite.builtin.values import COMPLEX, INTEGERS, NARROW, ORDERED, draw, edges, small
from hlo_kit.ir import DType, as_dtype
from hlo_kit.runtime import Array

# The operand's shape, and how many of its rows are replaced.
_SETS = (((11,), 7), ((7, 5), 3), ((7, 5), 0), ((7, 0), 3))
_COMBINERS: dict[str, tuple[Callable[..., Value], np.ufunc]] = {
    "add": (ops.add, np.add),
    "max": (ops.maximum, np.maximum),
    "min": (ops.minimum, np.minimum),
}
_LENGTHS = (255, 256, 257, 1024, 1025, 65_536, 65_537, 1_000_000)


def recipes() -> Iterator[Recipe]:
    for dtype in (*ORDERED, *NARROW, *COMPLEX):
        for shape, count in _SETS:
            yield Recipe("scatter", dtype, f"set-{count}-of-{spell(shape)}", _set, shape, count)
        yield Recipe("scatter", dtype, "set-batched", _batched)
        yield Recipe("scatter", dtype, "set-windows", _windows)
    for dtype in ORDERED:
        for combiner in _COMBINERS:
            yield Recipe("scatter", dtype, f"{combiner}-41-into-9", _combine, combiner, 9, 41)
        yield Recipe("scatter", dtype, "two-operands", _two_operands)
    for index in INTEGERS:
        # The longer operands have more elements than an 8-bit and a 16-bit index can count.
        for length in (100, 260, 65_600):
            yield Recipe("scatter", "i32", f"{index}-extremes-into-{length}", _extremes, as_dtype(index), length)
    for length in _LENGTHS:
        yield Recipe("scatter", "i32", f"set-{length}-of-{length}", _set, (length,), length)
        yield Recipe("scatter", "f32", f"add-{length}-into-9", _combine, "add", 9, length)
    for dtype in ("i8", "ui16", "i64"):  # A GPU has no atomic add for narrow types, and builds one from a wider swap.
        yield Recipe("scatter", dtype, "add-100000-into-9", _combine, "add", 9, 100_000)


def _rows(x: Any, indices: Value, updates: Any, combine: Callable[..., Any] | None = None) -> Any:
    rank = x.ndim if isinstance(x, Value) else 1
    return ops.scatter(
        x,
        indices[:, None],
        updates,
        combine,
        scatter_dims_to_operand_dims=[0],
        inserted_window_dims=[0],
        update_window_dims=range(1, rank),
        unique_indices=combine is None,
    )


def _replaced(values: Array, where: Any, updates: Array) -> Array:
    result = values.copy()
    result[where] = updates
    return result


def _set(random: Generator, dtype: DType, shape: tuple[int, ...], count: int) -> Problem:
    values, updates = draw(random, dtype, shape), draw(random, dtype, (count, *shape[1:]))
    indices = random.permutation(shape[0])[:count].astype(np.int32)
    return Problem(_rows, [values, indices, updates], [_replaced(values, indices, updates)])


def _batched(random: Generator, dtype: DType) -> Problem:
    values, updates = draw(random, dtype, (3, 9)), draw(random, dtype, (3, 4))
    indices = np.stack([random.permutation(9)[:4] for _ in range(3)]).astype(np.int32)

    def scatter(x: Value, at: Value, new: Value) -> Any:
        return ops.scatter(
            x,
            at[..., None],
            new,
            scatter_dims_to_operand_dims=[1],
            inserted_window_dims=[1],
            input_batching_dims=[0],
            scatter_indices_batching_dims=[0],
        )

    return Problem(scatter, [values, indices, updates], [_replaced(values, (np.arange(3)[:, None], indices), updates)])


def _windows(random: Generator, dtype: DType) -> Problem:
    """The last two windows lie wholly outside."""
    values, updates = draw(random, dtype, (6, 7)), draw(random, dtype, (4, 2, 3))
    starts = np.array([[0, 1], [4, 4], [6, 0], [2, -3]], np.int32)
    expected = _replaced(_replaced(values, np.s_[0:2, 1:4], updates[0]), np.s_[4:6, 4:7], updates[1])

    def scatter(x: Value, at: Value, new: Value) -> Any:
        return ops.scatter(x, at, new, scatter_dims_to_operand_dims=[0, 1], update_window_dims=[1, 2])

    return Problem(scatter, [values, starts, updates], [expected])


def _combine(random: Generator, dtype: DType, combiner: str, length: int, count: int) -> Problem:
    op, ufunc = _COMBINERS[combiner]
    high = 4 if combiner == "add" else 100
    values, updates = small(random, dtype, (length,), high), small(random, dtype, (count,), high)
    indices = random.integers(0, length, count, np.int32)
    expected = values.copy()
    ufunc.at(expected, indices, updates)
    return Problem(lambda x, at, new: _rows(x, at, new, op), [values, indices, updates], [expected])


def _two_operands(random: Generator, dtype: DType) -> Problem:
    values, updates = draw(random, dtype, (11,)), draw(random, dtype, (5,))
    counts, indices = np.arange(11, dtype=np.int32), random.permutation(11)[:5].astype(np.int32)

    def scatter(x: Value, tally: Value, at: Value, new: Value) -> Any:
        return _rows([x, tally], at, [new, at], lambda _, total, value, step: (value, total + step))

    expected = [_replaced(values, indices, updates), _replaced(counts, indices, 2 * indices)]
    return Problem(scatter, [values, counts, indices, updates], expected)


def _extremes(random: Generator, dtype: DType, index: DType, length: int) -> Problem:
    values, indices = small(random, dtype, (length,)), np.append(edges(index), index.type(90))
    updates = np.arange(1, indices.size + 1, dtype=dtype)
    inside = (indices >= 0) & (indices < length)
    expected = values.copy()
    np.add.at(expected, indices[inside].astype(np.int64), updates[inside])
    return Problem(lambda x, at, new: _rows(x, at, new, ops.add), [values, indices, updates], [expected])
