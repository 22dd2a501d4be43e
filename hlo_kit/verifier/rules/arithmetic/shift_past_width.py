"""A shift by a negative amount, or by the width of its type or more.

The spec does not say what that gives. XLA shifts every bit out, while processors, and back ends that use their
shifts as they are, take the amount modulo the width. The usual source is a rotation by zero.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.ir.attributes import integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import SHIFTS
from hlo_kit.verifier.analyses.facts import Facts
from hlo_kit.verifier.analyses.flow import users
from hlo_kit.verifier.analyses.guards import beyond, is_masked
from hlo_kit.verifier.analyses.origins import CARRIERS
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", *SHIFTS, help="mask the amount with the width less one, or select the result for large amounts")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (dtype := analysis.dtype_of(op.result)) is None:
        return None
    width = bit_width(dtype)
    for frame, (amounts,) in analysis.cases(op, [op.operands[1]], fine=(0, width - 1)):
        amount = amounts.outside(0, width - 1)
        if amount is None or _splits_seed(op, analysis, amounts):
            continue
        if not is_masked(analysis, op, frame, [op.operands[1]], beyond(amounts, 0, width - 1)):
            evidence = f"the amount reaches {amount}{when(frame)}, where only 0 to {width - 1} are defined"
            return Finding(f"a shift goes past the {width} bits of {dtype_name(dtype)}", evidence)
    return None


def _splits_seed(op: Op, analysis: Analysis, amounts: Facts) -> bool:
    """JAX makes a key by joining `seed >> 32` to the seed's low word, even where the seed has only 32 bits."""
    if name_of(op) != "shift_right_logical" or not amounts.low == amounts.high == 32:
        return False
    taken = users(op.result, CARRIERS)
    if [(name_of(user), slot) for user, slot in taken] != [("concatenate", 0)]:
        return False
    key = analysis.type_of(taken[0][0].result)
    return key is not None and key.shape[integer(taken[0][0], "dimension")] == 2
