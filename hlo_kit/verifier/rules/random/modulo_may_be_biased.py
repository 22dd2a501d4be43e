"""A remainder of random bits by a number that may be too large for them.

The bias can be more than one part in 65,536: the divisor is known only when the module runs and its type allows that,
or the bias is sure but too slight for `modulo-bias`.
"""

from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.random import TOLERATED, is_evened_out, takes_a_draw

_NEGLIGIBLE = 2**16


@rule("note", "remainder", help="draw bits that are twice as wide as the divisor")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if not takes_a_draw(op, analysis):
        return None
    for frame in analysis.frames(op):
        bits, divisor = (analysis.values.facts(value, frame) for value in op.operands)
        values = bits.high - bits.low + 1
        is_short = bits.is_uniform and 0 < values < _NEGLIGIBLE * divisor.high
        if is_short and divisor.is_exact:
            is_short = values % divisor.high and values >= TOLERATED * divisor.high
        if is_short and not is_evened_out(op, analysis, frame):
            evidence = f"the bits take {values} values, and the divisor may reach {divisor.high}{when(frame)}"
            return Finding("this remainder of random bits may be biased", evidence)
    return None
