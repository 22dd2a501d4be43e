"""Drawing tokens by the stream that docs/sampling.md defines, each row in the way that is fastest for it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hlo_kit.builder import Value, current_target, ops
from hlo_kit.random.cdf import RunningSum, SharedRunningSum, are_shared, elements, scaled
from hlo_kit.random.rows import of_rows
from hlo_kit.random.sampling.distribution import Distribution, nucleus_mass
from hlo_kit.random.sampling.rejection import draw_by_rejection
from hlo_kit.random.sampling.settings import Settings
from hlo_kit.random.sampling.streams import Streams
from hlo_kit.random.sampling.wanted import Wanted
from hlo_kit.random.sampling.weights import log_ratio, rank
from hlo_kit.random.tiles import lengthened, retiled
from hlo_kit.sorting.blocks import beside
from hlo_kit.sorting.fusion import either
from hlo_kit.sorting.packed import ascending
from hlo_kit.sorting.reductions import summed
from hlo_kit.sorting.top_k import largest

# Both numbers are part of the stream: changing one changes what a seed draws.
_LONGEST_SHORTLIST = 128
_LATER_DRAWS = 2**31

# Each column that is written out adds to the compile time, which few rows would not repay.
_MOST_COLUMNS, _FEWEST_ROWS_ACROSS = 31, 1024


class Drawn(NamedTuple):
    tokens: Value
    logprobs: Value | None


def _nothing(count: int, with_logprobs: bool) -> Drawn:
    return Drawn(ops.full(count, -1), ops.full(count, -np.inf) if with_logprobs else None)


def draw(logits: Value, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    """One token from each row."""
    vocabulary, top_k = logits.shape[1], settings.top_k
    if not logits.size:
        return _nothing(0, with_logprobs)
    if top_k is None:
        return _in_index_order(logits, vocabulary, streams, settings, with_logprobs)
    if isinstance(top_k, int):
        return _from_best(logits, top_k, streams, settings._replace(top_k=None), with_logprobs)

    def only_if(is_needed: Value, way: Callable[[], Drawn]) -> Drawn:
        return either(is_needed.max(), way, lambda: _nothing(len(logits), with_logprobs))

    longest = min(_LONGEST_SHORTLIST, vocabulary - 1)
    is_short = top_k <= longest
    others = settings._replace(top_k=ops.select(is_short, vocabulary, top_k) if longest < vocabulary - 1 else None)
    short = only_if(is_short, lambda: _from_best(logits, longest, streams, settings, with_logprobs))
    long = only_if(~is_short, lambda: _in_index_order(logits, vocabulary, streams, others, with_logprobs))
    tokens = ops.select(is_short, short.tokens, long.tokens)
    if short.logprobs is None or long.logprobs is None:
        return Drawn(tokens, None)
    return Drawn(tokens, ops.select(is_short, short.logprobs, long.logprobs))


def _from_best(logits: Value, count: int, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    top_k = settings.top_k
    best = largest(logits, count, rank, None if top_k is None else ops.select(top_k <= count, top_k, 0))
    way, best = (_in_rank_order, best) if count <= _LONGEST_SHORTLIST else (_in_index_order, ascending(best))
    places, logprobs = way(ops.take_along_axis(logits, best), logits.shape[1], streams, settings, with_logprobs)
    tokens = ops.take_along_axis(best, ops.clamp(0, places, count - 1)[:, None])[:, 0]
    return Drawn(ops.select(places < 0, -1, tokens), logprobs)


def _in_rank_order(falling: Value, vocabulary: int, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    row = Distribution.of(falling, vocabulary, settings, best=rank(falling[:, 0]).value)

    def weights(kept: Distribution, piece: Value, positions: Value) -> Value:
        each = kept.weights(piece, positions)
        if settings.top_k is None:
            return each
        return ops.select(positions < beside(ops.as_value(settings.top_k), each), each, 0)

    running = RunningSum(falling, partial(weights, row.with_min_p(settings.min_p)))
    total = running.total
    if settings.top_p is not None:
        is_cut = settings.min_p is not None and not settings.min_p_first
        whole = summed(weights(row, falling, row.positions)) if is_cut else total
        total = ops.select(settings.top_p < 1, running.reaching(nucleus_mass(settings.top_p, whole)), total)
    places = running.locate(scaled(streams.fraction(0), total)) if row.length > 1 else ops.full(len(falling), 0)
    return _finished(row, places, row.logits_of(places), total if with_logprobs else None, streams)


def _in_index_order(logits: Value, vocabulary: int, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    row = Distribution.of(logits, vocabulary, settings).before_top_p(settings)
    total = None
    if settings.top_p is not None:
        tokens = draw_by_rejection(row, streams, settings.top_p, settings)
    elif current_target() == "cpu" and row.length <= _MOST_COLUMNS and len(logits) >= _FEWEST_ROWS_ACROSS:
        tokens = retiled(lambda: _column_by_column(row.with_min_p(settings.min_p), streams), len(logits))
    else:
        running = RunningSum(logits, row.with_min_p(settings.min_p).weights)
        tokens, total = running.locate(scaled(streams.fraction(0), running.total)), running.total
    if with_logprobs and total is None:
        total = row.from_top_p_on(settings).total()
    return _finished(row, tokens, row.logits_of(tokens), total if with_logprobs else None, streams)


def _column_by_column(row: Distribution, streams: Streams) -> Value:
    """Written out so, a draw from each of many short rows is one kernel, whose vectors run across the rows."""
    sums = list(accumulate(row.weights(row.logits[:, at], ops.full(len(row.logits), at)) for at in range(row.length)))
    target = scaled(streams.fraction(0), sums[-1])
    return reduce(ops.add, ((passed <= target).astype("i32") for passed in sums))


def draw_repeatedly(logits: Value, wanted: Wanted, streams: Streams, settings: Settings, with_logprobs: bool) -> Drawn:
    """A row's first token is the one that `draw` gives, and each later one costs a search."""
    vocabulary, count = logits.shape[1], len(wanted.rows)
    if not logits.size or not count:
        return _nothing(count, with_logprobs)
    rows, exists, earlier = map(lengthened, wanted)
    kept = Distribution.of(logits, vocabulary, settings).before_top_p(settings).from_top_p_on(settings)
    sources, own = kept.of_rows(rows), streams.of_rows(rows)
    is_shared = are_shared(rows, logits)
    running = SharedRunningSum(logits, kept.weights, rows) if is_shared else RunningSum(sources.logits, sources.weights)
    fraction = own.fraction(ops.select(earlier == 0, 0, earlier.astype("ui32") | _LATER_DRAWS))
    tokens = running.locate(scaled(fraction, running.total))
    if settings.top_k is not None or settings.top_p is not None:
        tokens = ops.select(earlier == 0, of_rows(draw(logits, streams, settings, False).tokens, rows), tokens)
    sources = replace(sources, best=ops.select(exists, sources.best, 0))
    drawn = _finished(sources, tokens, elements(logits, rows, tokens), running.total if with_logprobs else None, own)
    return Drawn(drawn.tokens[:count], None if drawn.logprobs is None else drawn.logprobs[:count])


def _finished(row: Distribution, tokens: Value, chosen: Value, total: Value | None, streams: Streams) -> Drawn:
    """-1 where no token was possible, and logprobs if the `total` weight that the tokens were drawn from is given."""
    is_possible, logprobs = row.best > 0, None
    if total is not None:
        logprobs = log_ratio(row.distances(chosen)) - ops.log(total.astype("f32") * 2.0**-row.bits)
        logprobs = logprobs if streams.greedy is None else ops.select(streams.greedy, 0.0, logprobs)
        logprobs = ops.select(is_possible, logprobs, -np.inf)
    return Drawn(ops.select(is_possible, tokens, -1), logprobs)
