"""An init value that comes straight from the module's caller.

A back end may mix the init value in any number of times. Unless the caller always passes the reducer's identity, a
sum or a product then differs between devices.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.flow import origin
from hlo_kit.verifier.analyses.program import Op, producer
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, terms_combined
from hlo_kit.verifier.analyses.regions import plain_operation, region_of
from hlo_kit.verifier.rule import Finding, rule


@rule("note", *REDUCTIONS, help="start from the reducer's identity, and combine the argument with the result")
def check(op: Op, analysis: Analysis) -> Finding | None:
    region = region_of(op, analysis)
    if region is None or plain_operation(region) not in ("add", "multiply", "xor") or terms_combined(op, analysis) < 2:
        return None
    for visit in analysis.visits(op):
        source, _ = origin(analysis, op.operands[1], visit.frame, ("reshape", "convert"))
        if (
            not visit.any_caller
            and producer(source) is None
            and not analysis.values.facts(source, visit.frame).is_exact
        ):
            return Finding("the init value is an argument, and may be applied more than once")
    return None
