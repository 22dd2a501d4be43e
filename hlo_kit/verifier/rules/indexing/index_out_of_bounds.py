"""An index that is sure to fall outside its operand.

The spec has gather and the dynamic slices clamp such an index, and scatter drop the update, so the mistake makes no
noise and reads the wrong element. Some back ends do not clamp at all. An access whose result is then masked by a
`select`, as in `jnp.take`, is not reported, and neither is a histogram of a running sum, as in `jnp.nonzero`.
"""

from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.collisions import has_one_update
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.guards import beyond, causes_of
from hlo_kit.verifier.analyses.indexing import INDEXING, is_guarded, starts
from hlo_kit.verifier.analyses.program import Op, made_by, name_of
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", *INDEXING, help="correct the index, or clamp it yourself if that is what is meant")
def check(op: Op, analysis: Analysis) -> Finding | None:
    for frame, axis, facts in starts(op, analysis):
        index = facts.outside(0, axis.last_start)
        if index is None or _counts_offsets(op, analysis, frame):
            continue
        if not is_guarded(op, analysis, frame, beyond(facts, 0, axis.last_start)):
            fate = "the update is dropped" if name_of(op) == "scatter" else "it is clamped"
            evidence = f"it reaches {index}{when(frame)}, where only 0 to {axis.last_start} fit, so {fate}"
            return Finding(f"an index is out of bounds for {axis}", evidence)
    return None


def _counts_offsets(op: Op, analysis: Analysis, frame: Frame) -> bool:
    """`jnp.nonzero` counts how often a running sum takes each value, and means to drop those past its result's end."""
    if name_of(op) != "scatter" or not has_one_update(op, analysis, frame):
        return False
    return any(made_by(value, "reduce_window") for value, _ in causes_of(analysis, [(op.operands[1], frame)]))
