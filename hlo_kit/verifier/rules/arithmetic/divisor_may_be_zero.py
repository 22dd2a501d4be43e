"""An integer divisor that is limited, in a way that still lets zero through.

A count of booleans is zero if none is true, so the mean of a masked selection divides by zero for an empty mask.
`maximum(n, 0)` and `n % 8` can be zero too.
"""

import math

from hlo_kit.ir.limits import is_integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("note", "divide", "remainder", help="take the maximum of the divisor and 1")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (dtype := analysis.dtype_of(op.result)) is None or not is_integer(dtype):
        return None
    for frame, (divisor,) in analysis.cases(op, [op.operands[1]], fine=(1, math.inf)):
        if 0 in divisor.limits and not divisor.includes(0) and not is_masked(analysis, op, frame, [op.operands[1]]):
            evidence = f"it is from {divisor.low} to {divisor.high}{when(frame)}"
            return Finding("a divisor is zero for some inputs", evidence)
    return None
