"""A bitcast between booleans and a wider type.

To the verifier an i1 is one bit, and to XLA and most other back ends it is a byte. Eight booleans therefore do not
become one ui8: XLA returns eight bytes where the signature declares one.
"""

from hlo_kit.ir import dtype_name, kind_of
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion


@rule("warning", "bitcast_convert", help="pack and unpack the bits with convert, shifts and `or`")
def check(op: Op, analysis: Analysis) -> Finding | None:
    dtypes = conversion(op, analysis)
    if dtypes is None or [kind_of(dtype) for dtype in dtypes].count("bool") != 1:
        return None
    summary = "a bitcast from {} to {} depends on how booleans are stored".format(*map(dtype_name, dtypes))
    return Finding(summary, "the spec counts one bit for each, and XLA stores a byte")
