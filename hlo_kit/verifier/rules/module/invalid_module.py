"""A module that MLIR's own verifier rejects.

No back end will take it. The verifier stops at its first complaint, and no other rule runs until that is mended.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("error", help="mend this first, since the other rules cannot run on an invalid module")
def check(op: Op, analysis: Analysis) -> Finding | None:
    """Watches no op: the parser verifies as it reads, and the engine reports its complaint under this name."""
    return None
