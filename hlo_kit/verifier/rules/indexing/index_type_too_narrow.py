"""An index type that cannot reach the end of its dimension.

Part of the operand can then never be addressed, and an index that should reach it has already wrapped. Back ends
also work out their bounds in the index type: XLA's CPU scatter has dropped updates that were in range for this
reason.
"""

from hlo_kit.ir import dtype_name
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import integer_limits
from hlo_kit.verifier.analyses.indexing import INDEXING, access_of
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", *INDEXING, help="convert the indices to i32 or i64 before anything can wrap")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (access := access_of(op, analysis)) is None:
        return None
    name, largest = dtype_name(access.index_type.dtype), integer_limits(access.index_type.dtype)[1]
    for number, axis in enumerate(access.axes):
        if axis.window < 0 or axis.last_start <= largest:
            continue
        # A read at a known place asks for no more than its type holds.
        index = access.indices[min(number, len(access.indices) - 1)]
        if name_of(op) == "scatter" or not analysis.overall(op, index).is_exact:
            evidence = f"the last start is {axis.last_start}, and {name} ends at {largest}"
            return Finding(f"{name} indices cannot cover {axis}", evidence)
    return None
