"""Shorten dimensions. Where the fault needs a size, this ends at the threshold."""

from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.resizing import Dimension, dimensions_of, resized
from hlo_kit.differential.reduce.search import lowest

ORDER = (Stage.SHAPES, 0)


def run(problem: Problem) -> None:
    for dimension in dimensions_of(problem.best.module):
        _shorten(problem, dimension)


def _shorten(problem: Problem, dimension: Dimension) -> None:
    """Every candidate is cut from the case as it was, since a new size may equal that of another dimension."""
    case = problem.best
    start, size = 0, dimension.size

    def keep(first: int, count: int) -> bool:
        nonlocal start, size
        accepted = problem.consider(resized(case, dimension, slice(first, first + count)))
        if accepted:
            start, size = first, count
        return accepted

    if keep(0, 1):
        return
    while size > 2 and (keep(start, half := (size + 1) // 2) or keep(start + size - half, half)):
        pass
    if size > 1 and keep(start, size - 1):
        lowest(lambda count: keep(start, count), size // 2, size)
    if size > 1 and keep(start + 1, size - 1):
        lowest(lambda count: keep(start + size - count, count), size // 2, size)
