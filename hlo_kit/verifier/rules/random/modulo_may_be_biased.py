"""A remainder of random bits by a number that may be too large for them.

The divisor is known only when the module runs, and its type allows one for which the bias is more than one part in
1,024.
"""

from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.random import TOLERATED, takes_a_draw


@rule("note", "remainder", help="draw bits that are twice as wide as the divisor")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if not takes_a_draw(op, analysis):
        return None
    for frame in analysis.frames(op):
        bits, divisor = (analysis.values.facts(value, frame) for value in op.operands)
        values = bits.high - bits.low + 1
        is_short = bits.is_uniform and not divisor.is_exact and values < TOLERATED * divisor.high
        if is_short and not is_masked(analysis, op, frame):
            evidence = f"the bits take {values} values, and the divisor may reach {divisor.high}{when(frame)}"
            return Finding("this remainder of random bits is biased for large divisors", evidence)
    return None
