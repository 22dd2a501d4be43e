"""A shift by a negative amount, or by the width of its type or more.

The spec does not say what that gives. XLA shifts every bit out, while processors, and back ends that use their
shifts as they are, take the amount modulo the width. The usual source is a rotation by zero.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import SHIFTS
from hlo_kit.verifier.analyses.facts import Facts
from hlo_kit.verifier.analyses.flow import is_masked, users
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion


@rule("warning", *SHIFTS, help="mask the amount with the width less one, or select the result for large amounts")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (dtypes := conversion(op, analysis)) is None:
        return None
    width = bit_width(dtypes[0])
    for frame, (amounts,) in analysis.cases(op, [op.operands[1]]):
        amount = amounts.outside(0, width - 1)
        if amount is not None and not is_masked(analysis, op.result, frame) and not _splits_seed(op, analysis, amounts):
            evidence = f"the amount reaches {amount}{when(frame)}, where only 0 to {width - 1} are defined"
            return Finding(f"a shift goes past the {width} bits of {dtype_name(dtypes[0])}", evidence)
    return None


def _splits_seed(op: Op, analysis: Analysis, amounts: Facts) -> bool:
    """JAX takes the high word of every seed as `convert(seed >> 32)`, even of a seed that has only 32 bits."""
    taken = [user for user, _ in users(op.result)]
    if name_of(op) != "shift_right_logical" or not amounts.low == amounts.high == 32 or len(taken) != 1:
        return False
    dtypes = conversion(taken[0], analysis) if name_of(taken[0]) == "convert" else None
    return dtypes is not None and dtype_name(dtypes[1]) == "ui32"
