"""A case, and the test that a smaller one must pass. Passes offer candidates; this alone decides on them."""

import math
import time
from collections.abc import Callable
from typing import TypeAlias

from hlo_kit.differential.reduce.case import Case
from hlo_kit.ir import Module, mlir
from hlo_kit.runtime import Array

Test: TypeAlias = Callable[[Case], bool]
"""Whether a case is still interesting."""
Observe: TypeAlias = Callable[[Module, list[Array]], tuple[Array, ...] | None]
"""Runs a module on a device that is trusted to, and gives None if it cannot."""


class OutOfBudgetError(Exception):
    pass


class Problem:
    def __init__(
        self,
        case: Case,
        test: Test,
        observe: Observe,
        *,
        on_smaller: Callable[["Problem"], None] | None = None,
        seconds: float | None = None,
        most_tests: int | None = None,
    ) -> None:
        self.best = case
        self.observe = observe
        self.tests = 0
        self.step = "hint"
        """The name of the pass at work."""
        self._test = test
        self._on_smaller = on_smaller
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._most_tests = math.inf if most_tests is None else most_tests
        self._answers: dict[bytes, bool] = {}

    def consider(self, candidate: Case | None) -> bool:
        """Make the candidate the best case if it is valid, smaller and interesting. None is no candidate."""
        self._check_budget()
        if candidate is None or not is_valid(candidate) or not candidate.is_smaller_than(self.best):
            return False
        if not self._ask(candidate):
            return False
        self.best = candidate
        if self._on_smaller:
            self._on_smaller(self)
        return True

    def holds(self, probe: Case) -> bool:
        """Test a case of any size, only to learn where to look."""
        self._check_budget()
        return is_valid(probe) and self._ask(probe)

    def _ask(self, case: Case) -> bool:
        if case.digest not in self._answers:
            self.tests += 1
            self._answers[case.digest] = self._test(case)
        return self._answers[case.digest]

    def _check_budget(self) -> None:
        if time.monotonic() > self._deadline or self.tests >= self._most_tests:
            raise OutOfBudgetError


def is_valid(case: Case) -> bool:
    try:
        return bool(case.module.mlir.operation.verify())
    except mlir.MLIRError:
        return False
