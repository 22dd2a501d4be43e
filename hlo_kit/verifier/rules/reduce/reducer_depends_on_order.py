"""A reducer whose result depends on which of its arguments comes first.

The usual case is an argmax that settles ties by position. The spec keeps the elements in order, but parallel back
ends do not, so the index that wins a tie changes with the device and the size.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, dependence_of
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", *REDUCTIONS, "all_reduce", "reduce_scatter", help="settle ties by value, such as by the lower index")
def check(op: Op, analysis: Analysis) -> Finding | None:
    match dependence_of(op, analysis):
        case "order", evidence:
            return Finding("the reducer depends on the order of its arguments", evidence)
    return None
