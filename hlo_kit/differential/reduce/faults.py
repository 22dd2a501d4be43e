"""Reducing what a comparison found, without sliding to some other fault on the way."""

import math
import re
import time
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from hlo_kit.differential.closeness import Run
from hlo_kit.differential.compare import DEFAULT_REPEATS, Comparer
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.schedule import all_passes, reduce
from hlo_kit.differential.report import Report
from hlo_kit.differential.sides import Job, Side
from hlo_kit.ir import Module, parse
from hlo_kit.verifier import lint

_BATCH = 4
_FIRST_BATCHES, _SAMPLED_BATCHES = 4, 12
_MISS_CHANCE = 1e-4
_MOST_BATCHES = 64
_MOST_STEPS_BACK = 32
_LEAST_RUN_SECONDS, _LEAST_COMPILE_SECONDS = 1.0, 5.0
_SOURCE_LINE = re.compile(r"\w+\.(?:cc|cpp|h):\d+")
_PARTICULARS = re.compile(r"%[\w.:\-]+ = .*|tensor<[^>]*>+|\w+\[[^\]]*\](?:\{[^}]*\})?|%[\w.\-]+|\S*\d\S*")
_LAST_WORDS = re.compile("LLVM ERROR|Assertion|Check failed|^F\\d{4} ")
_LAST_PASS = re.compile(r"Failed after [\w\-]+")
_GIST_WORDS = 16
_STOPPED_EARLY = "reducing stopped at its limit, so `hlo-kit reduce` may shrink this case further"


@dataclass(frozen=True)
class Reduced:
    case: Case
    report: Report
    """The comparison of the reduced case."""
    repeats: int | None
    """How many runs it takes to be sure of a fault that shows only at times."""

    def with_note(self, note: str) -> "Reduced":
        return replace(self, report=replace(self.report, notes=(*self.report.notes, note)))


def gist(message: str) -> str:
    """A failure's message without its shapes, names and numbers, which change as a module shrinks."""
    headline, *rest = message.strip().splitlines() or [""]
    # After an abort the first line tells only the signal.
    line = next((line for line in reversed(rest) if _LAST_WORDS.search(line)), headline)
    place, last_pass = _SOURCE_LINE.search(line), _LAST_PASS.search(message)
    words = re.findall(r"[A-Za-z_][\w.]*", _PARTICULARS.sub("", line[place.end() :] if place else line))
    return " ".join(filter(None, [place and place[0], *words[:_GIST_WORDS], last_pass and last_pass[0]]))


