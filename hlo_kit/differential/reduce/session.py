"""From a user's module to a reduced case and its report, on disk at every step."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hlo_kit.differential.cases import split_inputs
from hlo_kit.differential.compare import DEFAULT_REPEATS, Comparer
from hlo_kit.differential.inputs import MEMORY_BUDGET, Inputs
from hlo_kit.differential.loading import load_case
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.faults import Reduced, SameFault
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.saving import report_path, save_case, save_comparison, save_script_report
from hlo_kit.differential.reduce.schedule import reduce
from hlo_kit.differential.reduce.script import Script
from hlo_kit.differential.report import Report
from hlo_kit.errors import HloKitError, InputError, UnsupportedError
from hlo_kit.ir import Module
from hlo_kit.runtime import Array
from hlo_kit.runtime.preparation.entry import choose_entry
from hlo_kit.runtime.worker import DEFAULT_TIMEOUT

_SECOND_LOOK_REPEATS = 24
_INTERRUPTED = "reducing was interrupted, so this case may shrink further and was not confirmed in new processes"


class NothingToReduceError(HloKitError):
    exit_status = 1


@dataclass
class Session:
    module: Module
    inputs: Sequence[Array]
    out: Path
    say: Callable[[str], None]
    """Takes each line of progress."""
    timeout: float | None = DEFAULT_TIMEOUT
    seconds: float | None = None
    seed: int = 0
    budget: int = MEMORY_BUDGET
    preparation: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.out.name or self.out.is_dir() or not self.out.parent.is_dir():
            raise InputError(f"cannot write {self.out}: name a file in a folder that exists")
        for path in (self.out, report_path(self.out)):
            if path.exists() and os.path.exists(self.module.name) and path.samefile(self.module.name):  # noqa: PTH110
                raise InputError(f"writing {path} would destroy the module that is being reduced; choose another name")

    def by_comparison(self, on: Sequence[str], repeats: int | None = None) -> tuple[Case, Report]:
        """One device is compared with itself, which finds crashes, hangs and flakiness."""
        with Comparer([*on, *on] if len(on) == 1 else on, timeout=self.timeout) as comparer:
            if any(side.home == "saved" for side in comparer.sides):
                raise InputError("saved results answer for one module alone; reduce on the machine that has the device")
            module, report = self._find_fault(comparer, repeats)
            self.say(f"{report.verdict}: {report.summary}")
            fault = SameFault(comparer, module, report)
            try:
                self._keep(fault.start, f"start, keeping the best case in {self.out}", fault.repeats)
                reduced = fault.reduce(
                    self.out.name, seconds=self.seconds, on_smaller=lambda now: self._keep_best(now, fault.repeats)
                )
            except KeyboardInterrupt:
                self._save(fault.best.with_note(_INTERRUPTED))
                self._say_interrupted(fault.best.case)
                raise
            self._save(reduced)
            return reduced.case, reduced.report

    def by_script(self, command: str) -> Case:
        with TemporaryDirectory(prefix="hlo-kit-") as folder:
            script = Script(command, Path(folder, f"candidate{self.out.suffix or '.mlir'}"), self.timeout)
            start = next(filter(script, self._starts()), None)
            if start is None:
                output = script.last_output().strip()[-1000:]
                raise NothingToReduceError(
                    "nothing to reduce: the test does not exit with 0 on the module"
                    + (output and f"; it said:\n{output}")
                )
            so_far = start, script.last_output()

            def keep(problem: Problem) -> None:
                nonlocal so_far
                so_far = problem.best, script.last_output()
                self._keep_best(problem)

            try:
                self._keep(start, f"start, keeping the best case in {self.out}")
                best = reduce(start, script, seconds=self.seconds, on_smaller=keep)
                holds = script(best)
            except KeyboardInterrupt:
                best, output = so_far
                save_case(best, self.out)
                save_script_report(best, command, output, self.out)
                self._say_interrupted(best)
                raise
            if not holds:
                self.say("the test did not hold on the reduced case when run again: it is not deterministic")
            save_script_report(best, command, script.last_output(), self.out)
            return best

    def _find_fault(self, comparer: Comparer, repeats: int | None) -> tuple[Module, Report]:
        loaded = load_case(self.module, self.inputs, **self.preparation)
        for change in loaded.changes:
            self.say(f"prepared: {change}")
        # The user has seen a fault, so one that a few runs do not show is likely to be intermittent.
        for count in [repeats] if repeats else [loaded.repeats or DEFAULT_REPEATS, _SECOND_LOOK_REPEATS]:
            report = comparer.explore(loaded.module, loaded.inputs, seed=self.seed, repeats=count, budget=self.budget)
            if report.is_fault:
                return loaded.module, report
            if report.verdict == "unsupported":
                raise UnsupportedError(report.summary)
        raise NothingToReduceError(f"nothing to reduce: the verdict is {report.verdict}: {report.summary}")

    def _starts(self) -> Iterator[Case]:
        """The prepared module; then the module as it is, since the script may be after what preparation drops."""
        try:
            loaded = load_case(self.module, self.inputs, **self.preparation)
            prepared = Case(
                loaded.module, tuple(Inputs(loaded.module, loaded.inputs, budget=self.budget).draw(seed=self.seed))
            )
        except UnsupportedError:
            pass
        else:
            for change in loaded.changes:
                self.say(f"prepared: {change}")
            yield prepared
        self.say("trying the module without preparation and without inputs")
        bare = split_inputs(self.module)[0].copy()
        choose_entry(bare, self.preparation.get("entry"))
        yield Case(bare)

    def _save(self, reduced: Reduced) -> None:
        options = [] if self.timeout == DEFAULT_TIMEOUT else [f"--timeout={self.timeout:g}"]
        save_case(reduced.case, self.out, reduced.repeats)
        save_comparison(reduced.case, reduced.report, self.out, options)

    def _say_interrupted(self, case: Case) -> None:
        self.say(f"interrupted at {case}: wrote {self.out} and {report_path(self.out)}")

    def _keep_best(self, problem: Problem, repeats: int | None = None) -> None:
        self._keep(problem.best, f"test {problem.tests}, {problem.step}", repeats)

    def _keep(self, case: Case, step: str, repeats: int | None = None) -> None:
        save_case(case, self.out, repeats)
        self.say(f"{step}: {case}")
