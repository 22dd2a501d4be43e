"""An index type that cannot reach the end of its dimension.

Part of the operand can then never be addressed, and an index that should reach it has already wrapped. Back ends
also work out their bounds in the index type: XLA's CPU scatter has dropped updates that were in range for this
reason.
"""

from collections.abc import Iterator

from hlo_kit.ir import DType, dtype_name, kind_of
from hlo_kit.ir.limits import is_integer, largest_count
from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.indexing import INDEXING, access_of
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion

_LARGEST_I8 = 127


@rule("warning", *INDEXING, help="convert the indices to i32 or i64 before anything can wrap")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (access := access_of(op, analysis)) is None:
        return None
    for number, axis in enumerate(access.axes):
        index = access.indices[min(number, len(access.indices) - 1)]
        if axis.window < 0:
            continue
        earlier = _narrowings(op, index, analysis) if axis.last_start > _LARGEST_I8 else ()
        dtype = min([access.index_type.dtype, *earlier], key=largest_count)
        name, largest = dtype_name(dtype), largest_count(dtype)
        # A read at a known place asks for no more than its type holds.
        if axis.last_start > largest and (name_of(op) == "scatter" or not analysis.overall(op, index).is_exact):
            evidence = f"the last start is {axis.last_start}, and {name} ends at {largest}"
            return Finding(f"{name} indices cannot cover {axis}", evidence)
    return None


def _narrowings(op: Op, index: Value, analysis: Analysis) -> Iterator[DType]:
    """The types through which an integer index was squeezed on its way here, and which it may not have fitted."""
    for frame in analysis.frames(op) if analysis.has("convert") else ():
        value = index
        while True:
            value, frame = origin(analysis, value, frame, ("reshape", "broadcast_in_dim", "transpose"))
            maker = made_by(value, "convert")
            dtypes = conversion(maker, analysis) if maker else None
            if maker is None or dtypes is None or kind_of(dtypes[1]) == "bool" or not is_integer(dtypes[0]):
                break
            value = maker.operands[0]
            if analysis.values.facts(value, frame).high > largest_count(dtypes[1]) and analysis.values.budget > 0:
                yield dtypes[1]
