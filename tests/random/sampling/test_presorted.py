import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import BuildError
from hlo_kit.random import sample_from_sorted
from tests.building import evaluate


def sorted_rows(rng, rows, length):
    probs = np.exp(np.round(rng.standard_normal((rows, length)) * 8) / 4)
    probs = -np.sort(-probs / probs.sum(1, keepdims=True)).astype(np.float32)
    return probs, np.stack([rng.permutation(length) for _ in range(rows)]).astype(np.int32)


def acceptable(probs, indices, top_p, top_k, uniform):
    """The float64 answers with each threshold moved a millionth either way."""
    sums = np.cumsum(probs, dtype=np.float64)[: top_k if top_k > 0 else None]
    found = set()
    for slack in (-1e-6, 1e-6):
        kept = sums[: 1 + (sums[:-1] < top_p + slack).sum()] if top_p < 1 else sums
        low, high = np.searchsorted(kept[:-1], kept[-1] * (uniform + np.array([-1e-6, 1e-6])), "right")
        found |= set(indices[low : high + 1])
    return found


@pytest.mark.parametrize(
    ("length", "draws", "target"), [(1, 20, "cpu"), (41, 60, "cuda"), (41, 20, "cuda"), (256_000, 20, "cpu")]
)
def test_each_draw_reads_its_own_row_and_that_rows_parameters(length, draws, target):
    rng = np.random.default_rng(length)
    probs, indices = sorted_rows(rng, 5, length)
    top_p, top_k = np.float32([[0.9], [1], [0], [0.5], [0.95]]), np.int32([[0], [-1], [9], [length], [3]])
    rows, uniform = rng.integers(-1, 7, (draws, 1), np.int32), rng.random((draws, 1), np.float32)
    uniform[:2, 0] = 0, 1
    inputs = (probs, indices, top_p, top_k, uniform, rows)
    (tokens,) = evaluate(sample_from_sorted, *inputs, target=target)
    assert (tokens.shape, tokens.dtype) == ((draws, 1), np.int32)
    for token, row, u in zip(tokens.flat, rows.flat, uniform.flat, strict=True):
        assert token in (
            acceptable(probs[row], indices[row], top_p[row, 0], top_k[row, 0], u) if 0 <= row < 5 else {-1}
        )


@pytest.mark.hlo_devices("cpu", "interpreter", "iree", "cuda")
def test_top_p_is_measured_on_the_original_mass_and_bad_rows_give_minus_one(hlo_run):
    """Renormalised after top-k, the first token alone would reach p."""
    probs = np.float32([[0.4, 0.3, 0.2, 0.1]] * 4 + [[np.nan] * 4, [0] * 4, [1, 0, 0, 0]])
    inputs = (probs, np.tile(np.int32([7, 5, 3, 1]), (7, 1)), np.float32([0.57, 0.58, 9, np.nan, 0.5, 0.5, 1]))
    module = hk.build(lambda probs, indices, uniform: sample_from_sorted(probs, indices, 0.5, 2, uniform), *inputs)
    assert hlo_run(module, *inputs)[0].tolist() == [7, 5, 5, 7, -1, -1, 7]


def test_evenly_spaced_numbers_give_each_token_its_share():
    probs, indices = sorted_rows(np.random.default_rng(0), 1, 30)
    count = 2**21

    def draws(probs, indices):
        uniform = hk.ops.iota(count).astype("f32") / count
        return sample_from_sorted(probs, indices, None, None, uniform, hk.ops.full(count, 0))

    shares = np.bincount(evaluate(draws, probs, indices)[0], minlength=30)[indices[0]] / count
    np.testing.assert_allclose(shares, probs[0] / probs[0].sum(dtype=np.float64), rtol=0, atol=1 / count)


@pytest.mark.parametrize(
    ("name", "types", "top_p"),
    [
        ("sorted_probs", ("2x4xi32", "2x4xi32", "2xf32"), 0.5),
        ("sorted_indices", ("2x4xf32", "2x3xi32", "2xf32"), 0.5),
        ("uniform_samples", ("2x4xf32", "2x4xi32", "3xf32"), 0.5),
        ("top_p", ("2x4xf32", "2x4xi32", "2xf32"), 1.5),
    ],
)
def test_a_mistake_names_its_argument(name, types, top_p):
    with pytest.raises(BuildError, match=f"{name} must"):
        hk.build(lambda probs, indices, uniform: sample_from_sorted(probs, indices, top_p, None, uniform), *types)
