"""Where top-k and top-p cut a row, found with no sort.

A token's standing is an integer that is higher for a higher logit, and among ties for a lower index. Both filters keep
the tokens from some standing up.
"""

from collections.abc import Callable
from typing import NamedTuple

from hlo_kit.builder import Value, ops
from hlo_kit.ir import DType
from hlo_kit.random.sampling.weights import logit_of, rank
from hlo_kit.sorting.blocks import beside
from hlo_kit.sorting.fusion import anew, stored
from hlo_kit.sorting.order import ordinal_unless_nan
from hlo_kit.sorting.positions import position_width
from hlo_kit.sorting.reductions import reduce_together

_Function = Callable[[Value], Value]

_MOST_COMPARED_IN_PAIRS = 16
_GUESSED_STEPS = 32  # After these the search only halves, so that it ends within 63 more.


def standings(ranks: Value, positions: Value, length: int) -> Value:
    return (ranks.astype("ui64") << position_width(length)) + (length - 1 - positions.astype("ui64"))


def stands_from(cutoff: Value, piece: Value, positions: Value, length: int) -> Value:
    """Whether each token's standing is at least its row's `cutoff`, in 32-bit arithmetic. Arbitrary for a NaN."""
    last = length - 1 - (cutoff & ((1 << position_width(length)) - 1)).astype("i32")
    raised = ordinal_unless_nan(piece) + (positions <= beside(last, piece)).astype("ui32")
    return raised > beside(_rank_at(cutoff, length), piece)


def _rank_at(standing: Value, length: int) -> Value:
    return (standing >> position_width(length)).astype("ui32")


def last_kept(logits: Value, amounts: Value, measure: _Function, budget_of: _Function) -> Value:
    """In each row, the standing of the last token that has less than `budget_of(total)` ahead of it, or else 0.

    The `amounts` never rise as standings fall, and are the `measure` of the logits wherever they are not 0.
    Tokens after the last one with an amount may count or not.
    """
    ranks, amounts = ops.optimization_barrier(rank(logits).value, amounts)
    if ranks.shape[1] > _MOST_COMPARED_IN_PAIRS:
        return _by_interpolation(ranks, logits.dtype, amounts, measure, budget_of)
    each = _each_standing(ranks)
    ahead = ops.select(each[:, None, :] > each[:, :, None], amounts[:, None, :], 0).sum(2)
    budget = budget_of(amounts.sum(1))
    return ops.select(budget > 0, ops.select(ahead < beside(budget, ahead), each, 2**64 - 1).min(1), 0)


def _each_standing(ranks: Value, state: Value | None = None) -> Value:
    ranks, zero = anew(ranks, state)
    return standings(ranks, ops.iota(ranks.shape, "ui64", 1) + zero.astype("ui64"), ranks.shape[1])


class _Bracket(NamedTuple):
    """The standings of two tokens, with the last one kept at either or between them."""

    low: Value
    high: Value
    ahead_of_low: Value
    through_high: Value


def _by_interpolation(ranks: Value, dtype: DType, amounts: Value, measure: _Function, budget_of: _Function) -> Value:
    """A pass sums the amounts from a trial up and finds the tokens next to it, one of which becomes a bracket's end.

    Since the ends are tokens, neither a narrow gap nor a run of ties takes many passes. About seven are usual.
    """
    (rows, length), every = ranks.shape, _each_standing(ranks)
    total, top, bottom = reduce_together(
        (amounts, ops.add), (every, ops.maximum), (ops.select(amounts > 0, ~every, 0), ops.maximum)
    )
    budget = budget_of(total)

    def amount_at(standing: Value) -> Value:
        return measure(logit_of(_rank_at(standing, length), dtype))

    def is_open(bracket: _Bracket) -> Value:
        return (bracket.through_high < budget) & (budget <= bracket.ahead_of_low) & (total > 0)

    def narrow(step: Value, bracket: _Bracket) -> tuple[Value, _Bracket]:
        trial = stored(_trial(bracket, budget, total, step < _GUESSED_STEPS, dtype, length))
        # Stored standings are faster, but a lone row cannot be taken in parts, and they would double its memory.
        each = every if rows > 1 else _each_standing(ranks, step)
        offsets = each - beside(trial, each)  # Those of the tokens below the trial wrap around, above all the others.
        found, below, above = reduce_together(
            (ops.select(each >= beside(trial, each), amounts, 0), ops.add),
            (offsets, ops.maximum),
            (~offsets, ops.maximum),
        )
        rises, falls = is_open(bracket) & (found >= budget), is_open(bracket) & (found < budget)
        token = trial + ops.select(rises, ~above, below)
        amount = amount_at(token)
        return step + 1, _Bracket(
            ops.select(rises, token, bracket.low),
            ops.select(falls, token, bracket.high),
            ops.select(rises, found - amount, bracket.ahead_of_low),
            ops.select(falls, found + amount, bracket.through_high),
        )

    start = _Bracket(~bottom, top, total - amount_at(~bottom), amount_at(top))
    final: _Bracket = ops.while_(lambda _, bracket: is_open(bracket).max(), narrow, 0, start)[1]
    return ops.select(budget > 0, ops.select(final.through_high >= budget, final.high, final.low), 0)


def _trial(bracket: _Bracket, budget: Value, total: Value, may_guess: Value, dtype: DType, length: int) -> Value:
    """A standing above `low`, up to `high`. Floats only choose where to look, so any rounding will do."""
    low, high, ahead_of_low, through_high = bracket

    def log_odds(amount: Value) -> Value:
        """These are near linear in the logit, for most shapes of row."""
        return ops.log((amount.astype("f32") + 0.5) / ((total - amount).astype("f32") + 0.5))

    most = log_odds(ahead_of_low)
    share = (most - log_odds(budget)) / (most - log_odds(through_high))
    # Leaning towards the middle keeps one end from creeping up on the answer while the other stays put.
    share = ops.select(may_guess & (share >= 0) & (share <= 1), share * 0.96 + 0.02, 0.5)
    least, greatest = (logit_of(_rank_at(end, length), dtype).astype("f32") for end in (low, high))
    by_logit = rank((least + (greatest - least) * share).astype(dtype)).value.astype("ui64") << position_width(length)
    by_standing = low + ops.maximum(((high - low).astype("f32") * share).astype("ui64"), 1)
    return ops.select(may_guess & (low < by_logit) & (by_logit < high), by_logit, by_standing)
