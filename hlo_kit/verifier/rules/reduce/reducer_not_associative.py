"""A reducer whose result depends on how the elements are grouped.

A back end may combine the elements in any tree, and each picks its own for each size. Subtracting, averaging in
pairs, or transforming one argument, as in `a + b * b`, works only from left to right. Rounding alone is not
reported.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, dependence_of
from hlo_kit.verifier.rule import Finding, rule


@rule(
    "warning",
    *REDUCTIONS,
    "all_reduce",
    "reduce_scatter",
    help="transform the elements before the reduction and its result afterwards, and reduce with an associative op",
)
def check(op: Op, analysis: Analysis) -> Finding | None:
    match dependence_of(op, analysis):
        case "grouping", evidence:
            return Finding("the reducer is not associative", evidence)
    return None
