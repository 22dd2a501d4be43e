"""Drop what no result needs."""

from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem

ORDER = (Stage.COARSE, 0)


def run(problem: Problem) -> None:
    problem.consider(Edit(problem.best).finish())
