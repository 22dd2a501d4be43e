"""A comparator that compares one operand with another.

A comparator takes its arguments operand by operand: the left and right of the first, then the left and right of the
second. A reducer takes all the lefts first. A comparator written in the reducer's order compares a key with a
payload.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.comparators import deciding_op, flaw_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("error", "sort", help="the arguments are (lhs0, rhs0, lhs1, rhs1, ...): compare arguments 0 and 1, then 2 and 3")
def check(op: Op, analysis: Analysis) -> Finding | None:
    flaw = flaw_of(op, analysis)
    if flaw is None or flaw.kind != "crossed":
        return None
    return Finding("the comparator mixes different operands, and is not an order", flaw.evidence, op=deciding_op(op))
