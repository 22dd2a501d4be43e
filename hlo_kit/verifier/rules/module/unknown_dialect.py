"""Ops of a dialect that jaxlib does not know.

They are read as opaque: the rules check the StableHLO around them and know nothing of what they return. If one is
written in its dialect's own syntax, its regions go unchecked as well. A back end must know the dialect to run the
module.
"""

from hlo_kit.ir.navigation import walk
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("note", "func.func", help="lower these ops to StableHLO before the module is shipped")
def check(op: Op, analysis: Analysis) -> Finding | None:
    unknown = [inner for inner in walk(op) if not op.context.is_registered_operation(inner.name)]
    if not unknown:
        return None
    dialects = ", ".join(sorted({inner.name.partition(".")[0] for inner in unknown}))
    return Finding(f"this function has ops that were not checked, from {dialects}", op=unknown[0])
