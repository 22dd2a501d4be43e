"""Shuffles, which must be the very permutation that the key gives."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

import hlo_kit.random as builders
from hlo_kit.builder import Value, ops
from hlo_kit.builder.trace import Target
from hlo_kit.differential.suite.builtin import streams
from hlo_kit.differential.suite.builtin.problems import TARGETS, Problem, Recipe
from hlo_kit.differential.suite.builtin.values import COMPLEX, ORDERED, SORT_SIZES, draw, random_key
from hlo_kit.ir import DType
from hlo_kit.random.keys import Layout

# From 1,626 elements a shuffle sorts twice.
_SIZES = (0, 1, 2, 1625, 1626)
# The bijection works on a power of two, and drops what falls past the end.
_BIJECTIONS = (1, 2, 255, 256, 257, 65_536, 65_537, 2**20 + 1)


def recipes() -> Iterator[Recipe]:
    for target in TARGETS:
        for dtype in (*ORDERED, *COMPLEX):
            yield Recipe("shuffle", dtype, f"rows-33x3-tuned-{target}", _rows, (33, 3), "partitionable", target)
        for layout in streams.LAYOUTS:
            yield Recipe("shuffle", "f32", f"independent-5x33-{layout}-tuned-{target}", _each_row, layout, target)
            for size in (*_SIZES, 1_000_000):
                yield Recipe("shuffle", "i32", f"{size}-{layout}-tuned-{target}", _rows, (size,), layout, target)
    for size in SORT_SIZES[:-1]:
        yield Recipe("shuffle", "i32", f"{size}-legacy-tuned-cuda", _rows, (size,), "legacy", "cuda")
    for size in _BIJECTIONS:
        yield Recipe("shuffle", "i32", f"bijection-{size}", _bijection, size)


def _rows(random: Generator, dtype: DType, shape: tuple[int, ...], layout: Layout, target: Target) -> Problem:
    key, cards = random_key(random), draw(random, dtype, shape)
    expected = cards[streams.permutation(key, shape[:1], layout)]
    return Problem(lambda k, x: builders.shuffle(k, x, layout=layout), [key, cards], [expected], target)


def _each_row(random: Generator, dtype: DType, layout: Layout, target: Target) -> Problem:
    key, cards = random_key(random), draw(random, dtype, (5, 33))
    expected = np.take_along_axis(cards, streams.permutation(key, cards.shape, layout), 1)
    return Problem(
        lambda k, x: builders.shuffle(k, x, 1, independent=True, layout=layout), [key, cards], [expected], target
    )


def _bijection(random: Generator, dtype: DType, size: int) -> Problem:
    """Each position must come up once."""

    def tally(key: Value) -> Value:
        order = builders.permutation(key, size, method="bijection")[:, None]
        zeros, ones = ops.full(size, 0, dtype), ops.full(size, 1, dtype)
        counts: Value = ops.scatter(
            zeros, order, ones, ops.add, scatter_dims_to_operand_dims=[0], inserted_window_dims=[0]
        )
        return counts

    return Problem(tally, [random_key(random)], [np.ones(size, dtype)])
