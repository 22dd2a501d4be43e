"""The functions that reductions and scatters fold with. Each gives one result whatever the order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hlo_kit.builder import Value, ops
from hlo_kit.builder.ops.reductions import extremes
from hlo_kit.differential.hunt.draft import INTEGER, ORDERED, Draft, Term
from hlo_kit.differential.hunt.spans import Span, around_zero, exact_span, full_span


class Combiner(NamedTuple):
    combine: Callable[[Value, Value], Value]
    identity: float
    operands: Span
    """Where the elements must lie."""
    results: Span


def choose_combiner(draft: Draft, term: Term, count: int) -> Combiner:
    """A way to fold up to `count` elements like those of `term`."""
    dtype, count = term.dtype, max(count, 1)
    limits, full = exact_span(dtype), full_span(dtype)
    addends = limits if term.kind == "bool" else around_zero(limits.high // count, dtype)
    choices = [Combiner(ops.add, 0, addends, limits)] * 2
    if term.kind in ORDERED:
        lowest, highest = extremes(dtype)
        choices += [Combiner(ops.maximum, lowest, full, full), Combiner(ops.minimum, highest, full, full)]
        factors = around_zero(2 if count < limits.high.bit_length() else 1, dtype)
        choices.append(Combiner(ops.multiply, 1, factors, limits))
    if term.kind in (*INTEGER, "bool"):
        op, identity = draft.one_of((ops.and_, -1 if limits.low else limits.high), (ops.or_, 0), (ops.xor, 0))
        choices.append(Combiner(op, identity, full, full))
    chosen = draft.one_of(*choices)
    return chosen._replace(combine=lambda a, b: chosen.combine(b, a)) if draft.chance(0.15) else chosen


def side_by_side(combiners: Sequence[Combiner]) -> Callable[..., list[Value]]:
    """The body of an op with several operands, each of which is folded by its own combiner."""
    return lambda *scalars: [each.combine(*scalars[at :: len(combiners)]) for at, each in enumerate(combiners)]
