"""An index whose meaning depends on how a back end widens it.

Back ends tend to treat indices as signed, and to work out their bounds in the index type. An unsigned index with
its top bit set may then be taken as negative, and a dimension that is larger than the signed type may be taken as
smaller.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.ir.limits import integer_limits
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.indexing import INDEXING, access_of, starts
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule


@rule("note", *INDEXING, help="convert the indices to i32 or i64")
def check(op: Op, analysis: Analysis) -> Finding | None:
    access = access_of(op, analysis)
    if access is None:
        return None
    dtype = access.index_type.dtype
    top_bit = 2 ** (bit_width(dtype) - 1)
    if all(axis.size < top_bit for axis in access.axes):
        return None
    for _, axis, facts in starts(op, analysis):
        if axis.last_start >= top_bit and facts.high >= top_bit:
            index = min(facts.high, axis.last_start)
            evidence = f"read as signed, index {index} of {axis} is {index - 2 * top_bit}"
            return Finding(f"a {dtype_name(dtype)} index can have its top bit set", evidence)
        largest = integer_limits(dtype)[1]
        is_too_narrow = axis.last_start > largest and (name_of(op) == "scatter" or not facts.is_exact)
        if axis.size > largest and not is_too_narrow:
            return Finding(f"the bound of {axis} does not fit in the index type {dtype_name(dtype)}")
    return None
