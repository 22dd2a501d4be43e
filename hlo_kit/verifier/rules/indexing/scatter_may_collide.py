"""An overwriting scatter whose indices are not known to differ.

If two of them are ever equal, the back end decides which update remains. If they never are, saying so makes the
scatter faster on a GPU.
"""

from hlo_kit.ir.attributes import is_set
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.collisions import collision_of, has_one_update, may_collide, overwrites
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.rule import Finding, rule


@rule(
    "note",
    "scatter",
    help="set unique_indices = true if that is so, and otherwise combine with add, maximum or minimum",
)
def check(op: Op, analysis: Analysis) -> Finding | None:
    region = region_of(op, analysis)
    if region is None or is_set(op, "unique_indices") or not overwrites(region) or collision_of(op, analysis):
        return None
    if not may_collide(op, analysis) or has_one_update(op, analysis, analysis.values.root):
        return None
    return Finding("updates overwrite each other if two indices are equal")
