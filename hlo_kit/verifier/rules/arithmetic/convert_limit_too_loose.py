"""A value that is limited before it becomes an integer, but to more than that type holds.

A pixel that is clamped to 256 does not fit in ui8, a sine has negative values, and 2147483647 is 2147483648 in f32.
"""

from hlo_kit.ir import dtype_name
from hlo_kit.ir.limits import is_integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion, room_in


@rule("note", "convert", help="limit the value to the range of the new type, with ends that the old type holds exactly")
def check(op: Op, analysis: Analysis) -> Finding | None:
    dtypes = conversion(op, analysis)
    if dtypes is None or not is_integer(dtypes[1]) or (room := room_in(*dtypes)) is None:
        return None
    for frame, (facts,) in analysis.cases(op, [op.operands[0]], fine=room):
        if (limit := facts.limit_outside(*room)) is not None and not is_masked(analysis, op, frame):
            summary = f"the limit on a value is too loose for {dtype_name(dtypes[1])}"
            return Finding(summary, f"it may reach {limit}{when(frame)}")
    return None
