import itertools

import numpy as np
import pytest
from scipy import stats

import hlo_kit as hk
from hlo_kit.random import choices, weighted
from tests.building import KEY, assert_identical, evaluate
from tests.random.fit import LEVEL, for_many_seeds, p_value


def ordered_draws(weights, count):
    """The probability of each sequence of distinct items, drawn one at a time."""
    table = np.zeros((len(weights),) * count)
    for items in itertools.permutations(range(len(weights)), count):
        drawn = np.take(weights, items)
        table[items] = np.prod(drawn / (np.sum(weights) - np.cumsum(drawn) + drawn))
    return table


@pytest.mark.parametrize(("p", "count"), [(None, 3), (None, 5), ([0.1, 0.0, 3.0, 1.0, 0.4], 3)])
def test_sequences_without_replacement_have_their_exact_probabilities(p, count):
    drawn = for_many_seeds(lambda key: hk.random.choice(key, 5, (count,), False, p), 200_000)
    outcomes = np.ravel_multi_index(drawn.T, (5,) * count)
    assert p_value(outcomes, ordered_draws(p or [1.0] * 5, count)) > LEVEL


@pytest.mark.parametrize(("n", "count"), [(3000, 3000), (2**30, 500), (40, 30)])
def test_distinct_draws_equal_a_plain_fisher_yates_shuffle(n, count):
    def draw(key):
        return hk.random.choice(key, n, count, replace=False), choices._below(key, n - hk.ops.iota(count))

    drawn, offsets = evaluate(draw, KEY)
    slots = {}
    for step, offset in enumerate(offsets.tolist()):
        slots[step + offset], slots[step] = slots.get(step, step), slots.get(step + offset, step + offset)
    assert drawn.tolist() == [slots[step] for step in range(count)]


@pytest.mark.parametrize(
    ("p", "expected"),
    [
        (None, [1, 1, 1, 1, 1]),
        (np.float32([np.nan, 2, -1, 0, 6]), [0, 1, 0, 0, 3]),
        (np.float32([1, 2, 0, 3, 4]) * np.float32(1e-45), [1, 2, 0, 3, 4]),
        (np.float64([1e308, 1e308, 1e-300, 5e307, 0]), [2, 2, 0, 1, 0]),
        (np.int8([100, -3, 0, 27, 1]), [100, 0, 0, 27, 1]),
        (np.zeros(5, "bfloat16"), [1, 1, 1, 1, 1]),
    ],
)
def test_draws_with_replacement_follow_weights_given_at_run_time(p, expected):
    inputs = [] if p is None else [p]
    (drawn,) = evaluate(lambda key, p=None: hk.random.choice(key, 5, (200_000,), p=p), KEY, *inputs)
    assert p_value(drawn, expected) > LEVEL


def test_many_small_weights_beside_a_large_one_keep_their_share():
    p = np.full(300_001, 1e-6, np.float32)
    p[-1] = 0.7
    (drawn,) = evaluate(lambda key, p: hk.random.choice(key, p.size, (100_000,), p=p), KEY, p)
    assert p_value(drawn // 30_000, [0.03] * 10 + [0.7]) > LEVEL


def test_a_few_draws_are_the_first_of_many():
    p = np.random.default_rng(0).exponential(size=20_011).astype(np.float32) * (np.arange(20_011) % 100 > 60)
    counts = (600, 2000, 30_001)  # One for each method.
    few, more, most = evaluate(lambda key, p: [hk.random.choice(key, p.size, n, p=p) for n in counts], KEY, p)
    assert few.tolist() == more[:600].tolist()
    assert more.tolist() == most[:2000].tolist()


def test_the_only_possible_item_is_drawn_wherever_it_stands():
    draw = hk.compile(hk.build(lambda key, p: hk.random.choice(key, 10_001, 3, p=p), KEY, "10001xf32"))
    for item in (0, 31, 32, 9_968, 9_969, 9_983, 9_984, 10_000):
        assert draw(KEY, np.float32(np.arange(10_001) == item))[0].tolist() == [item] * 3


def test_items_of_weight_zero_come_last():
    p = np.float32([0, 1e-40, 0, 3e38, np.nan])
    (drawn,) = evaluate(lambda key, p: hk.random.choice(key, 5, (5,), False, p), KEY, p)
    assert (drawn[:2].tolist(), sorted(drawn[2:])) == ([3, 1], [0, 2, 4])


def test_the_integer_logarithm_is_close_to_numpys():
    n = 100_000
    fixed, words = evaluate(lambda key: (weighted._exponentials(key, n), hk.random.bits(key, n, "ui64")), KEY)
    zeros = np.array([64 - word.bit_length() for word in words.tolist()])
    d = (words << (zeros + 1).astype(np.uint64)) / 2.0**65
    np.testing.assert_allclose(fixed / 2.0**58, zeros * np.log(2) - np.log1p(-d), rtol=1e-8)
    assert stats.kstest(fixed / 2.0**58, "expon").pvalue > LEVEL


def test_a_tensor_is_drawn_from_along_an_axis():
    x = np.arange(12.0, dtype=np.float32).reshape(3, 4)
    rows, indices, none = evaluate(
        lambda key, x: [
            hk.random.choice(key, x, (2, 2), axis=1),
            hk.random.choice(key, 4, (2, 2)),
            hk.random.choice(key, 0, 0),
        ],
        KEY,
        x,
    )
    assert_identical([rows, none], [x[:, indices], np.int32([])])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((3, (4,), False), "4 draws, but a has only 3 items"),
        ((0, (1,)), "only 0 items"),
        ((3, (), True, [0.5, 0.5]), "p must have one real weight for each of the 3"),
        ((2, (), True, [-0.5, 1.5]), "p must be finite and not negative"),
        ((3, (2,), False, [0, 0, 1]), "p has 1 positive weights"),
    ],
)
def test_an_impossible_argument_is_named(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        hk.build(lambda key: hk.random.choice(key, *arguments), KEY)
