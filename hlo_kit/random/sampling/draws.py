"""Drawing tokens: each way here gives the same ones, and is the fastest for some rows."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.random.sampling.cdf import RunningSum, elements, prefix_sums, scaled, search
from hlo_kit.random.sampling.distribution import SHORT_ROW, Distribution
from hlo_kit.random.sampling.rejection import draw_by_rejection
from hlo_kit.random.sampling.settings import Settings, of_rows
from hlo_kit.random.sampling.streams import Streams
from hlo_kit.random.sampling.weights import log_ratio, rank
from hlo_kit.sorting.blocks import RUN
from hlo_kit.sorting.order import Ordinal
from hlo_kit.sorting.permutations import arrange, ascending
from hlo_kit.sorting.top_k import largest

_LATER_DRAWS = (
    2**31
)  # Counters from here on are for a row's second and later draws; those below, for attempts at its first.


class Drawn(NamedTuple):
    tokens: Value
    logprobs: Value | None


def nothing_drawn(count: int, with_logprobs: bool) -> Drawn:
    return Drawn(ops.full(count, -1), ops.full(count, -np.inf) if with_logprobs else None)


def draw(logits: Value, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    vocabulary, top_k = logits.shape[1], settings.top_k
    if isinstance(top_k, int) and (vocabulary > RUN or top_k == 1):
        return _from_shortlist(logits, top_k, streams, settings._replace(top_k=None), with_logprobs)
    if not isinstance(top_k, Value) or vocabulary <= SHORT_ROW:
        return _from_all(logits, vocabulary, streams, settings, with_logprobs)

    def only_if(is_needed: Value, way: Callable[[], Drawn]) -> Drawn:
        drawn: Drawn = ops.if_(is_needed.max(), way, lambda: nothing_drawn(len(logits), with_logprobs))
        return drawn

    # Rows with a small top-k and the others take different ways, each of which runs only if some row needs it.
    is_short = top_k <= SHORT_ROW
    others = settings._replace(top_k=ops.select(is_short, vocabulary, top_k))
    short = only_if(is_short, lambda: _from_shortlist(logits, SHORT_ROW, streams, settings, with_logprobs))
    long = only_if(~is_short, lambda: _from_all(logits, vocabulary, streams, others, with_logprobs))
    return Drawn(*(a if a is None else ops.select(is_short, a, b) for a, b in zip(short, long, strict=True)))


def draw_repeatedly(
    logits: Value, rows: Value, exists: Value, streams: Streams, settings: Settings, with_logprobs: bool
) -> Drawn:
    """One token from each of `rows`. A row's first is the one that `draw` gives, and each later one costs a search."""
    count, vocabulary = logits.shape
    kept = Distribution.of(logits, vocabulary, settings).before_top_p(settings).from_top_p_on(settings)
    prefix = prefix_sums(kept.weights(logits, kept.positions))
    earlier = _earlier_draws(ops.select(exists, rows, count), count + 1)
    own = streams.of_rows(rows)
    total = of_rows(prefix[:, -1], rows)
    fraction = own.fraction(ops.select(earlier == 0, 0, earlier.astype("ui32") | _LATER_DRAWS))
    tokens = search(prefix, scaled(fraction, total), rows)
    if settings.top_p is not None:
        tokens = ops.select(earlier == 0, of_rows(draw(logits, streams, settings, False).tokens, rows), tokens)
    drawn_from = replace(kept, best=ops.select(exists, of_rows(kept.best, rows), 0), scale=of_rows(kept.scale, rows))
    logprobs = _logprobs(drawn_from, elements(logits, rows, tokens), total, own.greedy) if with_logprobs else None
    return Drawn(ops.select(drawn_from.best > 0, tokens, -1), logprobs)


def _earlier_draws(rows: Value, count: int) -> Value:
    """How many draws before each one are from the same row, of `count` rows."""
    order = arrange([Ordinal(rows.astype("ui32"), count.bit_length())])
    places, grouped = ops.iota(rows.shape), ops.take(rows, order)
    numbers = {"scatter_dims_to_operand_dims": [0], "inserted_window_dims": [0]}
    starts = ops.scatter(ops.full(count, len(rows)), grouped[:, None], places, ops.minimum, **numbers)
    earlier: Value = ops.scatter(
        places, order[:, None], places - ops.take(starts, grouped), **numbers, unique_indices=True
    )
    return earlier


def _from_shortlist(logits: Value, count: int, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    """The `count` best tokens, in their order in the row, give the same draw as the row with the rest masked."""
    shortlist = ascending(largest(logits, count, rank)) if count > 1 else largest(logits, 1, rank)
    places, logprobs = _from_all(
        ops.take_along_axis(logits, shortlist), logits.shape[1], streams, settings, with_logprobs
    )
    tokens = ops.take_along_axis(shortlist, ops.maximum(places, 0)[:, None])[:, 0]
    return Drawn(ops.select(places < 0, -1, tokens), logprobs)


def _from_all(logits: Value, vocabulary: int, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    row = Distribution.of(logits, vocabulary, settings).before_top_p(settings)
    is_direct = settings.top_p is None or logits.shape[1] <= SHORT_ROW
    kept = row.from_top_p_on(settings) if is_direct or with_logprobs else row
    if logits.shape[1] == 1:
        tokens, total = ops.full(len(logits), 0), None
    elif is_direct:
        running = RunningSum(logits, kept.weights)
        tokens, total = running.locate(scaled(streams.fraction(ops.constant(0, "ui32")), running.total)), running.total
    else:
        tokens, total = draw_by_rejection(row, streams, settings.top_p, settings), None
    tokens = ops.clamp(0, tokens, logits.shape[1] - 1)
    logprobs = None
    if with_logprobs:
        logprobs = _logprobs(kept, kept.logits_of(tokens), kept.total() if total is None else total, streams.greedy)
    return Drawn(ops.select(row.best > 0, tokens, -1), logprobs)


def _logprobs(kept: Distribution, chosen: Value, total: Value, greedy: Value | None) -> Value:
    """The logarithm of the probability with which each chosen logit was drawn."""
    logprobs = log_ratio(kept.distances(chosen)) - ops.log(total.astype("f32") * math.ldexp(1, -kept.bits))
    return ops.select(kept.best > 0, logprobs if greedy is None else ops.select(greedy, 0.0, logprobs), -np.inf)
