"""A shift amount that is limited, but not to less than the width.

`32 - (n & 31)` is 32 whenever `n` is a multiple of 32, so a rotation written with it fails for those amounts alone.
So does `32 - n` where `n` is an argument.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.ir.navigation import parameter, producer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import SHIFTS
from hlo_kit.verifier.analyses.flow import origin
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule

_CARRIERS = ("reshape", "broadcast_in_dim", "convert")


@rule("note", *SHIFTS, help="mask the amount with the width less one after any arithmetic on it")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (tensor := analysis.type_of(op.result)) is None:
        return None
    width = bit_width(tensor.dtype)
    for frame, (amounts,) in analysis.cases(op, [op.operands[1]], fine=(0, width - 1)):
        limit = amounts.limit_outside(0, width - 1)
        if limit is None and frame in analysis.frames(op) and _is_width_less_argument(op, analysis, frame, width):
            limit = width
        if limit is not None and not is_masked(analysis, op, frame, [op.operands[1]]):
            evidence = f"it may reach {limit}{when(frame)}, where only 0 to {width - 1} are defined"
            return Finding(f"the limit on a shift amount is too loose for {dtype_name(tensor.dtype)}", evidence)
    return None


def _is_width_less_argument(op: Op, analysis: Analysis, frame: Frame, width: int) -> bool:
    amount, frame = origin(analysis, op.operands[1], frame, _CARRIERS)
    if (maker := producer(amount)) is None or name_of(maker) != "subtract":
        return False
    whole, source = (
        analysis.values.facts(maker.operands[0], frame),
        origin(analysis, maker.operands[1], frame, _CARRIERS),
    )
    is_argument = producer(source[0]) is None and name_of(parameter(source[0])[0]) == "func.func"
    return is_argument and bool(whole.low == whole.high == width)
