"""Each row's distribution, and the filters that narrow it.

A token's standing is an integer that is higher for a higher logit, and among ties for a lower index. Top-k and top-p
both keep the tokens from some standing up, so a filtered row is its logits and one cutoff: nothing is sorted or copied.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from hlo_kit.builder import Value, current_target, ops
from hlo_kit.ir import TensorType, as_dtype, bit_width
from hlo_kit.random.sampling.cdf import scaled
from hlo_kit.random.sampling.settings import Settings, of_rows
from hlo_kit.random.sampling.weights import distance, just_below, logit_of, rank, scale_of, weight, weight_bits
from hlo_kit.sorting.blocks import RUN, beside, in_row_groups, in_whole_runs, reduce_rows, stored
from hlo_kit.sorting.top_k import largest

_Measure = Callable[["Distribution", Value], Value]

SHORT_ROW = 128
"""Up to this many tokens, comparing every pair is the fastest way to a cutoff."""


@dataclass(frozen=True)
class Distribution:
    logits: Value
    """`[rows, length]`. The other values are scalars or have one entry a row."""
    bits: int
    best: Value
    """The highest rank, which is 0 where no token is possible."""
    scale: Value
    cutoff: Value | None = None
    """The lowest standing kept."""
    lightest: Value | None = None
    """The lowest weight kept."""

    @classmethod
    def of(cls, logits: Value, vocabulary: int, settings: Settings) -> Distribution:
        """With the temperature alone applied. `logits` may be a selection from a larger `vocabulary`."""
        scale = scale_of(ops.constant(1.0) if settings.temperature is None else settings.temperature)
        if settings.greedy is not None:
            scale = ops.select(settings.greedy, np.inf, scale)
        best = reduce_rows(logits, lambda piece, _: rank(piece).value, ops.maximum)
        return cls(logits, weight_bits(vocabulary), best, scale)

    @property
    def position_bits(self) -> int:
        return (self.logits.shape[1] - 1).bit_length()

    @property
    def positions(self) -> Value:
        return ops.iota(self.logits.shape, "i32", 1)

    def standings(self, piece: Value, positions: Value) -> Value:
        reversed_positions = (self.logits.shape[1] - 1 - positions).astype("ui32").astype("ui64")
        return (rank(piece).value.astype("ui64") << self.position_bits) | reversed_positions

    def stands_from(self, cutoff: Value, ranks: Value, positions: Value) -> Value:
        """Whether each token's standing is at least `cutoff`, in 32-bit arithmetic."""
        last = self.logits.shape[1] - 1 - (cutoff & ((1 << self.position_bits) - 1)).astype("i32")
        lowest = (cutoff >> self.position_bits).astype("ui32")
        return ranks + (positions <= beside(last, ranks)).astype("ui32") > beside(lowest, ranks)

    def distances(self, piece: Value) -> Value:
        return distance(piece, beside(logit_of(self.best, piece.dtype), piece), beside(self.scale, piece))

    def unfiltered_weights(self, piece: Value) -> Value:
        return weight(self.distances(piece), self.bits)

    def weights(self, piece: Value, positions: Value) -> Value:
        """Zero for the tokens that are not kept."""
        return self.where_kept(piece, positions, self.unfiltered_weights(piece), 0)

    def where_kept(self, piece: Value, positions: Value, kept: Value, dropped: float) -> Value:
        if self.lightest is not None:
            kept = ops.select(self.unfiltered_weights(piece) >= beside(self.lightest, piece), kept, dropped)
        if self.cutoff is not None:
            kept = ops.select(self.stands_from(self.cutoff, rank(piece).value, positions), kept, dropped)
        return kept

    def logits_of(self, tokens: Value) -> Value:
        return ops.take_along_axis(self.logits, tokens[:, None])[:, 0]

    def standing_of(self, tokens: Value) -> Value:
        return self.standings(self.logits_of(tokens), tokens)

    def of_rows(self, rows: Value) -> Distribution:
        parts = ("logits", "best", "scale", "cutoff", "lightest")
        return replace(self, **{name: of_rows(getattr(self, name), rows) for name in parts})

    def total(self) -> Value:
        return reduce_rows(self.logits, self.weights, ops.add)

    def from_standing(self, cutoff: Value) -> Distribution:
        return replace(self, cutoff=cutoff if self.cutoff is None else ops.maximum(self.cutoff, cutoff))

    def with_min_p(self, min_p: Value | None) -> Distribution:
        return self if min_p is None else replace(self, lightest=just_below(min_p, self.bits))

    def with_top_k(self, top_k: Value | int | None) -> Distribution:
        if top_k is None:
            return self
        if isinstance(top_k, int):
            return self.from_standing(self.standing_of(largest(self.logits, top_k, rank)[:, -1]))
        count = ops.full(len(self.logits), top_k, "ui32")
        is_on = count < self.logits.shape[1]
        return self.from_standing(_cutoff(self, lambda _, piece: ops.full(piece.shape, 1, "ui32"), count, is_on))

    def with_top_p(self, top_p: Value | None) -> Distribution:
        """Top-p on the mass that is kept so far."""
        if top_p is None:
            return self
        is_on = ops.broadcast_to(top_p < 1, len(self.logits))
        mass = nucleus_mass(top_p, self.total())
        # The tokens filtered so far stand below those that make up `mass`, so the search need not leave them out.
        return self.from_standing(_cutoff(self, Distribution.unfiltered_weights, mass, is_on))

    def before_top_p(self, settings: Settings) -> Distribution:
        """What top-p takes its fraction of. Min-p is relative to the best token, so it commutes with top-k."""
        return self.with_top_k(settings.top_k).with_min_p(settings.min_p if settings.min_p_first else None)

    def from_top_p_on(self, settings: Settings) -> Distribution:
        return self.with_top_p(settings.top_p).with_min_p(settings.min_p)


