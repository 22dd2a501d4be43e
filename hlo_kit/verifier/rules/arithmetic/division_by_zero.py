"""An integer division or remainder whose divisor is sure to be zero.

The spec gives it no result. XLA returns -1, other back ends return something else, and some kill the process. A
common source is the size of an empty tensor. A result that a `select` then drops is not reported.
"""

import math

from hlo_kit.ir.limits import is_integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.guards import beyond, is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("error", "divide", "remainder", help="take the maximum of the divisor and 1, and select what zero should give")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (dtype := analysis.dtype_of(op.result)) is None or not is_integer(dtype):
        return None
    for frame, (divisor,) in analysis.cases(op, [op.operands[1]], fine=(1, math.inf)):
        if not divisor.includes(0):
            continue
        nonzero = beyond(divisor, 0, 0)
        if not is_masked(analysis, op, frame, [op.operands[1]], None if nonzero is None else ~nonzero):
            verb = "is" if divisor.is_splat else f"runs from {divisor.low} to {divisor.high} and so reaches"
            return Finding("an integer is divided by zero", f"the divisor {verb} 0{when(frame)}")
    return None
