import math

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.random.bijection import bijection
from tests.building import KEY, evaluate
from tests.random.fit import LEVEL, for_many_seeds, p_value


def permutation(n, rounds=None):
    return lambda key: bijection(key, (n,), 0, "partitionable", rounds)


def inversion_counts(permutations):
    """For each position, how many later items are smaller: the Lehmer code."""
    return np.stack([(permutations[:, [at]] > permutations[:, at:]).sum(1) for at in range(permutations.shape[1])], 1)


def fit_of_whole_permutations(permutations):
    n = permutations.shape[1]
    return p_value(np.ravel_multi_index(inversion_counts(permutations).T, range(n, 0, -1)), np.ones(math.factorial(n)))


def fit_of_neighbours(order, distances):
    """How far apart items land that started `distance` apart: coarsely, and in the low bits."""
    n, fits = order.shape[-1], []
    for distance in distances:
        gaps = (order[..., distance:] - order[..., :-distance]) % n
        for bins in (lambda gap: gap * 256 // n, lambda gap: gap % 256):
            fits.append(p_value(bins(gaps.astype(np.int64)), np.bincount(bins(np.arange(1, n)))))
    return min(fits) * len(fits)


@pytest.mark.parametrize("sizes", [range(20), pytest.param(range(20, 301), marks=pytest.mark.slow)])
def test_every_small_size_gives_a_permutation(sizes):
    for start in range(0, len(sizes), 20):
        some = sizes[start : start + 20]
        orders = evaluate(lambda key, some=some: [hk.random.permutation(key, n, method="bijection") for n in some], KEY)
        assert [sorted(order) for order in orders] == [list(range(n)) for n in some]


@pytest.mark.parametrize("n", [65_537, 1_000_003, 2**20 + 1, 4_194_301])
def test_large_sizes_give_a_permutation_with_no_sort(n):
    module = hk.build(lambda key: hk.random.permutation(key, n, method="bijection"), KEY)
    assert "sort" not in module.text()
    assert (np.bincount(hk.run(module, KEY)[0], minlength=n) == 1).all()


@pytest.mark.parametrize("n", [2, 3, 4, 5, 7])
def test_whole_permutations_are_uniform(n):
    assert fit_of_whole_permutations(for_many_seeds(permutation(n), 150_000)) > LEVEL


def test_the_lines_of_one_tensor_are_shuffled_independently():
    (lines,) = evaluate(lambda key: hk.random.shuffle(key, hk.ops.iota((3, 200_000)), 0, True, "bijection"), KEY)
    codes = inversion_counts(lines.T) @ [2, 1, 0]
    assert p_value(codes[::2] * 6 + codes[1::2], np.ones(36)) > LEVEL


@pytest.mark.parametrize("n", [9, 16, 64])
def test_odd_and_even_permutations_are_as_likely(n):
    assert p_value(inversion_counts(for_many_seeds(permutation(n), 10_000)).sum(1) % 2, [1, 1]) > LEVEL


@pytest.mark.parametrize("n", [1000, 1_000_003])
def test_positions_and_neighbours_are_uniform(n):
    orders = for_many_seeds(permutation(n), 2_000_000 // n)
    start, end = (places.astype(np.int64) * 32 // n for places in (np.arange(n), orders))
    sizes = np.bincount(start)
    assert p_value(start * 32 + end, np.outer(sizes, sizes)) > LEVEL
    assert fit_of_neighbours(orders, [1, 2, 16, 32, 512]) > LEVEL


def test_these_tests_reject_fewer_rounds():
    assert fit_of_whole_permutations(for_many_seeds(permutation(5, rounds=4), 150_000)) < LEVEL
    assert fit_of_neighbours(for_many_seeds(permutation(1000, rounds=2), 2000), [1]) < LEVEL
    assert fit_of_neighbours(for_many_seeds(permutation(1_000_003, rounds=1), 1), [1]) < LEVEL
