"""An explicit `compare_type` of NOTYPE.

NOTYPE is how MLIR stores a missing attribute, and is not among the spec's values (compare C3). XLA reads it as
missing, and nothing obliges another consumer to. Leaving the attribute out is correct and is not reported.
"""

from hlo_kit.ir import dtype_name
from hlo_kit.ir.attributes import enum
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, Fix, rule
from hlo_kit.verifier.rules.compare import COMPARES, allowed_for, compared


@rule("warning", *COMPARES, help="leave compare_type out, or give the one that the element type demands")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if enum(op, "compare_type") != "NOTYPE":
        return None
    summary = "compare_type is NOTYPE, which the spec does not define"
    if (dtype := compared(op, analysis)) is None:
        return Finding(summary)
    wanted = allowed_for(dtype)[0]
    return Finding(summary, f"{dtype_name(dtype)} compares as {wanted}", (Fix.of_enum("NOTYPE", wanted, safe=True),))
