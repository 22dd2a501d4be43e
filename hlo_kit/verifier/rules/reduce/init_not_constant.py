"""An init value that is known only when the module runs.

A back end may mix the init value in any number of times. Unless it is always the reducer's identity, a sum or a
product then differs between devices.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.operands import inits_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, terms_combined
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.analyses.regions import plain_operations
from hlo_kit.verifier.rule import Finding, rule


@rule("note", *REDUCTIONS, help="start from the reducer's identity, and combine the value with the result")
def check(op: Op, analysis: Analysis) -> Finding | None:
    region = region_of(op, analysis)
    if region is None or terms_combined(op, analysis) < 2:
        return None
    for name, init in zip(plain_operations(region), inits_of(op), strict=False):
        cases = (analysis.values.facts(init, frame) for frame in analysis.frames(op))
        is_known = analysis.overall(op, init).is_exact or all(facts.is_exact for facts in cases)
        if name in ("add", "multiply", "xor") and not is_known and analysis.values.budget > 0:
            return Finding("the init value is not a constant, and may be applied more than once")
    return None
