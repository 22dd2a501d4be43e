"""A `compare_type` that contradicts the element type.

The spec (compare C3) fixes it: SIGNED for signed integers, UNSIGNED for unsigned integers and booleans, FLOAT or
TOTALORDER for floats, and FLOAT for complex numbers. MLIR's verifier accepts any pairing. Back ends then refuse the
op, ignore the attribute, or change how they order NaN and zeros.
"""

from hlo_kit.ir import dtype_name
from hlo_kit.ir.attributes import enum
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, Fix, rule
from hlo_kit.verifier.rules.compare import COMPARES, allowed_for, compared


@rule("error", *COMPARES, help="leave compare_type out; to compare as another type, convert or bitcast the operands")
def check(op: Op, analysis: Analysis) -> Finding | None:
    given = enum(op, "compare_type")
    if given in (None, "NOTYPE") or (dtype := compared(op, analysis)) is None or given in allowed_for(dtype):
        return None
    return Finding(
        f"compare_type {given} contradicts the element type {dtype_name(dtype)}",
        f"compare C3 demands {' or '.join(allowed_for(dtype))} for {dtype_name(dtype)}",
        (Fix.of_enum(str(given), allowed_for(dtype)[0], safe=False),),
    )
