"""A conversion between signed and unsigned integers that changes a value.

A negative number becomes a huge one, or the other way round. Back ends keep the bits, and hashes and random number
generators rely on that, but the spec does not promise it.
"""

from hlo_kit.ir import bit_width, dtype_name, kind_of
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import integer_limits
from hlo_kit.verifier.analyses.flow import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion


@rule("note", "convert", help="use bitcast_convert if the bits are meant, and otherwise clamp first")
def check(op: Op, analysis: Analysis) -> Finding | None:
    dtypes = conversion(op, analysis)
    if dtypes is None or {kind_of(dtype) for dtype in dtypes} != {"signed", "unsigned"}:
        return None
    low, high = integer_limits(dtypes[1])
    for frame, (facts,) in analysis.cases(op, [op.operands[0]]):
        value = facts.outside(low, high if bit_width(dtypes[0]) == bit_width(dtypes[1]) else facts.high)
        if value is not None and not facts.random and not is_masked(analysis, op.result, frame):
            result = (value - low) % (high - low + 1) + low
            return Finding(
                f"a value changes as it becomes {dtype_name(dtypes[1])}", f"{value} becomes {result}{when(frame)}"
            )
    return None
