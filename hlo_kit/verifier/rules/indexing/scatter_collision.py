"""Updates that overwrite each other.

A scatter applies its updates in any order. If two of them go to one element and the region keeps only the newer
value, the back end decides which of them remains. Updates that are all the same are not reported.
"""

from hlo_kit.ir.attributes import is_set
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.collisions import collision_of, has_one_update
from hlo_kit.verifier.analyses.indexing import is_guarded
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.reducers import update_order_matters
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", "scatter", help="make the indices differ, or combine the updates with add, maximum or minimum")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if is_set(op, "unique_indices") or not update_order_matters(op, analysis):
        return None
    collision = collision_of(op, analysis)
    if collision is None or has_one_update(op, analysis, collision.frame) or is_guarded(op, analysis, collision.frame):
        return None
    return Finding("updates collide, and the back end decides which of them wins", collision.evidence)
