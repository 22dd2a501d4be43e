"""A comparator whose answers fit no single order.

In a strict weak order, if a comes before c then any b comes after a or before c. Joining two keys' tests with
`and`, allowing a tolerance, or testing the sign of a difference that can overflow all break that, and the result
then depends on the sorting algorithm.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.comparators import deciding_op, flaw_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("error", "sort", help="compare one key, and look at the next only where that one is equal")
def check(op: Op, analysis: Analysis) -> Finding | None:
    flaw = flaw_of(op, analysis)
    if flaw is None or flaw.kind != "intransitive":
        return None
    return Finding("the comparator is not transitive", flaw.evidence, op=deciding_op(op))