def nucleus_mass(top_p: Value, total: Value) -> Value:
    """Top-p keeps a token if those ahead of it weigh less than this."""
    return scaled(just_below(top_p, 63) << 1, total) + 1


def _cutoff(row: Distribution, measure: _Measure, budget: Value, is_on: Value) -> Value:
    """A cutoff that keeps the tokens with less than `budget` ahead of them, or 0 where it is not on.

    `measure` gives what tokens count for, and never rises as their logit falls.
    """
    search = _cutoff_by_pairs if row.logits.shape[1] <= SHORT_ROW else _cutoff_by_bisection

    def in_group(logits: Value, best: Value, scale: Value, budget: Value, is_on: Value) -> Value:
        return search(Distribution(logits, row.bits, best, scale), measure, budget, is_on)

    result = TensorType(is_on.shape, as_dtype("ui64"))
    return ops.select(is_on, in_row_groups(in_group, result, row.logits, row.best, row.scale, budget, is_on), 0)


def _cutoff_by_pairs(row: Distribution, measure: _Measure, budget: Value, _: Value) -> Value:
    rows, length = row.logits.shape
    run = min(length, RUN)
    standings = row.standings(row.logits, row.positions)
    others, amounts = (
        stored(in_whole_runs(x)).reshape(rows, 1, -1, run) for x in (standings, measure(row, row.logits))
    )
    ahead = ops.select(others > standings[:, :, None, None], amounts, 0).sum((2, 3))
    return ops.select(ahead < budget[:, None], standings, 2**64 - 1).min(1)


def _cutoff_by_bisection(row: Distribution, measure: _Measure, budget: Value, is_on: Value) -> Value:
    """Settle the cutoff's bits from the top, keeping at least `budget` above it, until no token is one too many."""
    digit_bits = 3 if current_target() == "cuda" else 1  # A GPU has arithmetic to spare, and waits after each pass.
    width = bit_width(row.logits.dtype) + row.position_bits

    ranks, amounts = rank(row.logits).value, measure(row, row.logits)

    def mass_from(cutoff: Value, state: Value) -> Value:
        def terms(ranks: Value, amounts: Value, positions: Value) -> Value:
            return ops.select(row.stands_from(cutoff, ranks, positions), amounts, 0)

        return reduce_rows((ranks, amounts), terms, ops.add, state)

    def step(unsettled: Value, cutoff: Value, is_open: Value) -> tuple[Value, Value, Value]:
        shift, start = ops.maximum(unsettled, digit_bits) - digit_bits, cutoff
        for digit in range(1, 1 << digit_bits):
            trial = start + (digit << shift)
            mass = mass_from(trial, unsettled)
            is_enough = is_open & (mass >= budget)
            cutoff = ops.select(is_enough, trial, cutoff)
            is_open &= ~is_enough | (
                mass - budget >= measure(row, logit_of((trial >> row.position_bits).astype("ui32"), row.logits.dtype))
            )
        return shift, cutoff, is_open

    start = (ops.constant(width, "ui64"), ops.full(is_on.shape, 0, "ui64"), is_on & (row.best > 0))
    cutoff: Value = ops.while_(lambda unsettled, _, is_open: (unsettled > 0) & is_open.max(), step, *start)[1]
    return cutoff
