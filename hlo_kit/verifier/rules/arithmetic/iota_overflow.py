"""An iota that counts further than its type can.

An i8 wraps after 127. A float skips integers beyond its significand: f16 after 2,048, bf16 after 256 and f32 after
16,777,216. Positions and indices made this way repeat.
"""

from hlo_kit.ir import dtype_name
from hlo_kit.ir.attributes import integer
from hlo_kit.ir.limits import largest_count
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", "iota", "dynamic_iota", help="count in i32 or i64")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (tensor := analysis.type_of(op.result)) is None or 0 in tensor.shape:
        return None
    last, largest = tensor.shape[integer(op, "iota_dimension")] - 1, largest_count(tensor.dtype)
    if last <= largest:
        return None
    name = dtype_name(tensor.dtype)
    return Finding(f"this iota does not fit in {name}", f"it counts to {last}, and {name} cannot hold {largest + 1}")
