"""A remainder of too few random bits.

Unless the divisor divides the number of values that the bits can take, the low remainders come up once more often
than the rest. This reports a bias of more than one part in 1,024.
"""

from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.flow import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.random import GENERATORS

_TOLERATED = 1024


@rule("warning", "remainder", help="draw wider bits, such as 64 for a 32-bit range")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if not analysis.has(*GENERATORS):
        return None
    for frame, (bits, divisor) in analysis.cases(op, list(op.operands)):
        if not (bits.is_uniform and divisor.is_splat and divisor.low > 0):
            continue
        values = bits.high - bits.low + 1
        rounds, favoured = divmod(values, divisor.low)
        if favoured and rounds < _TOLERATED and not is_masked(analysis, op.result, frame):
            odds = f"are {1 + 1 / rounds:.4g} times as likely as the rest" if rounds else "are all that ever come up"
            evidence = f"of {values} values modulo {divisor.low}, {favoured} results {odds}{when(frame)}"
            return Finding("this remainder of random bits is biased", evidence)
    return None
