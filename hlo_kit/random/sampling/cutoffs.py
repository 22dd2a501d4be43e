"""Where top-k and top-p cut a row, found with no sort.

A token's standing is an integer that is higher for a higher logit, and among ties for a lower index. Both filters keep
the tokens from some standing up.
"""

from collections.abc import Callable
from typing import NamedTuple

from hlo_kit.builder import Value, ops
from hlo_kit.random.sampling.weights import log_ratio, logit_of, rank
from hlo_kit.sorting.blocks import RUN, beside, reduce_rows, stored
from hlo_kit.sorting.order import ordinal_unless_nan

_Measure = Callable[[Value], Value]

_GUESSED_STEPS = 32  # After these the search only halves, so that it ends within 63 more.


def standings(logits: Value, positions: Value, length: int) -> Value:
    from_the_end = (length - 1 - positions).astype("ui32").astype("ui64")
    return (rank(logits).value.astype("ui64") << _position_bits(length)) | from_the_end


def stands_from(cutoff: Value, piece: Value, positions: Value, length: int) -> Value:
    """Whether each token's standing is at least its row's `cutoff`, in 32-bit arithmetic. Arbitrary for a NaN."""
    last = length - 1 - (cutoff & ((1 << _position_bits(length)) - 1)).astype("i32")
    raised = ordinal_unless_nan(piece) + (positions <= beside(last, piece)).astype("ui32")
    return raised > beside(_rank_at(cutoff, length), piece)


def _position_bits(length: int) -> int:
    return (length - 1).bit_length()


def _rank_at(standing: Value, length: int) -> Value:
    return (standing >> _position_bits(length)).astype("ui32")


def find_cutoff(logits: Value, best: Value, scale: Value, measure: _Measure, budget: Value, is_on: Value) -> Value:
    """In each row, a cutoff that keeps the tokens with less than `budget` ahead of them, or 0 where it is not on.

    `measure` gives what tokens count for, which never rises as their logit falls, and is 0 for NaN.
    """
    if logits.shape[1] <= RUN:
        return ops.select(is_on, _by_pairs(logits, measure, budget), 0)
    return _by_interpolation(logits, best, scale, measure, budget, is_on)


def _by_pairs(logits: Value, measure: _Measure, budget: Value) -> Value:
    each = stored(standings(logits, ops.iota(logits.shape, "i32", 1), logits.shape[1]))
    ahead = ops.select(each[:, None, :] > each[:, :, None], stored(measure(logits))[:, None, :], 0).sum(2)
    return ops.select(ahead < beside(budget, ahead), each, 2**64 - 1).min(1)


class _Bracket(NamedTuple):
    """The tokens from `low` up reach the budget, and those from `high` up do not."""

    low: Value
    high: Value
    from_low: Value
    from_high: Value


def _by_interpolation(
    logits: Value, best: Value, scale: Value, measure: _Measure, budget: Value, is_on: Value
) -> Value:
    """Narrow a bracket until no token is one too many. Floats only choose where to look, so any rounding will do."""
    rows, length = logits.shape
    amounts = measure(logits)

    def logit_at(standing: Value) -> Value:
        return logit_of(_rank_at(standing, length), logits.dtype)

    def guess(step: Value, bracket: _Bracket) -> Value:
        low, high, from_low, from_high = bracket
        share = (from_low - budget).astype("f32") / (from_low - from_high).astype("f32")
        # Leaning towards the middle keeps one end from creeping up on the answer while the other stays put.
        share = ops.select((step < _GUESSED_STEPS) & (low > 0), share * 0.9 + 0.05, 0.5)
        top = logit_at(high - 1).astype("f32")
        bottom = ops.select(
            low > 0, logit_at(low).astype("f32"), top + (8 << (step & 15)).astype("f32") / log_ratio(scale)
        )
        by_logit = rank((bottom + (top - bottom) * share).astype(logits.dtype)).value.astype("ui64")
        by_logit <<= _position_bits(length)
        by_standing = low + ops.maximum(((high - low).astype("f32") * share).astype("ui64"), 1)
        return ops.select((step < _GUESSED_STEPS) & (low < by_logit) & (by_logit < high), by_logit, by_standing)

    def narrow(step: Value, bracket: _Bracket, is_open: Value) -> tuple[Value, _Bracket, Value]:
        trial = stored(guess(step, bracket))

        def terms(piece: Value, amounts: Value, positions: Value) -> Value:
            return ops.select(stands_from(trial, piece, positions, length), amounts, 0)

        found = reduce_rows((logits, amounts), terms, ops.add, step)
        rises, falls = is_open & (found >= budget), is_open & (found < budget)
        low, high, from_low, from_high = bracket = _Bracket(
            ops.select(rises, trial, bracket.low),
            ops.select(falls, trial, bracket.high),
            ops.select(rises, found, bracket.from_low),
            ops.select(falls, found, bracket.from_high),
        )
        # No token from `low` up counts for less than this.
        least = measure(logit_at(low))
        is_tight = (low > 0) & ((from_low - budget < least) | (from_low - from_high < 2 * least))
        return step + 1, bracket, is_open & ~is_tight & (high - low > 1)

    nothing = ops.full(rows, 0, budget.dtype)
    beyond_the_best = (best.astype("ui64") + 1) << _position_bits(length)
    start = _Bracket(ops.full(rows, 0, "ui64"), beyond_the_best, nothing + budget, nothing)
    final: _Bracket = ops.while_(lambda *state: state[-1].max(), narrow, 0, start, is_on)[1]
    return final.low
