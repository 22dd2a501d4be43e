"""A shift amount that is limited, but not to less than the width.

`32 - (n & 31)` is 32 whenever `n` is a multiple of 32, so a rotation written with it fails for those amounts alone.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import SHIFTS
from hlo_kit.verifier.analyses.facts import any_of
from hlo_kit.verifier.analyses.flow import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("note", *SHIFTS, help="mask the amount with the width less one after any arithmetic on it")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (tensor := analysis.type_of(op.result)) is None:
        return None
    width = bit_width(tensor.dtype)
    for frame, (amounts,) in analysis.cases(op, [op.operands[1]]):
        # A far wider range comes from a type, and says nothing of what the author expects.
        is_loose = not amounts.reach and 0 <= amounts.low < width <= amounts.high <= 2 * width
        if is_loose and amounts.high < any_of(tensor.dtype).high and not is_masked(analysis, op.result, frame):
            evidence = (
                f"it is from {amounts.low} to {amounts.high}{when(frame)}, where only 0 to {width - 1} are defined"
            )
            return Finding(f"a shift amount may reach the width of {dtype_name(tensor.dtype)}", evidence)
    return None
