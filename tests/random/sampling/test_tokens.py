from functools import partial

import jax
import jax.extend.random
import ml_dtypes
import numpy as np
import pytest
from scipy import stats

import hlo_kit as hk
from hlo_kit.errors import BuildError
from hlo_kit.random import categorical, filter_logits, sample
from tests.building import KEY, TARGETS, assert_identical, evaluate
from tests.random.sampling import oracles
from tests.random.sampling.oracles import NEAR, awkward_rows, mixed_settings, of_row

BF16 = ml_dtypes.bfloat16
LEVEL = 1e-4  # Of each chi-squared test. The seeds are fixed, so a pass is repeatable.
slow = pytest.mark.slow


def keys_for(rows):
    return hk.random.key(np.arange(rows, dtype=np.uint64) * 7919 + 2**40)


def traced(fn, settings, **static):
    """`fn`, with the values of `settings` as its last inputs."""

    def call(*inputs):
        split = len(inputs) - len(settings)
        return fn(*inputs[:split], **dict(zip(settings, inputs[split:], strict=True)), **static)

    return call


def expected_tokens(key, logits, settings):
    streams = [(key, row) for row in range(len(logits))] if key.ndim == 1 else [(own, 0) for own in key]
    return [oracles.token(*stream, logits[row], **of_row(settings, row)) for row, stream in enumerate(streams)]


def check_row(logits, settings, token, logprob, filtered):
    (surely, weights), (possibly, _) = (oracles.kept(logits, **settings, slack=slack) for slack in (-NEAR, NEAR))
    keep = filtered > -np.inf
    assert not (surely & ~keep).any()
    assert not (keep & ~possibly).any()
    assert np.isneginf(filtered[~keep]).all()
    tempered = logits[keep].astype(np.float64) / (float(settings.get("temperature", 1)) or 1)
    precision = ml_dtypes.finfo(logits.dtype)
    np.testing.assert_allclose(
        filtered[keep].astype(np.float64), tempered, 2 * float(precision.eps), float(precision.tiny)
    )
    if not keep.any():
        assert (token, logprob) == (-1, -np.inf)
    else:
        assert keep[token]
        assert logprob == pytest.approx(np.log(weights[token] / weights[keep].sum()), rel=1e-5, abs=1e-5)


def everything(key, logits, **settings):
    return *sample(key, logits, **settings, return_logprobs=True), filter_logits(logits, **settings)


def check_everything(results, key, logits, settings):
    assert [result.dtype for result in results] == [np.int32, np.float32, logits.dtype]
    assert results[0].tolist() == expected_tokens(key, logits, settings)
    for row, own in enumerate(zip(*results, strict=True)):
        check_row(logits[row], of_row(settings, row), *own)


@pytest.mark.parametrize(
    ("length", "dtype", "min_p_first", "target"),
    [
        (1, np.float32, False, "cpu"),
        (7, np.float16, True, "cpu"),
        (129, np.float32, False, "cuda"),
        pytest.param(1031, BF16, True, "cpu", marks=slow),
    ],
)
def test_parameters_and_keys_for_each_row(length, dtype, min_p_first, target):
    rng = np.random.default_rng(length)
    logits = np.concatenate([awkward_rows(rng, length, dtype) for _ in range(10)])
    keys, settings = keys_for(len(logits)), mixed_settings(rng, len(logits), length)
    fn = traced(everything, settings, min_p_first=min_p_first)
    results = evaluate(fn, keys, logits, *settings.values(), target=target)
    check_everything(results, keys, logits, settings | {"min_p_first": min_p_first})


@pytest.mark.parametrize(
    ("length", "settings"),
    [
        (33, {}),
        (300, {"temperature": 0}),
        (20, {"top_k": 3, "min_p": 0.2}),
        (6000, {"temperature": 0.7, "top_k": 50, "top_p": 0.9}),
        (700, {"top_k": 200, "top_p": 0.3, "min_p": 0.01}),
        (25_003, {"temperature": 1.3, "top_p": 0.6}),
        pytest.param(256_000, {"top_p": 0.9}, marks=slow),
    ],
)
def test_numbers_as_parameters_and_one_key(length, settings):
    logits = awkward_rows(np.random.default_rng(length), length)
    check_everything(evaluate(lambda *both: everything(*both, **settings), KEY, logits), KEY, logits, settings)


