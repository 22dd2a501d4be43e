"""A scatter that combines its updates in a way that depends on their order.

Updates to one element are applied in any order, so the region must give the same result either way. Adding and
subtracting do; averaging, or subtracting the old value from the update, do not. A plain overwrite is left to
`scatter-collision`.
"""

from hlo_kit.ir.attributes import is_set
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.collisions import collision_of, may_collide, overwrites
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.reducers import update_order_matters
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.rule import Finding, rule


@rule(
    "warning", "scatter", help="combine with add, multiply, maximum or minimum, or set unique_indices if that is true"
)
def check(op: Op, analysis: Analysis) -> Finding | None:
    region = region_of(op, analysis)
    if region is None or is_set(op, "unique_indices") or overwrites(region):
        return None
    evidence = update_order_matters(op, analysis)
    if evidence is None or collision_of(op, analysis) or not may_collide(op, analysis):
        return None
    return Finding("two updates of one element give a result that depends on their order", evidence)
