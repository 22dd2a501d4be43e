import itertools

import jax
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.random.integers import remainder
from tests.building import KEY, LAYOUTS, as_jax, assert_identical, evaluate


@pytest.mark.parametrize("layout", LAYOUTS)
def test_small_spans_equal_jax(layout):
    cases = [
        (0, 10, "int32"),
        (-7, 65_529, "int32"),
        (5, 5, "int32"),
        (9, 2, "uint32"),
        (-300, 300, "int8"),
        (3, 1000, "uint16"),
    ]
    with as_jax(layout):
        expected = jax.jit(lambda key: [jax.random.randint(key, (301,), *case) for case in cases])(KEY)
    assert_identical(
        evaluate(lambda k: [hk.random.randint(k, 301, *case, layout=layout) for case in cases], KEY), expected
    )


@pytest.mark.parametrize(
    ("low", "high", "dtype", "bounds_dtype"),
    [
        (0, 1_500_000_000, "int32", "int32"),
        (-5, 65_532, "int32", "int64"),
        (-(2**31), 2**31, "int32", "int64"),
        (0, 2**40, "uint32", "uint64"),
        (-128, 128, "int8", "int32"),
        (7, -7, "int32", "int8"),
        (-3, 1000, "int64", "int32"),
        (-(2**62), 2**62 + 12_345, "int64", "int64"),
        (1, 2**64 - 1, "uint64", "uint64"),
    ],
)
def test_a_draw_is_the_exact_remainder_of_two_words(low, high, dtype, bounds_dtype):
    width = 64 if dtype.endswith("64") else 32
    with jax.enable_x64(True):
        upper, lower = (jax.random.bits(key, (500,), f"uint{width}").tolist() for key in jax.random.split(KEY))
    span = max(min(high, np.iinfo(dtype).max + 1) - low, 1)
    expected = np.array([low + ((u << width) + v) % span for u, v in zip(upper, lower, strict=True)], dtype)

    def static_and_traced(key, bounds):
        return hk.random.randint(key, 500, low, high, dtype), hk.random.randint(key, 500, *bounds, dtype)

    assert_identical(evaluate(static_and_traced, KEY, np.array([low, high], bounds_dtype)), [expected] * 2)


def test_64_bit_spans_up_to_2_to_the_32_equal_jax():
    with jax.enable_x64(True):
        expected = np.asarray(jax.random.randint(KEY, (301,), -1, 2**32 - 2, "int64"))
    assert_identical(evaluate(lambda key: hk.random.randint(key, 301, -1, 2**32 - 2, "i64"), KEY), [expected])


def test_an_unsigned_bound_of_zero_excludes_zero():
    (drawn,) = evaluate(lambda key, bound: hk.random.randint(key, 200, -2, bound), KEY, np.uint32(0))
    assert set(drawn) == {-2, -1}


def test_long_division_equals_pythons():
    rng = np.random.default_rng(0)
    edges = [1, 2, 3, 2**31, 2**32 - 1, 2**32, 2**32 + 1, 2**63 - 1, 2**63, 2**63 + 2**32 - 1, 2**64 - 2, 2**64 - 1]
    random = rng.integers(0, 2**64, (20_000, 3), np.uint64) >> rng.integers(0, 64, (20_000, 3), np.uint64) | 1
    cases = np.concatenate([random, np.array(list(itertools.product([0, *edges], [0, *edges], edges)), np.uint64)])
    (actual,) = evaluate(remainder, *cases.T)
    assert actual.tolist() == [((high << 64) + low) % divisor for high, low, divisor in cases.tolist()]


def test_a_float_bound_is_named():
    with pytest.raises(TypeError, match="maxval must be an integer"):
        hk.build(lambda key: hk.random.randint(key, 3, 0, 2.5), KEY)
