"""A shift amount that is limited, but not to less than the width.

`32 - (n & 31)` is 32 whenever `n` is a multiple of 32, so a rotation written with it fails for those amounts alone.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import SHIFTS
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("note", *SHIFTS, help="mask the amount with the width less one after any arithmetic on it")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (tensor := analysis.type_of(op.result)) is None:
        return None
    width = bit_width(tensor.dtype)
    for frame, (amounts,) in analysis.cases(op, [op.operands[1]], fine=(0, width - 1)):
        limit = amounts.limit_outside(0, width - 1)
        if limit is not None and not is_masked(analysis, op, frame, [op.operands[1]]):
            evidence = f"it may reach {limit}{when(frame)}, where only 0 to {width - 1} are defined"
            return Finding(f"the limit on a shift amount is too loose for {dtype_name(tensor.dtype)}", evidence)
    return None