@pytest.mark.parametrize(("rows", "length"), [(1024, 1), (4099, 7)])
def test_many_short_rows_draw_what_the_cuda_form_draws(rows, length):
    rng = np.random.default_rng(rows)
    logits, keys = rng.permuted(np.tile(awkward_rows(rng, length), (342, 1))[:rows], axis=1), keys_for(rows)
    settings = {name: mixed_settings(rng, rows, length)[name] for name in ("temperature", "min_p")}
    fn = traced(sample, settings, return_logprobs=True)
    across, along = (evaluate(fn, keys, logits, *settings.values(), target=target) for target in TARGETS)
    assert across[0].tolist() == along[0].tolist()
    assert across[0][:60].tolist() == expected_tokens(keys[:60], logits[:60], settings)
    np.testing.assert_allclose(across[1], along[1], atol=1e-6)


@slow
def test_both_targets_agree_on_long_rows_with_parameters_for_each():
    rng = np.random.default_rng(3)
    logits = np.concatenate([awkward_rows(rng, 12_001) for _ in range(4)])
    keys, settings = keys_for(len(logits)), mixed_settings(rng, len(logits), 12_001)
    for target in TARGETS:
        (tokens,) = evaluate(traced(sample, settings), keys, logits, *settings.values(), target=target)
        assert tokens.tolist() == expected_tokens(keys, logits, settings)


def test_tokens_on_the_edge_of_the_nucleus_are_judged_exactly():
    """The rough bound must never accept what the exact sum rejects. Each p here is next to the first draw's own."""
    rng = np.random.default_rng(4)
    logits, keys = (rng.standard_normal((300, 1000)) * 4).astype(np.float32), keys_for(300)
    first = expected_tokens(keys, logits, {})
    ahead = [oracles.probabilities(row)[row > row[token]].sum() for row, token in zip(logits, first, strict=True)]
    top_p = np.float32(ahead * (1 + rng.choice([-1e-3, -1e-5, -1e-6, 1e-6, 1e-2], 300))).clip(0, 1)
    (tokens,) = evaluate(lambda keys, logits, p: sample(keys, logits, top_p=p), keys, logits, top_p)
    assert tokens.tolist() == expected_tokens(keys, logits, {"top_p": top_p})


def test_a_seed_keeps_its_draws():
    logits = (np.arange(4000, dtype=np.float32).reshape(4, 1000) * 37 % 101) / 16

    def draws(key, logits):
        return (
            categorical(key, logits),
            sample(key, logits, temperature=0.7, top_k=50, top_p=0.9),
            sample(key, logits, top_p=0.2, sample_indices=[0, 1, 1, 3]),
        )

    assert [tokens.tolist() for tokens in evaluate(draws, hk.random.key(2024), logits)] == [
        [464, 744, 448, 19],
        [868, 130, 787, 60],
        [464, 272, 545, 19],
    ]


@pytest.mark.parametrize(
    ("length", "settings", "repeated"),
    [
        (12, {}, False),
        (200, {"temperature": 2.0, "top_p": 0.4}, False),
        (200, {"top_k": 20, "top_p": 0.95, "min_p": 0.02}, False),
        pytest.param(256_000, {"temperature": 0.8, "top_k": 3000}, True, marks=slow),
    ],
)
def test_frequencies_pass_a_chi_squared_test(length, settings, repeated):
    count = 40_000
    logits = np.round(np.random.default_rng(5).standard_normal(length) * 8).astype(np.float32) / 4
    logits[[2, 3]] = np.nan, -np.inf

    def draws(key, logits):
        if repeated:
            return sample(key, logits[None], **settings, sample_indices=hk.ops.full(count, 0))
        return sample(key, hk.ops.broadcast_to(logits, (count, length)), **settings)

    seen = np.bincount(evaluate(draws, KEY, logits)[0], minlength=length)
    assert not seen[oracles.probabilities(logits, **settings) == 0].any()
    assert chi_squared(seen, oracles.probabilities(logits, **settings)) > LEVEL
    warmer = settings | {"temperature": settings.get("temperature", 1) * 1.15}
    assert chi_squared(seen, oracles.probabilities(logits, **warmer)) < LEVEL


