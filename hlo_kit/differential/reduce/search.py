"""The ways in which passes choose what to try next."""

from collections.abc import Callable, Iterable

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.problem import Problem


def sweep(problem: Problem, count: Callable[[Case], int], without: Callable[[Case, slice], Case | None]) -> None:
    """Try to do without runs of items, the last first, halving the runs' length down to one.

    That takes about 2 k log n tests where k of n items are needed.
    """
    length = count(problem.best)
    while length:
        stop = count(problem.best)
        while stop:
            start = max(0, stop - length)
            stop = (
                min(start, count(problem.best))
                if problem.consider(without(problem.best, slice(start, stop)))
                else start
            )
        length = 0 if length == 1 else (min(length, count(problem.best)) + 1) // 2


def each(problem: Problem, count: Callable[[Case], int], offers: Callable[[Case, int], Iterable[Case | None]]) -> None:
    """For each item, the last first, take the first of its candidates that is accepted."""
    position = count(problem.best)
    while position:
        position -= 1
        if any(map(problem.consider, offers(problem.best, position))):
            position = min(position, count(problem.best))


def lowest(holds: Callable[[int], bool], fails: int, works: int) -> int:
    """The threshold between a number that fails and a greater one that works, by bisection."""
    while works - fails > 1:
        middle = (fails + works) // 2
        fails, works = (fails, middle) if holds(middle) else (middle, works)
    return works
