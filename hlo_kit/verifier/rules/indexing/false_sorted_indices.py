"""A gather or scatter that promises `indices_are_sorted` for indices that are not.

The spec makes a broken promise undefined behaviour: a back end may skip the sort that its algorithm relies on. Each
batch is judged apart.
"""

import numpy as np

from hlo_kit.ir.attributes import is_set
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import Array
from hlo_kit.verifier.analyses.indexing import access_of, rows
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, Fix, rule


def _descents(known: Array) -> Array:
    """The batch and row of each index vector that is greater than the next."""
    before, after = known[:, :-1], known[:, 1:]
    first_change = (before != after).argmax(axis=-1)[..., None]
    return np.argwhere(np.take_along_axis(before > after, first_change, axis=-1)[..., 0])


@rule("error", "gather", "dynamic_gather", "scatter", help="set indices_are_sorted = false, or sort the indices")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if not is_set(op, "indices_are_sorted") or (access := access_of(op, analysis)) is None or access.rows_per_batch < 2:
        return None
    by_dimension = np.argsort([axis.dimension for axis in access.axes])
    for frame, (facts,) in analysis.cases(op, access.indices):
        if facts.is_splat or (known := rows(access, facts)) is None:
            continue
        # The spec leaves open which of a vector's components leads, so either will do.
        if len(descents := _descents(known)) and len(_descents(known[..., by_dimension])):
            batch, row = descents[0]
            evidence = (
                f"index {known[batch, row].tolist()} is followed by {known[batch, row + 1].tolist()}{when(frame)}"
            )
            fix = Fix.of_flag("indices_are_sorted", "false", safe=True)
            return Finding("indices_are_sorted is true, and the indices are not sorted", evidence, (fix,))
    return None