def chi_squared(seen, probabilities):
    """The p-value, with tokens pooled from the likeliest down so that each bin expects enough draws."""
    order = np.argsort(-probabilities, kind="stable")[: np.count_nonzero(probabilities)]
    count = seen[order].sum()
    expected = probabilities[order] * count
    bins = np.unique(np.minimum(np.cumsum(expected) - expected, count - 200) // 200, return_inverse=True)[1]
    return stats.chisquare(np.bincount(bins, seen[order]), np.bincount(bins, expected)).pvalue


@pytest.mark.parametrize(
    ("settings", "own_keys", "times"), [({"top_p": 0.5, "temperature": 1.5}, True, 1), ({"top_k": 9}, False, 5)]
)
def test_sample_indices_name_rows_and_never_reach_another(settings, own_keys, times):
    logits, key = awkward_rows(np.random.default_rng(6), 150), keys_for(12) if own_keys else KEY
    indices = np.int64([[3, -1, 0, 3, 12, 9], [2**32, 0, 11, 3, -(2**40), 7]] * times)
    tokens, logprobs = evaluate(
        lambda key, x, rows: sample(key, x, **settings, sample_indices=rows, return_logprobs=True), key, logits, indices
    )
    assert tokens.shape == logprobs.shape == indices.shape
    for place, (row, token, logprob) in enumerate(zip(indices.flat, tokens.flat, logprobs.flat, strict=True)):
        if row in (0, 3, 7, 11):
            stream, repeat = (key[row], 0) if own_keys else (key, row), int((indices.flat[:place] == row).sum())
            assert token == oracles.token(*stream, logits[row], **settings, repeat=repeat)
            assert logprob == pytest.approx(np.log(oracles.probabilities(logits[row], **settings)[token]), abs=1e-5)
        else:
            assert (token, logprob) == (-1, -np.inf)


def test_bad_values_at_run_time_have_a_meaning():
    rows = [
        ((np.nan, 0, 1, 0), (0, 0, 1, 0)),
        ((-1, 0, 1, 0), (0, 0, 1, 0)),
        ((1e-42, 0, 1, 0), (2.0**-75, 0, 1, 0)),
        ((np.inf, 0, 1, 0), (2.0**100, 0, 1, 0)),
        ((1, -7, 2, -1), (1, 0, 1, 0)),
        ((1, 2**40 + 1, np.nan, np.nan), (1, 0, 1, 0)),
        ((1, 0, -0.5, 0), (1, 0, 0, 0)),
        ((1, 0, 1, 7), (1, 0, 1, 1)),
    ] * 5
    names = {"temperature": np.float32, "top_k": np.int64, "top_p": np.float64, "min_p": np.float32}
    given, meant = (
        {name: dtype(column) for (name, dtype), column in zip(names.items(), zip(*side, strict=True), strict=True)}
        for side in zip(*rows, strict=True)
    )
    logits = np.round(np.random.default_rng(7).standard_normal((len(rows), 30))).astype(np.float32)
    (tokens,) = evaluate(traced(sample, given), KEY, logits, *given.values())
    assert tokens.tolist() == expected_tokens(KEY, logits, meant)


def test_a_threshold_that_is_met_exactly_is_met():
    filtered = evaluate(lambda x: [filter_logits(x, top_p=p) for p in (0, 0.3, 0.5, 0.9)], np.zeros(10, np.float32))
    assert [np.flatnonzero(row == 0).tolist() for row in filtered] == [list(range(n)) for n in (1, 3, 5, 9)]


def test_a_cold_temperature_leaves_finite_logits_finite():
    (filtered,) = evaluate(lambda x: filter_logits(x, temperature=1e-3), np.float16([-100, 100, -np.inf]))
    assert filtered.tolist() == [-65504, 65504, -np.inf]


def test_a_total_of_over_a_million_best_tokens_does_not_overflow():
    length = 2**20 + 1
    tokens, logprobs = evaluate(lambda key: sample(key, hk.ops.full((2, length), 0.0), return_logprobs=True), KEY)
    words = [jax.extend.random.threefry_2x32(KEY, np.uint32([lane, 0])).tolist() for lane in range(2)]
    assert tokens.tolist() == [(high << 32 | low) * length >> 64 for high, low in words]
    np.testing.assert_allclose(logprobs, -np.log(length), rtol=1e-6)


def test_any_rank_and_any_axis():
    logits, keys = awkward_rows(np.random.default_rng(8), 9), keys_for(12)
    heat = np.float32([0.5, 1, 0, 2])

    def draws(keys, logits):
        keys, logits = keys.reshape(3, 4, 2), logits.reshape(3, 4, 9)
        return (
            sample(keys, logits, temperature=heat),
            categorical(keys, hk.ops.moveaxis(logits, 2, 0), axis=0),
            categorical(keys[0, 1], logits[0, 1]),
            *sample(KEY, logits[:0], top_p=0.5, return_logprobs=True),
            sample(KEY, logits[:0], sample_indices=[0]),
        )

    plain, heated = (np.int32(expected_tokens(keys, logits, s)) for s in ({}, {"temperature": np.tile(heat, 3)}))
    nothing = [np.zeros((0, 4), np.int32), np.zeros((0, 4), np.float32), np.int32([-1])]
    assert_identical(evaluate(draws, keys, logits), [heated.reshape(3, 4), plain.reshape(3, 4), plain[1], *nothing])


def check_device(hlo_run, length, dtype, target):
    rng = np.random.default_rng(9)
    logits, keys, settings = awkward_rows(rng, length, dtype), keys_for(12), mixed_settings(rng, 12, length)
    inputs = (keys, logits, *settings.values())
    check_everything(
        hlo_run(hk.build(traced(everything, settings), *inputs, target=target), *inputs), keys, logits, settings
    )


@pytest.mark.hlo_devices("interpreter", "cuda")
def test_other_devices_give_the_same_tokens_from_short_rows(hlo_run):
    check_device(hlo_run, 9, BF16, "cuda")


@slow
@pytest.mark.hlo_devices("interpreter", "iree", "cuda")
def test_other_devices_give_the_same_tokens_from_longer_rows(hlo_run):
    check_device(hlo_run, 140, np.float32, "cpu")


@slow
@pytest.mark.hlo_devices("interpreter", "iree", "cuda")
def test_other_devices_give_the_same_repeated_draws(hlo_run):
    logits, keys, rows = awkward_rows(np.random.default_rng(10), 9), keys_for(12), np.int32([1, 12, 1])
    module = hk.build(lambda keys, logits, rows: sample(keys, logits, sample_indices=rows), keys, logits, rows)
    first, second = (oracles.token(keys[1], 0, logits[1], repeat=repeat) for repeat in (0, 1))
    assert hlo_run(module, keys, logits, rows)[0].tolist() == [first, -1, second]


@slow
@pytest.mark.hlo_devices("iree", "cuda")
def test_other_devices_give_the_same_tokens_when_few_rows_are_retried(hlo_run):
    logits, keys = awkward_rows(np.random.default_rng(11), 22_001), keys_for(12)
    (tokens,) = hlo_run(hk.build(lambda keys, logits: sample(keys, logits, top_p=0.3), keys, logits), keys, logits)
    assert tokens.tolist() == expected_tokens(keys, logits, {"top_p": 0.3})


def test_categorical_with_a_shape_draws_independently_from_each_row():
    probabilities = np.float32([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]])
    (tokens,) = evaluate(lambda key, x: categorical(key, x, 0, (3000, 2)), KEY, np.log(probabilities).T)
    pairs = np.bincount(tokens[:, 0] * 3 + tokens[:, 1], minlength=9)
    expected = np.outer(*probabilities.astype(np.float64)).ravel()
    assert stats.chisquare(pairs, expected * 3000 / expected.sum()).pvalue > LEVEL


