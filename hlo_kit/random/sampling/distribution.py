"""Each row's distribution, and the filters that narrow it: its logits and a cutoff, with nothing sorted or copied."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.ir import TensorType, as_dtype
from hlo_kit.random.cdf import scaled
from hlo_kit.random.rows import of_rows
from hlo_kit.random.sampling.cutoffs import find_cutoff, standings, stands_from
from hlo_kit.random.sampling.settings import Settings
from hlo_kit.random.sampling.weights import distance, just_below, logit_of, rank, scale_of, weight, weight_bits
from hlo_kit.sorting.blocks import beside, in_row_groups, reduce_rows
from hlo_kit.sorting.top_k import largest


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
    def of(cls, logits: Value, vocabulary: int, settings: Settings, best: Value | None = None) -> Distribution:
        """With the temperature alone applied. `logits` may be a selection from a larger `vocabulary`."""
        scale = scale_of(ops.constant(1.0) if settings.temperature is None else settings.temperature)
        if settings.greedy is not None:
            scale = ops.select(settings.greedy, np.inf, scale)
        if best is None:
            best = reduce_rows(logits, lambda piece, _: rank(piece).value, ops.maximum)
        return cls(logits, weight_bits(vocabulary), best, scale)

    @property
    def length(self) -> int:
        return self.logits.shape[1]

    @property
    def positions(self) -> Value:
        return ops.iota(self.logits.shape, "i32", 1)

    def of_rows(self, rows: Value) -> Distribution:
        parts = ("logits", "best", "scale", "cutoff", "lightest")
        return replace(self, **{name: of_rows(getattr(self, name), rows) for name in parts})

    def logits_of(self, tokens: Value) -> Value:
        return ops.take_along_axis(self.logits, ops.clamp(0, tokens, self.length - 1)[:, None])[:, 0]

    def standing_of(self, tokens: Value) -> Value:
        return standings(self.logits_of(tokens), tokens, self.length)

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
            kept = ops.select(stands_from(self.cutoff, piece, positions, self.length), kept, dropped)
        return kept

    def total(self) -> Value:
        return reduce_rows(self.logits, self.weights, ops.add, self.best if self.cutoff is None else self.cutoff)

    def before_top_p(self, settings: Settings) -> Distribution:
        """What top-p takes its fraction of. Min-p is relative to the best token, so it commutes with top-k."""
        return self._with_top_k(settings.top_k).with_min_p(settings.min_p if settings.min_p_first else None)

    def from_top_p_on(self, settings: Settings) -> Distribution:
        return self._with_top_p(settings.top_p).with_min_p(settings.min_p)

    def from_standing(self, cutoff: Value) -> Distribution:
        return replace(self, cutoff=cutoff if self.cutoff is None else ops.maximum(self.cutoff, cutoff))

    def with_min_p(self, min_p: Value | None) -> Distribution:
        return self if min_p is None else replace(self, lightest=just_below(min_p, self.bits))

    def _with_top_k(self, top_k: Value | int | None) -> Distribution:
        if top_k is None:
            return self
        if isinstance(top_k, int):
            return self.from_standing(self.standing_of(largest(self.logits, top_k, rank)[:, -1]))

        def is_possible(piece: Value, *_: Value) -> Value:
            return (rank(piece).value > 0).astype("ui32")

        count, possible = top_k.astype("ui32"), reduce_rows(self.logits, is_possible, ops.add, top_k)
        return self._within(count, lambda _, piece: is_possible(piece), count < possible)

    def _with_top_p(self, top_p: Value | None) -> Distribution:
        if top_p is None:
            return self
        # The tokens filtered so far stand below those that make up the nucleus, so the search need not leave them out.
        return self._within(nucleus_mass(top_p, self.total()), Distribution.unfiltered_weights, top_p < 1)

    def _within(self, budget: Value, measure: Callable[[Distribution, Value], Value], is_on: Value) -> Distribution:
        """Where it `is_on`, keep the tokens that have less than `budget` ahead of them."""

        def in_group(logits: Value, best: Value, scale: Value, budget: Value, is_on: Value) -> Value:
            group = Distribution(logits, self.bits, best, scale)
            return find_cutoff(logits, best, scale, lambda piece: measure(group, piece), budget, is_on)

        is_on = is_on & (self.best > 0)
        cutoffs = TensorType(is_on.shape, as_dtype("ui64"))
        return self.from_standing(in_row_groups(in_group, cutoffs, self.logits, self.best, self.scale, budget, is_on))


def nucleus_mass(top_p: Value, total: Value) -> Value:
    """Top-p keeps a token if those ahead of it weigh less than this."""
    return scaled(just_below(top_p, 63) << 1, total) + 1
