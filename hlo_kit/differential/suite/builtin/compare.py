"""The compare op, on every pair of edge values."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from hlo_kit.builder import ops
from hlo_kit.builder.ops.elementwise import Direction
from hlo_kit.differential.suite.builtin.problems import Problem, Recipe, spell
from hlo_kit.differential.suite.builtin.values import COMPLEX, FLOATS, NARROW, ORDERED, draw, edges, ranks
from hlo_kit.ir import DType
from hlo_kit.runtime import Array

_DIRECTIONS: dict[Direction, np.ufunc] = {
    "EQ": np.equal,
    "NE": np.not_equal,
    "LT": np.less,
    "LE": np.less_equal,
    "GT": np.greater,
    "GE": np.greater_equal,
}
_SHAPES = ((), (0, 3), (3, 67))


def recipes() -> Iterator[Recipe]:
    for direction in _DIRECTIONS:
        for dtype in (*ORDERED, *NARROW, *(COMPLEX if direction in ("EQ", "NE") else ())):
            yield Recipe("compare", dtype, f"{direction}-edges", _edge_pairs, direction, False)
        for dtype in (*FLOATS, "f8E5M2"):
            yield Recipe("compare", dtype, f"{direction}-total-order", _edge_pairs, direction, True)
    for dtype in ORDERED:
        yield Recipe("compare", dtype, "against-constants", _against_constants)
        for shape in _SHAPES:
            yield Recipe("compare", dtype, f"LT-{spell(shape)}", _of_shape, shape)
    for dtype in ("ui8", "bf16", "f32"):
        yield Recipe("compare", dtype, "LT-1000003", _of_shape, (1_000_003,))


def _answer(direction: Direction, lhs: Array, rhs: Array) -> Array:
    with np.errstate(invalid="ignore"):
        return np.asarray(_DIRECTIONS[direction](lhs, rhs))


def _edge_pairs(_: Generator, dtype: DType, direction: Direction, total_order: bool) -> Problem:
    pairs = np.stack(np.meshgrid(edges(dtype), edges(dtype)))
    expected = _answer(direction, *(ranks(pairs, total_order=True) if total_order else pairs))
    return Problem(lambda a, b: ops.compare(a, b, direction, total_order=total_order), list(pairs), [expected])


def _against_constants(_: Generator, dtype: DType) -> Problem:
    """Compilers simplify a comparison with a type's least or greatest value, and with zero."""
    values = edges(dtype)
    tests = [(direction, bound) for direction in _DIRECTIONS for bound in values]
    expected = np.stack([_answer(direction, values, bound) for direction, bound in tests])
    return Problem(
        lambda x: ops.stack([ops.compare(x, bound, direction) for direction, bound in tests]), [values], [expected]
    )


def _of_shape(random: Generator, dtype: DType, shape: tuple[int, ...]) -> Problem:
    lhs, rhs = draw(random, dtype, (2, *shape))
    return Problem(lambda a, b: a < b, [np.asarray(lhs), np.asarray(rhs)], [_answer("LT", lhs, rhs)])