@pytest.mark.parametrize(("batch", "shape"), [((), (5,)), ((3,), (4, 3)), ((3, 1), (2, 3, 4)), ((3,), (0, 3))])
def test_categorical_with_a_shape_draws_as_sample_indices_do(batch, shape):
    logits = np.random.default_rng(14).standard_normal((*batch, 50), np.float32)
    rows = np.broadcast_to(np.arange(logits.size // 50).reshape(batch), shape)
    by_shape, by_indices = evaluate(
        lambda key, x: (categorical(key, x, shape=shape), sample(key, x, sample_indices=rows)), KEY, logits
    )
    assert_identical([by_shape], [by_indices])


def test_thousands_of_draws_are_those_of_the_cuda_form():
    rng = np.random.default_rng(15)
    logits, rows = awkward_rows(rng, 40), rng.integers(-1, 13, 4099)
    draws = partial(sample, sample_indices=rows, return_logprobs=True)
    lengthened, plain = (evaluate(draws, KEY, logits, target=target) for target in TARGETS)
    assert lengthened[0].tolist() == plain[0].tolist()
    np.testing.assert_allclose(lengthened[1], plain[1], atol=1e-6)


def test_a_token_is_the_same_under_jit_and_vmap():
    logits, keys = awkward_rows(np.random.default_rng(12), 200), keys_for(12)
    top_p = np.linspace(0.1, 1, 12, dtype=np.float32)
    one_row = hk.to_jax(lambda key, logits, p: sample(key, logits, top_p=p))
    tokens = jax.jit(jax.vmap(one_row))(keys, logits, top_p)
    assert tokens.tolist() == expected_tokens(keys, logits, {"top_p": top_p})


@pytest.mark.parametrize("target", TARGETS)
def test_the_linter_finds_nothing(target):
    settings = mixed_settings(np.random.default_rng(13), 8, 50_257)

    def every_way(keys, logits, **settings):
        rows = settings["top_k"]
        return everything(keys, logits, **settings), sample(keys, logits, top_k=50, top_p=0.9, sample_indices=rows)

    module = hk.build(traced(every_way, settings), keys_for(8), "8x50257xf32", *settings.values(), target=target)
    assert hk.lint(module) == []


@pytest.mark.parametrize(
    "settings",
    [
        *({"temperature": bad} for bad in (-0.1, np.nan, np.inf, "hot", [1, -1], [1, 1, 1], True)),
        *({"top_k": bad} for bad in (-2, 1.5, True, [3, -4])),
        *({name: bad} for name in ("top_p", "min_p") for bad in (-0.1, 1.01, np.nan, 1j)),
        *({name: "yes"} for name in ("min_p_first", "return_logprobs")),
        {"sample_indices": [0.5]},
    ],
    ids=str,
)
def test_an_impossible_argument_names_itself(settings):
    with pytest.raises(BuildError, match=f"{next(iter(settings))} (must|has)"):
        hk.build(lambda key, logits: sample(key, logits, **settings), KEY, "2x5xf32")


@pytest.mark.parametrize(
    ("name", "types"),
    [
        *(("key", (bad, "2x5xf32", "i32")) for bad in ("2xi32", "ui64", "3xui32", "3x2xui32")),
        *(("logits", (KEY, bad, "i32")) for bad in ("2x5xi32", "2x5xf64", "2x0xf32", "f32")),
        *(("top_k", (KEY, "2x5xf32", bad)) for bad in ("f32", "i1", "5xi32")),
    ],
)
def test_a_wrong_type_names_its_argument(name, types):
    with pytest.raises(BuildError, match=f"{name} (must|has)"):
        hk.build(lambda key, logits, k: sample(key, logits, top_k=k), *types)
