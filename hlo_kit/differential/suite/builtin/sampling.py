"""Token sampling: the filters' kept sets, and the very token that a key draws."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

import hlo_kit.random as builders
from hlo_kit.builder import Value, ops
from hlo_kit.builder.trace import Target
from hlo_kit.differential.suite.builtin import streams
from hlo_kit.differential.suite.builtin.problems import TARGETS, Problem, Recipe, spell
from hlo_kit.differential.suite.builtin.values import positions, random_key
from hlo_kit.ir import DType
from hlo_kit.runtime import Array

_FILTERS: dict[str, Mapping[str, Any]] = {
    "plain": {},
    "greedy": {"temperature": 0.0},
    "top-k": {"temperature": 0.5, "top_k": 5},
    "min-p": {"min_p": 0.1},
}
# Rows of up to 128 tokens are filtered by comparing every pair, and longer ones by search.
_SHAPES = ((0, 7), (3, 1), (9, 128), (9, 129), (4, 128_256))


def recipes() -> Iterator[Recipe]:
    for target in TARGETS:
        tuned = f"tuned-{target}"
        for name, filters in _FILTERS.items():
            for shape in _SHAPES:
                yield Recipe("sample", "f32", f"{name}-{spell(shape)}-{tuned}", _tokens, shape, filters, target)
        for dtype in ("bf16", "f16", "f32"):
            for length in (33, 1001):
                yield Recipe("sample", dtype, f"top-k-5x{length}-{tuned}", _tokens, (5, length), {"top_k": 9}, target)
                yield Recipe("sample", dtype, f"top-p-5x{length}-{tuned}", _nucleus, (5, length), target)
                yield Recipe("sample", dtype, f"specials-{length}-{tuned}", _specials, length, target)
            yield Recipe("sample", dtype, f"more-draws-than-rows-{tuned}", more_draws_than_rows, target)
        yield Recipe("sample", "f32", f"top-p-4x128256-{tuned}", _nucleus, (4, 128_256), target)
        for rows, draws in ((1, 9), (3, 0), (3, 50)):
            yield Recipe("sample", "f32", f"from-sorted-{draws}-of-{rows}-{tuned}", from_sorted, rows, draws, target)


def _logits(random: Generator, dtype: DType, shape: tuple[int, ...]) -> Array:
    return (random.normal(size=shape) * 4).astype(dtype)


def _weights(logits: Array, temperature: float = 1, top_k: int = 0, top_p: float = 1, min_p: float = 0) -> Array:
    wide = logits.astype(np.float64)
    order = np.argsort(-wide, kind="stable")
    ranked = np.exp((np.take_along_axis(wide, order, 1) - wide.max(1, keepdims=True)) / (temperature or 1))
    ranked[:, (top_k or wide.shape[1]) if temperature else 1 :] = 0
    ranked[ranked.cumsum(1) - ranked >= top_p * ranked.sum(1, keepdims=True)] = 0
    ranked[ranked < min_p] = 0
    return np.take_along_axis(ranked, np.argsort(order), 1)


def _tokens(
    random: Generator, dtype: DType, shape: tuple[int, int], filters: Mapping[str, Any], target: Target
) -> Problem:
    """A row's token is where its 64 random bits, as a fraction of the total, fall in the running sum of its weights.

    That sum runs in the order of the tokens, or after a small top-k from the best token down.
    """
    key, logits = random_key(random), _logits(random, dtype, shape)
    high, low = streams.blocks(key, np.arange(shape[0]), 0)
    is_best_first = 0 < filters.get("top_k", 0) < shape[1]
    order = np.argsort(-logits.astype(np.float64), kind="stable") if is_best_first else positions(shape)
    running = np.take_along_axis(_weights(logits, **filters), order, 1).cumsum(1)
    places = (running <= ((high + low / 2**32) / 2**32)[:, None] * running[:, -1:]).sum(1)
    tokens = order[np.arange(shape[0]), places].astype(np.int32)
    return Problem(lambda k, x: builders.sample(k, x, **filters), [key, logits], [tokens], target)


def _nucleus(random: Generator, dtype: DType, shape: tuple[int, int], target: Target) -> Problem:
    logits = _logits(random, dtype, shape)
    kept = _weights(logits, top_p=0.6) > 0

    def filter_and_draw(key: Value, x: Value, allowed: Value) -> tuple[Value, Value]:
        tokens = builders.sample(key, x, top_p=0.6)
        is_allowed = (tokens >= 0) & ops.take_along_axis(allowed, tokens[:, None])[:, 0]
        return builders.filter_logits(x, top_p=0.6), is_allowed

    expected = [np.where(kept, logits, dtype.type(-np.inf)), np.ones(shape[0], bool)]
    return Problem(filter_and_draw, [random_key(random), logits, kept], expected, target)


def _specials(random: Generator, dtype: DType, length: int, target: Target) -> Problem:
    """NaN counts as -inf, +inf takes all the mass, and a row with no possible token gives -1."""
    logits = np.repeat([[np.nan], [-np.inf], [np.nan], [-np.inf], [60_000]], length, 1).astype(dtype)
    logits[2, 7], logits[3, -1], logits[4, 5] = -3, -60_000, np.inf
    expected = np.array([-1, -1, 7, length - 1, 5], np.int32)
    return Problem(builders.sample, [random_key(random), logits], [expected], target)


def more_draws_than_rows(random: Generator, dtype: DType, target: Target) -> Problem:
    """Each row has one possible token, so a draw that reads the wrong row shows."""
    only = np.array([5, 2, 7], np.int32)
    logits = np.where(np.arange(8) == only[:, None], 0, -np.inf).astype(dtype)
    rows = np.array([2, 0, 0, 1, 2, 2, 1, 3, -1, 0], np.int32)
    expected = np.where((rows >= 0) & (rows < 3), only[rows % 3], -1)

    def draw(key: Value, x: Value, indices: Value) -> Value:
        return builders.sample(key, x, sample_indices=indices)

    return Problem(draw, [random_key(random), logits, rows], [expected], target)


def from_sorted(random: Generator, dtype: DType, count: int, draws: int, target: Target) -> Problem:
    """Sixteenths add exactly, and no uniform number here lands on a boundary."""
    probs = np.tile(np.array([6, 4, 2, 2, 1, 1]) / 16, (count, 1))
    tokens = random.permutation(probs.size).astype(np.int32).reshape(probs.shape)
    top_p, top_k = np.array([0.7, 1.0, 0.9])[:count], np.array([5, 6, 2], np.int32)[:count]
    rows, uniform = random.integers(0, count, draws, np.int32), (2 * random.integers(0, 64, draws) + 1) / 128
    is_kept = (probs.cumsum(1) - probs < top_p[:, None]) & (np.arange(6) < top_k[:, None])
    running = (probs * is_kept).cumsum(1)[rows]
    expected = tokens[rows, (running <= uniform[:, None] * running[:, -1:]).sum(1)]
    inputs = [probs.astype(dtype), tokens, top_p.astype(dtype), top_k, uniform.astype(dtype), rows]
    return Problem(builders.sample_from_sorted, inputs, [expected], target)
