"""A scatter that promises `unique_indices` and repeats one.

The promise lets a back end drop its atomic operations, and the spec makes a broken one undefined behaviour. A CPU
usually gives the expected result all the same, and a GPU loses updates. Windows that overlap count as repeats, and
indices that are out of bounds do not.
"""

from hlo_kit.ir.attributes import is_set
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.collisions import collision_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, Fix, rule


@rule("error", "scatter", help="set unique_indices = false, or make the indices differ")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if not is_set(op, "unique_indices") or (collision := collision_of(op, analysis)) is None:
        return None
    fix = Fix.of_flag("unique_indices", "false", safe=True)
    return Finding("unique_indices is true, and the indices are not unique", collision.evidence, (fix,))
