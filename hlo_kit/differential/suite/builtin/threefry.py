"""Keys, raw bits and uniform floats."""

import math
from collections.abc import Iterator

import ml_dtypes
import numpy as np
from numpy.random import Generator

import hlo_kit.random as builders
from hlo_kit.builder.trace import Target
from hlo_kit.differential.suite.builtin import streams
from hlo_kit.differential.suite.builtin.problems import TARGETS, Problem, Recipe, spell
from hlo_kit.differential.suite.builtin.values import edges, random_key
from hlo_kit.ir import DType
from hlo_kit.random.keys import Layout

# Random123's known answers: the key, the counter and the result.
_KNOWN_ANSWERS = {
    "zeros": ((0, 0), (0, 0), (0x6B200159, 0x99BA4EFE)),
    "ones": ((0xFFFFFFFF,) * 2, (0xFFFFFFFF,) * 2, (0x1CB996FC, 0xBB002BE7)),
    "pi": ((0x13198A2E, 0x03707344), (0x243F6A88, 0x85A308D3), (0xC4923A9C, 0x483DF7A0)),
}
# The rounds are a loop for up to 8 blocks, and unrolled for more.
_SHAPES = ((), (0,), (8,), (9,), (3, 7), (100_003,))


def recipes() -> Iterator[Recipe]:
    for target in TARGETS:
        for name in _KNOWN_ANSWERS:
            yield Recipe("threefry", "ui32", f"known-answer-{name}-tuned-{target}", _known_answer, name, target)
        for dtype in ("i32", "ui32", "ui64"):
            yield Recipe("threefry", dtype, f"fold-in-edges-tuned-{target}", _fold_in, target)
        for layout in streams.LAYOUTS:
            for count in (0, 1, 2, 33):
                yield Recipe(
                    "threefry", "ui32", f"split-{count}-{layout}-tuned-{target}", _split, count, layout, target
                )
    for layout in streams.LAYOUTS:
        for dtype in ("ui8", "ui16", "ui32", "ui64"):
            for shape in _SHAPES:
                yield Recipe("threefry", dtype, f"bits-{spell(shape)}-{layout}", _bits, shape, layout)
        for dtype in ("f16", "f32", "f64"):
            yield Recipe("threefry", dtype, f"uniform-1001-{layout}", _uniform, 1001, layout)
        yield Recipe("threefry", "ui32", f"bits-4194305-{layout}", _bits, (2**22 + 1,), layout)


def _known_answer(_: Generator, dtype: DType, name: str, target: Target) -> Problem:
    key, counter, result = np.array(_KNOWN_ANSWERS[name], dtype)
    return Problem(builders.threefry2x32, [key, counter], [result], target)


def _fold_in(random: Generator, dtype: DType, target: Target) -> Problem:
    key, data = random_key(random), edges(dtype)
    return Problem(builders.fold_in, [key, data], [streams.blocks(key, 0, data.astype(np.uint32)).T], target)


def _split(random: Generator, _: DType, count: int, layout: Layout, target: Target) -> Problem:
    key = random_key(random)
    return Problem(
        lambda k: builders.split(k, count, layout=layout), [key], [streams.split(key, count, layout)], target
    )


def _bits(random: Generator, dtype: DType, shape: tuple[int, ...], layout: Layout) -> Problem:
    key = random_key(random)
    return Problem(
        lambda k: builders.bits(k, shape, dtype, layout=layout), [key], [streams.bits(key, shape, layout, dtype)]
    )


def _uniform(random: Generator, dtype: DType, size: int, layout: Layout) -> Problem:
    key, digits = random_key(random), ml_dtypes.finfo(dtype).nmant
    fraction = streams.bits(key, (size,), layout, np.dtype(f"u{dtype.itemsize}")) >> 8 * dtype.itemsize - digits
    expected = (fraction.astype(np.float64) * math.ldexp(1, -digits)).astype(dtype)
    return Problem(lambda k: builders.uniform(k, (size,), dtype, layout=layout), [key], [expected])
