"""The tables of op semantics, against XLA and against each other."""

import jax
import ml_dtypes
import numpy as np
import pytest
import z3
from jax import lax

from hlo_kit.ir import bit_width
from hlo_kit.verifier.analyses import smt
from hlo_kit.verifier.analyses.elementwise import DIRECTIONS, SHIFTS, Step, evaluate, from_bits, to_bits

BOOL = np.dtype(bool)
UNARY = {"negate": lax.neg, "not": lax.bitwise_not, "popcnt": lax.population_count, "count_leading_zeros": lax.clz}
BINARY = {
    **{name: getattr(lax, name) for name in ("add", *SHIFTS)},
    **{name: getattr(lax, f"bitwise_{name}") for name in ("and", "or", "xor")},
    **{name: getattr(lax, name[:3]) for name in ("subtract", "multiply", "divide", "remainder", "maximum", "minimum")},
}


def pairs(dtype):
    if dtype in (np.float32, ml_dtypes.bfloat16):
        values = np.array([0, -0.0, 1, -1.5, 2.5, 3e38, np.inf, -np.inf, np.nan, -np.nan], dtype)
    else:
        values = np.array([0, 1, 3, 8, 40, -1, -7, np.iinfo(dtype).min, np.iinfo(dtype).max]).astype(dtype)
    return [grid.ravel() for grid in np.meshgrid(values, values)]


def by_z3(step, *operands):
    def one(scalars):
        formulas = [smt.Formula(z3.BitVecVal(int(to_bits(x)), bit_width(x.dtype)), x.dtype) for x in scalars]
        return solved.model().eval(smt._apply(step, *formulas).bits, True).as_long()

    solved = z3.Solver()
    solved.check()
    return from_bits([one([np.asarray(x) for x in scalars]) for scalars in zip(*operands, strict=True)], step.dtype)


@pytest.fixture(autouse=True)
def quiet():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int32])
def test_integer_ops_agree_with_xla(dtype):
    a, b = pairs(dtype)
    expected = jax.jit(lambda a, b: {n: f(a) for n, f in UNARY.items()} | {n: f(a, b) for n, f in BINARY.items()})(a, b)
    for name, wanted in expected.items():
        step, operands = Step(name, a.dtype), (a, b) if name in BINARY else (a[:9],)
        np.testing.assert_array_equal(evaluate(step, *operands), wanted[: len(operands[0])], name)
        if bit_width(a.dtype) == 8:
            np.testing.assert_array_equal(by_z3(step, *operands), wanted[: len(operands[0])], name)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_float_compares_agree(direction):
    a, b = pairs(np.float32)
    ranks = [np.where(x.view(np.int32) < 0, x.view(np.int32) ^ 0x7FFFFFFF, x.view(np.int32)) for x in (a, b)]
    for total_order, expected in ((False, DIRECTIONS[direction](a, b)), (True, DIRECTIONS[direction](*ranks))):
        step = Step("compare", BOOL, direction, total_order)
        np.testing.assert_array_equal(evaluate(step, a, b), expected)
        np.testing.assert_array_equal(by_z3(step, a, b), expected)


@pytest.mark.parametrize("name", ["add", "multiply", "divide", "maximum", "minimum"])
def test_float_arithmetic_agrees(name):
    a, b = pairs(ml_dtypes.bfloat16)
    expected, found = evaluate(Step(name, a.dtype), a, b), by_z3(Step(name, a.dtype), a, b)
    is_number = ~np.isnan(expected)
    np.testing.assert_array_equal(to_bits(found)[is_number], to_bits(expected)[is_number])
