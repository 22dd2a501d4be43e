"""A shift amount that is limited, but not to less than the width.

`32 - (n & 31)` is 32 whenever `n` is a multiple of 32, so a rotation written with it fails for those amounts alone.
So does `32 - n` where `n` is an argument.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.ir.navigation import parameter, producer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import SHIFTS
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.origins import CARRIERS, origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of
from hlo_kit.verifier.rule import Finding, rule


@rule("note", *SHIFTS, help="mask the amount with the width less one after any arithmetic on it")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (dtype := analysis.dtype_of(op.result)) is None:
        return None
    width = bit_width(dtype)
    for frame, (amounts,) in analysis.cases(op, [op.operands[1]], fine=(0, width - 1)):
        limit = amounts.limit_outside(0, width - 1)
        if limit is None and frame in analysis.frames(op) and _is_width_less_argument(op, analysis, frame, width):
            limit = width
        if limit is not None and not is_masked(analysis, op, frame, [op.operands[1]]):
            evidence = f"it may reach {limit}{when(frame)}, where only 0 to {width - 1} are defined"
            return Finding(f"the limit on a shift amount is too loose for {dtype_name(dtype)}", evidence)
    return None


def _is_width_less_argument(op: Op, analysis: Analysis, frame: Frame, width: int) -> bool:
    amount, frame = origin(analysis, op.operands[1], frame, CARRIERS)
    if (difference := made_by(amount, "subtract")) is None:
        return False
    whole = analysis.values.facts(difference.operands[0], frame)
    part, _ = origin(analysis, difference.operands[1], frame, CARRIERS)
    return whole.low == whole.high == width and producer(part) is None and name_of(parameter(part)[0]) == "func.func"
