"""A comparator under which everything ties.

That is a valid order, and the sort does nothing. It usually comes from comparing an argument with itself.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.comparators import comparator_of, deciding_op, flaw_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("note", "sort", help="compare the left key with the right one")
def check(op: Op, analysis: Analysis) -> Finding | None:
    region = comparator_of(op, analysis)
    if region is None or flaw_of(op, analysis):
        return None
    # A comparator that looks at one element alone is an order only if it is never true.
    if len({index // len(region.dtypes) for index in region.scalars_read()}) == 2:
        return None
    return Finding("the comparator is never true", "it does not look at both elements", op=deciding_op(op))
