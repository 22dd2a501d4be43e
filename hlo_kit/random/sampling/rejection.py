"""Exact top-p with no search for its cutoff: draw, and while too much weighs ahead of the token, draw from that.

Every draw is in proportion to the weights of a set that includes the nucleus, so the one that lands in the nucleus is
in proportion to the weights there. One pass both judges a token and prepares the next draw, and a row needs at most
`1 + ln(1 / p)` draws on average. Each rejection removes at least one token, so the loop ends.
"""

from functools import partial
from typing import NamedTuple

from hlo_kit.builder import Value, current_target, ops
from hlo_kit.random.cdf import RunningSum, scaled
from hlo_kit.random.rows import of_rows, scatter_rows
from hlo_kit.random.sampling.distribution import Distribution, nucleus_mass
from hlo_kit.random.sampling.settings import Settings
from hlo_kit.random.sampling.streams import Streams
from hlo_kit.random.sampling.weights import BOUND_BITS, weight_bound
from hlo_kit.sorting.blocks import beside, block_width, reduce_blocks
from hlo_kit.sorting.packed import ascending
from hlo_kit.sorting.reductions import summed

_SHARE_OF_ROWS_RETRIED = 8
_LEAST_WORTH_SAVING = 2**19  # Elements read again. Retrying rows apart takes twice the time to compile.


class _Progress(NamedTuple):
    attempt: Value
    ahead: Value
    """The lowest standing ahead of the token."""
    budget: Value
    """The nucleus's mass, or 0 until it is known."""
    token: Value
    is_open: Value

    def as_table(self) -> Value:
        """One gather and one scatter then move all of a row. It is signed, since IREE scatters nothing unsigned."""
        return ops.bitcast_convert(ops.stack([column.astype("ui64") for column in self], 1), "i64")

    @classmethod
    def from_table(cls, table: Value) -> "_Progress":
        attempt, ahead, budget, token, is_open = (ops.bitcast_convert(table[:, at], "ui64") for at in range(5))
        return cls(attempt.astype("ui32"), ahead, budget, token.astype("i32"), is_open != 0)


def draw_by_rejection(row: Distribution, streams: Streams, top_p: Value, settings: Settings) -> Value:
    rows = len(row.logits)
    zeros = ops.full(rows, 0, "ui64")
    budget = zeros if settings.min_p is None or settings.min_p_first else nucleus_mass(top_p, row.total())
    start = _Progress(ops.full(rows, 0, "ui32"), zeros, budget, ops.full(rows, 0), row.best > 0)
    allowed = row.with_min_p(settings.min_p)
    # A GPU pays for each kernel, and a CPU for each row that it reads again. More rows take more rounds.
    if current_target() == "cuda" or row.logits.size * (rows.bit_length() - 1) < _LEAST_WORTH_SAVING:
        final: _Progress = ops.while_(lambda now: now.is_open.max(), partial(_advance, allowed, streams, top_p), start)
        return final.token

    def advance_some(table: Value) -> Value:
        is_closed = ~_Progress.from_table(table).is_open
        open_first = ascending(ops.iota(rows, "ui32") + (is_closed.astype("ui32") << 31))
        chosen = ops.clamp(0, (open_first[: -(-rows // _SHARE_OF_ROWS_RETRIED)] & 0x7FFFFFFF).astype("i32"), rows - 1)
        before = _Progress.from_table(of_rows(table, chosen))
        after = _advance(allowed.of_rows(chosen), streams.of_rows(chosen), of_rows(top_p, chosen), before)
        return scatter_rows(table, chosen, after.as_table())

    first = _accept_if_evident(allowed, _advance(allowed, streams, top_p, start, any_drawn=False))
    table = ops.while_(lambda table: _Progress.from_table(table).is_open.max(), advance_some, first.as_table())
    return _Progress.from_table(table).token


def _advance(
    row: Distribution, streams: Streams, top_p: Value, progress: _Progress, *, any_drawn: bool = True
) -> _Progress:
    """Judge each row's token, and draw again where it is outside the nucleus or there is none yet."""
    attempt, ahead, budget, token, is_open = progress
    running = RunningSum(row.logits, (row.from_standing(ahead) if any_drawn else row).weights, attempt)
    budget = ops.select(budget == 0, nucleus_mass(top_p, running.total), budget)
    is_open &= (attempt == 0) | (running.total >= budget)
    fresh = running.locate(scaled(streams.fraction(attempt), running.total))
    token = ops.select(is_open, ops.clamp(0, fresh, row.logits.shape[1] - 1), token)
    return _Progress(attempt + 1, row.standing_of(token) + 1, budget, token, is_open & (top_p < 1))


def _accept_if_evident(row: Distribution, progress: _Progress) -> _Progress:
    """Most tokens are so far inside the nucleus that a rough bound on the mass ahead of them shows it."""
    own = row.distances(row.logits_of(progress.token))

    def level_or_ahead(piece: Value, _: Value) -> Value:
        distances = row.distances(piece)
        return ops.select(distances <= beside(own, piece), weight_bound(distances), 0)

    width = block_width(row.length, row.length)
    blocks = reduce_blocks(row.logits, width, level_or_ahead, summed, progress.token)
    at_most = summed(blocks.astype("ui64")) - weight_bound(own).astype("ui64")
    return progress._replace(is_open=progress.is_open & (at_most >= progress.budget >> (row.bits - BOUND_BITS)))
