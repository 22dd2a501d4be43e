import math

import ml_dtypes
import numpy as np
import pytest

from hlo_kit.random.cdf import WIDEST_WEIGHT, block_weight, prefix_sums, scaled, search
from hlo_kit.random.sampling.distribution import Distribution
from hlo_kit.random.sampling.settings import settings_of
from hlo_kit.random.sampling.weights import BOUND_BITS, fixed_point, scale_of, weight, weight_bits, weight_bound
from hlo_kit.sorting.blocks import WIDEST_BLOCK
from tests.building import evaluate
from tests.random.sampling import oracles


def test_a_weight_is_accurate_is_within_its_bound_and_falls_at_every_step():
    """Cutoffs rely on the fall. One halving has every fraction, and the step into the next."""
    steps = np.arange(2**24 + 1, dtype=np.float32)
    weights, bounds = evaluate(lambda steps: (weight(steps, 44), weight_bound(steps)), steps)
    assert (bounds > weights >> (44 - BOUND_BITS)).all()
    assert weights[0] == 2**44
    assert (weights[1:] < weights[:-1]).all()
    np.testing.assert_allclose(weights[::61], 2 ** (44 - steps[::61].astype(np.float64) / 2**24), rtol=1e-7)


def test_the_scale_is_the_nearest_f32():
    temperatures = np.float32([1, 0.5, 2**-75, 2**100, *np.exp(np.random.default_rng(0).uniform(-50, 65, 5000))])
    expected = (2**24 / math.log(2) / temperatures.astype(np.float64)).astype(np.float32)
    np.testing.assert_array_equal(evaluate(scale_of, temperatures)[0], expected)


def test_a_total_always_fits_64_bits():
    assert weight_bits(2**20 - 1) == 44
    assert all(length << weight_bits(length) < 2**64 for length in (1, 2**20 - 1, 2**20, 2**20 + 1, 2**31 - 1))


def test_a_block_s_weight_is_exact_at_the_extremes():
    blocks = np.random.default_rng(0).integers(2**WIDEST_WEIGHT, size=(50, WIDEST_BLOCK), dtype=np.uint64)
    blocks[:3] = np.uint64([0, 2**WIDEST_WEIGHT - 1, 2**WIDEST_WEIGHT])[:, None]
    np.testing.assert_array_equal(evaluate(block_weight, blocks)[0], blocks.sum(1))


def test_fixed_point_is_exact_and_clamped():
    fractions = np.float32([0, -0.0, 1e-45, 1e-20, 1e-9, 0.3, 0.5, 1, 1.5, np.inf, -1, np.nan])
    expected = [int(min(float(f), 1) * 2**63) if f > 0 else 0 for f in fractions]
    assert evaluate(lambda x: fixed_point(x, 63), fractions)[0].tolist() == expected


def test_scaled_is_the_high_half_of_the_product():
    words = np.uint64(
        [0, 1, 2**32 - 1, 2**32, 2**64 - 1, *np.random.default_rng(0).integers(2**64, size=20, dtype="u8")]
    )
    (high,) = evaluate(lambda x: scaled(x[:, None], x), words)
    assert high.tolist() == [[a * b >> 64 for b in words.tolist()] for a in words.tolist()]


@pytest.mark.parametrize("length", [1, 32, 1057, 9001])
def test_search_inverts_prefix_sums(length):
    weights = np.random.default_rng(0).integers(3, size=(2, length), dtype=np.uint64)
    sums = np.cumsum(weights, 1)
    targets = np.repeat(np.arange(sums.max() + 2, dtype=np.uint64), 2)
    rows = np.arange(len(targets), dtype=np.int32) % 2
    (found,) = evaluate(lambda w, targets, rows: search(prefix_sums(w), targets, rows), weights, targets, rows)
    assert found.tolist() == [np.searchsorted(sums[row], t, "right") for row, t in zip(rows, targets, strict=True)]


def variations(logits, settings, **static):
    """Each row's total variation between the weights that tokens are drawn by and the float64 distribution."""

    def final_weights(logits, *values):
        chosen = settings_of(logits.shape[:1], logits.shape[1], **dict(zip(settings, values, strict=True)), **static)
        row = Distribution.of(logits, logits.shape[1], chosen).before_top_p(chosen).from_top_p_on(chosen)
        return row.weights(logits, row.positions)

    for row, weights in enumerate(evaluate(final_weights, logits, *settings.values())[0]):
        own = oracles.of_row(settings, row) | static
        (surely, exact), (possibly, _) = (oracles.kept(logits[row], **own, slack=s) for s in (-1e-6, 1e-6))
        if surely.any():
            exact = exact * (surely | (possibly & (weights > 0)))
            yield np.abs(weights / weights.sum() - exact / exact.sum()).sum() / 2


def test_total_variation_is_below_a_millionth_at_256_000_tokens():
    """Half of the mass on one token and half on all the others is where an error in the exponent costs most."""
    rng = np.random.default_rng(0)
    temperature = rng.uniform(0.3, 2, 20).astype(np.float32)
    logits = np.concatenate([oracles.awkward_rows(rng, 256_000), np.zeros((8, 256_000), np.float32)])
    logits[12:] = rng.uniform(-3, 3, (8, 1))
    logits[12:, 77] += temperature[12:] * np.log([256_000] * 6 + [2.0**31, 2.0**44])
    assert max(variations(logits, {"temperature": temperature})) <= 1e-6


@pytest.mark.parametrize("dtype", [np.float32, pytest.param(ml_dtypes.bfloat16, marks=pytest.mark.slow)])
def test_total_variation_is_below_a_millionth_after_filters(dtype):
    rng = np.random.default_rng(1)
    logits = np.concatenate([oracles.awkward_rows(rng, 3000, dtype) for _ in range(6)])
    settings = oracles.mixed_settings(rng, len(logits), 3000)
    settings["temperature"] += 0.125
    assert max(variations(logits, settings, min_p_first=dtype is np.float32)) <= 1e-6
