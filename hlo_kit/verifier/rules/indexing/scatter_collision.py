"""Updates that overwrite each other.

A scatter applies its updates in any order. If two of them go to one element and the region keeps only the newer
value, the back end decides which of them remains. Updates that are all the same are not reported.
"""

from hlo_kit.ir.editing import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.flow import origin
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.indexing import collision_of, is_guarded
from hlo_kit.verifier.analyses.program import Op, flag
from hlo_kit.verifier.analyses.reducers import update_order_matters
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", "scatter", help="make the indices differ, or combine the updates with add, maximum or minimum")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if flag(op, "unique_indices") or not update_order_matters(op, analysis):
        return None
    collision = collision_of(op, analysis)
    updates = list(op.operands)[len(op.results) + 1 :]
    if collision is None or all(_is_one_value(analysis, update, collision.frame) for update in updates):
        return None
    if is_guarded(op, analysis, collision.frame):
        return None
    return Finding("updates collide, and the back end decides which of them wins", collision.evidence)


def _is_one_value(analysis: Analysis, value: Value, frame: Frame) -> bool:
    source = analysis.type_of(origin(analysis, value, frame, ("broadcast_in_dim", "reshape", "convert"))[0])
    return (source is not None and source.size == 1) or analysis.values.facts(value, frame).is_splat