class SameFault:
    """The test of whether a case shows the fault of a report."""

    def __init__(self, comparer: Comparer, module: Module, report: Report) -> None:
        self.start = Case(module, tuple(report.inputs))
        self._comparer, self._first = comparer, report
        self._errors = _errors(self.start)
        self._failure = report.failure
        self._is_intermittent = report.verdict == "flaky" or bool(self._failure and self._failure.runs)
        runs_once = not self._is_intermittent and (self._failure is None or self._failure.stage == "compile")
        self._batch = 1 if runs_once else _BATCH
        self._batches = _FIRST_BATCHES if self._is_intermittent else 1
        self._limit = self._shorter_limit()
        self._passed: dict[bytes, Reduced] = {}
        self.best = Reduced(self.start, report, self.repeats)
        """The smallest case so far, not yet confirmed: what there is to show if reducing is cut short."""

    @property
    def repeats(self) -> int | None:
        return self._batch * self._batches if self._is_intermittent else None

    def __call__(self, case: Case) -> bool:
        report = self._shown(self._check_in_a_hurry, case, self._batches)
        if report is None or not _errors(case) <= self._errors:
            return False
        self._passed[case.digest] = Reduced(case, report, self.repeats)
        return True

    def reduce(
        self,
        name: str = "reduced.mlir",
        *,
        seconds: float | None = None,
        skip: Collection[str] = (),
        on_smaller: Callable[[Problem], None] | None = None,
        **options: Any,
    ) -> Reduced:
        """The report's lines are those of the reduced module's text, in a file called `name`."""
        # Starting from the located op alone also keeps any second fault of the module out of the way.
        finding = self._first.finding
        hints = [Case(finding.module.copy(), tuple(finding.inputs))] if finding else []
        deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        steps: deque[Case] = deque(maxlen=_MOST_STEPS_BACK)
        stopped_early = False

        def note_stop() -> None:
            nonlocal stopped_early
            stopped_early = True

        def result(case: Case, report: Report) -> Reduced:
            reduced = Reduced(case, report, self.repeats)
            return reduced.with_note(_STOPPED_EARLY) if stopped_early else reduced

        def note(problem: Problem) -> None:
            steps.append(problem.best)
            self._accept(problem.best)
            if on_smaller:
                on_smaller(problem)

        def shrink(case: Case, also_skip: Collection[str]) -> Case:
            left = deadline - time.monotonic()
            skipped = [*skip, *also_skip]
            return reduce(
                case, self, seconds=left, hints=hints, skip=skipped, on_smaller=note, on_early_stop=note_stop, **options
            )

        if self._is_intermittent:
            # A miss costs little in the coarse stage, so the fault's rate is measured after it, on a cheaper case.
            coarse = shrink(self.start, [key for key, each in all_passes().items() if each.ORDER[0] != Stage.COARSE])
            self._batches = self._batches_needed(coarse)
            shrink(coarse, ["elements"])  # With most elements zero, it would show ever more rarely.
        else:
            shrink(self.start, ())
        # A fault that reads stray memory, or a run that was only slow, may not show again: step back, ever further.
        for back in range(len(steps).bit_length()):
            case = steps[-(2**back)]
            if (report := self._confirm(case, name)) is None:
                continue
            if report.verdict == "flaky" and not self._is_intermittent:
                again = SameFault(self._comparer, case.module, report)
                left = deadline - time.monotonic()
                try:
                    return again.reduce(name, seconds=left, skip=skip, on_smaller=on_smaller, **options)
                finally:
                    self.best = again.best
            return result(case, report)
        return result(self.start, self._first)

    def _accept(self, case: Case) -> None:
        """Only a smaller case can be accepted later, so the reports of the others are let go."""
        self.best = self._passed[case.digest]
        self._passed = {digest: each for digest, each in self._passed.items() if each.case.is_smaller_than(case)}

    def _batches_needed(self, case: Case) -> int:
        hits = sum(self._shown(self._check_in_a_hurry, case, 1) is not None for _ in range(_SAMPLED_BATCHES))
        miss = 1 - (hits + 1) / (_SAMPLED_BATCHES + 2)
        return min(_MOST_BATCHES, math.ceil(math.log(_MISS_CHANCE, miss)))

    def _confirm(self, case: Case, name: str) -> Report | None:
        """As `diff` will run it: from its text, in new processes, with the full time limit."""
        for side in self._comparer.sides:
            side.worker.restart()
        reread = Case(parse(case.module.text(), name), case.inputs)
        check = partial(self._check, repeats=max(self._batch, DEFAULT_REPEATS), locate=True)
        report = self._shown(check, reread, self._batches)
        if report is None and self._first.verdict == "mismatch":  # Near its threshold it may show only at times.
            report = self._check(reread, repeats=_BATCH * _SAMPLED_BATCHES, locate=True)
            return report if report.verdict == "flaky" else None
        return report

    def _check(self, case: Case, **options: Any) -> Report:
        return self._comparer.check(case.module, case.inputs or (), **options)

    def _check_variation(self, case: Case) -> Report | None:
        """Only the flaky device repeats, and the devices are compared only once it has varied."""
        suspect = next(side for side in self._comparer.sides if side.name == self._first.device)
        outcome = suspect.run(case.module, case.inputs or (), self._batch)
        if outcome.status == "ok" and len({tuple(array.tobytes() for array in run) for run in outcome.runs}) == 1:
            return None

        def launch(side: Side, inputs: Run, repeats: int) -> Job:
            return (lambda: outcome) if side is suspect else side.job(case.module, inputs, repeats)

        return self._check(case, launch=launch)

    def _check_in_a_hurry(self, case: Case) -> Report | None:
        if self._first.verdict == "flaky":
            return self._check_variation(case)
        with self._comparer.hurried(self._limit):
            report = self._check(case, repeats=self._batch)
        slow_compile = any((outcome.status, outcome.stage) == ("timeout", "compile") for outcome in report.outcomes)
        too_hasty = slow_compile and self._limit < math.inf and not self._matches(report)
        return self._check(case, repeats=self._batch) if too_hasty else report

    def _shown(self, check: Callable[[Case], Report | None], case: Case, tries: int) -> Report | None:
        for _ in range(tries):
            if (report := check(case)) is None:
                continue
            if self._matches(report):
                return report
            if any(outcome.status != "ok" for outcome in report.outcomes):
                break
        return None

    def _matches(self, report: Report) -> bool:
        first = self._first
        if self._failure is not None:
            failure = report.failure
            return (
                failure is not None
                and (report.verdict, report.device, failure.stage) == (first.verdict, first.device, self._failure.stage)
                and gist(failure.message) == gist(self._failure.message)
            )
        return report.verdict in ("flaky", first.verdict)

    def _shorter_limit(self) -> float:
        """A hang, or a loop that a pass has made endless, costs the whole limit: keep that near what running takes."""
        running = max(outcome.seconds for outcome in self._first.outcomes)
        if self._first.verdict == "mismatch":
            return max(_LEAST_COMPILE_SECONDS, 20 * running)
        if self._failure is None or self._first.verdict != "timeout":
            return math.inf
        if self._failure.stage == "compile":
            return _LEAST_COMPILE_SECONDS
        started = time.monotonic()
        for side in self._comparer.sides:
            side.run(self.start.module, (), repeats=0)
        return max(_LEAST_RUN_SECONDS, 4 * (time.monotonic() - started), 20 * running)


def _errors(case: Case) -> set[str]:
    """A module that breaks the spec in a new way would move the blame from the back end to itself."""
    return {diagnostic.rule for diagnostic in lint(case.module) if diagnostic.severity == "error"}
