"""A reducer that keeps or drops a NaN according to where it stands.

Every ordered comparison with NaN is false, so a maximum or an argmax made of `compare` and `select` returns the NaN
in one order and passes over it in another. Which of several NaNs an argmax picks is not reported.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, dependence_of
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", *REDUCTIONS, help="use maximum or minimum, or let a NaN win by testing `compare NE, %a, %a`")
def check(op: Op, analysis: Analysis) -> Finding | None:
    match dependence_of(op, analysis):
        case "nan", evidence:
            return Finding("the result depends on the order of the elements if one is NaN", evidence)
    return None
