"""Each row's distribution, and the filters that narrow it: its logits and a cutoff, with nothing sorted or copied."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.ir import TensorType, as_dtype
from hlo_kit.random.cdf import block_weight, scaled
from hlo_kit.random.rows import of_rows
from hlo_kit.random.sampling.cutoffs import last_kept, standings, stands_from
from hlo_kit.random.sampling.settings import Settings
from hlo_kit.random.sampling.weights import distance, just_below, logit_of, rank, scale_of, weight, weight_bits
from hlo_kit.sorting.blocks import beside, block_width, in_row_groups, reduce_blocks, reduce_rows
from hlo_kit.sorting.reductions import highest, summed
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
            best = reduce_rows(logits, lambda piece, _: rank(piece).value, highest)
        return cls(logits, weight_bits(vocabulary), best, scale)

    @property
    def length(self) -> int:
        return self.logits.shape[1]

    @property
    def positions(self) -> Value:
        return ops.iota(self.logits.shape, "i32", 1)

    def of_rows(self, rows: Value) -> Distribution:
        return self._narrowed(lambda part: of_rows(part, rows))

    def _narrowed(self, some_rows: Callable[[Value], Value]) -> Distribution:
        logits, best, scale = map(some_rows, (self.logits, self.best, self.scale))
        cutoff, lightest = (None if part is None else some_rows(part) for part in (self.cutoff, self.lightest))
        return Distribution(logits, self.bits, best, scale, cutoff, lightest)

    def logits_of(self, tokens: Value) -> Value:
        return ops.take_along_axis(self.logits, ops.clamp(0, tokens, self.length - 1)[:, None])[:, 0]

    def standing_of(self, tokens: Value) -> Value:
        return standings(rank(self.logits_of(tokens)).value, tokens, self.length)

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
        width, state = block_width(self.length, self.length), self.best if self.cutoff is None else self.cutoff
        return summed(reduce_blocks(self.logits, width, self.weights, block_weight, state))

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

        def is_possible(_: Distribution, piece: Value) -> Value:
            return (rank(piece).value > 0).astype("ui32")

        return self._within(is_possible, lambda count, _: count.astype("ui32"), top_k)

    def _with_top_p(self, top_p: Value | None) -> Distribution:
        if top_p is None:
            return self

        def budget(top_p: Value, total: Value) -> Value:
            return ops.select(top_p < 1, nucleus_mass(top_p, total), 0)

        return self._within(Distribution.unfiltered_weights, budget, top_p)

    def _within(
        self, measure: Callable[[Distribution, Value], Value], budget: Callable[[Value, Value], Value], parameter: Value
    ) -> Distribution:
        """Keep the tokens that have less than `budget(parameter, total)` ahead of them, or all where that is 0."""

        def in_group(rows: Callable[[Value], Value]) -> Value:
            group = self._narrowed(rows)
            amounts = group.where_kept(group.logits, group.positions, measure(group, group.logits), 0)
            return last_kept(group.logits, amounts, partial(measure, group), partial(budget, rows(parameter)))

        cutoffs = TensorType((len(self.logits),), as_dtype("ui64"))
        return self.from_standing(in_row_groups(in_group, cutoffs, self.logits))


def nucleus_mass(top_p: Value, total: Value) -> Value:
    """Top-p keeps a token if those ahead of it weigh less than this."""
    return scaled(just_below(top_p, 63) << 1, total) + 1
