"""The order in which passes run."""

import pkgutil
from collections.abc import Callable, Collection, Iterable
from contextlib import closing
from importlib import import_module
from itertools import groupby
from typing import Any

from hlo_kit.differential.reduce import passes
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.observer import Observer
from hlo_kit.differential.reduce.problem import Observe, OutOfBudgetError, Problem, Test


def reduce(
    case: Case,
    test: Test,
    *,
    seconds: float | None = None,
    most_tests: int | None = None,
    hints: Iterable[Case] = (),
    skip: Collection[str] = (),
    on_smaller: Callable[[Problem], None] | None = None,
    on_early_stop: Callable[[], None] = lambda: None,
    observe: Observe | None = None,
) -> Case:
    """The smallest case found that passes `test`, which `case` is taken to pass.

    After `seconds` or `most_tests` it calls `on_early_stop` and ends. `hints` are tried first, and `skip` names passes
    to leave out.
    `observe` runs parts of the module to learn their values, by default on `cpu` or, if they are long, the interpreter.
    """
    with closing(Observer()) as observer:
        problem = Problem(
            case, test, observe or observer, on_smaller=on_smaller, seconds=seconds, most_tests=most_tests
        )
        try:
            for hint in hints:
                problem.consider(hint)
            _run_schedule(problem, skip)
        except OutOfBudgetError:
            on_early_stop()
    return problem.best


def all_passes() -> dict[str, Any]:
    """The modules in `passes/`, by name and in order."""
    found = {
        each.name: import_module(f"{passes.__name__}.{each.name}") for each in pkgutil.iter_modules(passes.__path__)
    }
    return dict(sorted(found.items(), key=lambda item: item[1].ORDER))


def _run_schedule(problem: Problem, skip: Collection[str]) -> None:
    """Run a stage only when those before it can do no more, until none can."""
    chosen = [(name, each) for name, each in all_passes().items() if name not in skip]
    stages = [list(stage) for _, stage in groupby(chosen, key=lambda item: item[1].ORDER[0])]
    position = 0
    while position < len(stages):
        before = problem.best
        for name, each in stages[position]:
            problem.step = name
            each.run(problem)
        position = position + 1 if problem.best is before else 0
