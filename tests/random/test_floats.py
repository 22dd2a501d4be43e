import itertools

import jax
import ml_dtypes
import numpy as np
import pytest
from scipy.special import ndtri

import hlo_kit as hk
from hlo_kit.random import floats
from tests.building import KEY, LAYOUTS, as_jax, assert_identical, evaluate

SHAPE = (101, 99)
TOLERANCES = {"float32": 1e-5, "float64": 1e-10}


def assert_close(actual, expected, tolerance):
    assert actual.dtype == expected.dtype
    actual, expected = np.float64(actual), np.asarray(expected).astype(np.float64)
    assert np.max(abs(actual - expected) / np.maximum(1, abs(expected))) <= tolerance


@pytest.mark.parametrize(("dtype", "layout"), list(itertools.product(TOLERANCES, LAYOUTS)))
def test_draws_match_jax(dtype, layout):
    def draw(random, key, p, **options):
        exact = [random.uniform(key, SHAPE, dtype, **options), random.bernoulli(key, p, SHAPE, **options)]
        rounded = [fn(key, SHAPE, dtype, **options) for fn in (random.normal, random.gumbel, random.exponential)]
        return [*exact, random.uniform(key, SHAPE, dtype, -3.0, p, **options), *rounded]

    p = np.linspace(0, 1, SHAPE[1]).astype(dtype)
    with as_jax(layout), jax.enable_x64(dtype == "float64"):
        expected = jax.device_get(jax.jit(lambda key, p: draw(jax.random, key, p))(KEY, p))
    actual = evaluate(lambda key, p: draw(hk.random, key, p, layout=layout), KEY, p)
    assert_identical(actual[:2], expected[:2])
    for ours, theirs in zip(actual[2:], expected[2:], strict=True):
        assert_close(ours, theirs, TOLERANCES[dtype])


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_precision_draws_are_jaxs_uniform_transformed_and_rounded_once(dtype):
    """JAX rounds each step to 16 bits, which costs its own `normal` several ULPs in the tails."""
    unit, limits = jax.random.uniform(KEY, SHAPE, dtype), ml_dtypes.finfo(dtype)
    draws = (hk.random.uniform, hk.random.normal, hk.random.gumbel, hk.random.exponential)
    actual = evaluate(lambda key: [draw(key, SHAPE, dtype) for draw in draws], KEY)
    assert_identical(actual[:1], [unit])
    u, eps = np.asarray(unit).astype(np.float64), float(limits.eps)
    truths = [ndtri(u + eps / 4), -np.log(-np.log(np.maximum(u, float(limits.tiny)))), -np.log1p(-u)]
    for ours, truth in zip(actual[1:], truths, strict=True):
        assert_close(ours, truth.astype(dtype), eps)


def test_every_f32_normal_is_the_true_quantile(monkeypatch):
    steps = np.arange(2**23, dtype=np.int32)
    monkeypatch.setattr(floats, "_step", lambda *_: hk.ops.iota(2**23))
    (actual,) = evaluate(lambda key: hk.random.normal(key, 2**23), KEY)
    assert_close(actual, ndtri((4.0 * steps + 1) / 2**25).astype(np.float32), 1e-6)


def test_the_extreme_draws_are_finite(monkeypatch):
    monkeypatch.setattr(floats, "_step", lambda *_: hk.ops.constant([0, 2**23 - 1]))
    gumbel, exponential = evaluate(lambda key: (hk.random.gumbel(key, 2), hk.random.exponential(key, 2)), KEY)
    assert_close(gumbel, np.float32(-np.log(-np.log([ml_dtypes.finfo("f4").tiny, 1 - 2.0**-23]))), 1e-6)
    assert_close(exponential, np.float32([0, 23 * np.log(2)]), 1e-6)


def test_bernoulli_takes_bad_probabilities_at_run_time():
    p = np.float32([np.nan, -np.nan, -1, -0.0, 0, 1, 2, np.inf])
    (drawn,) = evaluate(hk.random.bernoulli, KEY, p)
    assert drawn.tolist() == [False] * 5 + [True] * 3


@pytest.mark.parametrize(
    ("draw", "complaint"),
    [
        (lambda key: hk.random.bernoulli(key, 1.5), "p must be from 0 to 1"),
        (lambda key: hk.random.bernoulli(key, np.zeros(3, "f4"), (4,)), "p has the shape"),
        (lambda key: hk.random.uniform(key, 3, minval=2, maxval=1), "minval and maxval"),
        (lambda key: hk.random.normal(key, 3, "i32"), "dtype must be"),
        (lambda key: hk.random.normal(key, (-1,)), "shape must be at least 0"),
        (lambda key: hk.random.gumbel(key, layout="old"), "layout must be"),
    ],
)
def test_an_impossible_argument_is_named(draw, complaint):
    with pytest.raises(ValueError, match=complaint):
        hk.build(draw, KEY)
