import jax
import numpy as np
import pytest

import hlo_kit as hk
from tests.building import KEY, LAYOUTS, TARGETS, as_jax, assert_identical, evaluate


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("n", [0, 1, 7, 1625, 1626, 200_001, pytest.param(2_700_000, marks=pytest.mark.slow)])
def test_permutation_equals_jax(n, layout):
    with as_jax(layout):
        expected = jax.jit(lambda key: jax.random.permutation(key, n))(KEY)
    for target in TARGETS:
        assert_identical(
            evaluate(lambda key: hk.random.permutation(key, n, layout=layout), KEY, target=target), [expected]
        )


@pytest.mark.parametrize(("axis", "independent"), [(0, False), (1, False), (0, True), (1, True), (-1, True)])
def test_shuffle_along_an_axis_equals_jax(axis, independent):
    x = np.random.default_rng(0).normal(size=(9, 40, 5)).astype(np.float32)
    expected = jax.jit(lambda key, x: jax.random.permutation(key, x, axis, independent))(KEY, x)
    for target in TARGETS:
        assert_identical(
            evaluate(lambda k, x: hk.random.shuffle(k, x, axis, independent), KEY, x, target=target), [expected]
        )


def test_the_legacy_shuffle_of_a_million_begins_as_published():
    """The five values are in elixir-nx/nx#1551."""
    cards = np.arange(1_000_000, dtype=np.int32)
    (deck,) = evaluate(lambda key, x: hk.random.shuffle(key, x, layout="legacy"), hk.random.key(1), cards)
    assert deck[:5].tolist() == [414792, 7856, 167052, 997910, 477384]


@pytest.mark.parametrize("method", ["sort", "bijection"])
@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (1, 1)])
def test_tensors_with_nothing_to_shuffle_come_back(shape, method):
    x = np.ones(shape, np.float32)
    assert_identical(
        evaluate(lambda k, x: [hk.random.shuffle(k, x, 0, flag, method) for flag in (False, True)], KEY, x), [x, x]
    )


@pytest.mark.parametrize(
    ("draw", "complaint"),
    [
        (lambda key: hk.random.permutation(key, -1), "n must be at least 0"),
        (lambda key: hk.random.permutation(key, 5, method="fast"), "method must be"),
        (lambda key: hk.random.shuffle(key, key, axis=1), "axis 1 is out of range"),
    ],
)
def test_an_impossible_argument_is_named(draw, complaint):
    with pytest.raises(ValueError, match=complaint):
        hk.build(draw, KEY)
