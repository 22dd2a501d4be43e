"""Inline calls and composites, so that the other passes reach what is in them."""

from contextlib import suppress

from hlo_kit.differential.inlining import inline_unprepared
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.errors import UnsupportedError

ORDER = (Stage.COARSE, 3)


def run(problem: Problem) -> None:
    with suppress(UnsupportedError):
        if len(problem.best.module.functions()) > 1:
            problem.consider(Case(inline_unprepared(problem.best.module), problem.best.inputs))
