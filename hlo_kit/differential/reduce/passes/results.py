"""Return fewer results."""

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import sweep

ORDER = (Stage.COARSE, 1)


def run(problem: Problem) -> None:
    sweep(problem, lambda case: case.structure.results, _without)


def _without(case: Case, chosen: slice) -> Case | None:
    edit = Edit(case)
    kept = edit.results
    del kept[chosen]
    if not kept:
        return None
    edit.set_results(kept)
    return edit.finish()
