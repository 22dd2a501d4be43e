"""A float comparator that is an order only while no key is NaN.

NaN is neither less nor greater than any number, so it ties with keys that do not tie with each other. One NaN can
then leave the other keys out of order, differently on each back end. Keys that cannot be NaN are not reported.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.comparators import deciding_op, flaw_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", "sort", help="replace each NaN by one positive NaN and -0 by +0, then compare with TOTALORDER")
def check(op: Op, analysis: Analysis) -> Finding | None:
    flaw = flaw_of(op, analysis)
    if flaw is None or flaw.kind != "nan":
        return None
    return Finding("the comparator is not an order if a key is NaN", flaw.evidence, op=deciding_op(op))
