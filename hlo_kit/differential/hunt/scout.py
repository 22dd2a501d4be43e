"""One job of a hunt: judge a program, or confirm and reduce what one showed.

Tasks name their program by its number, so all that travels to a cluster is a `Plan`.
"""

import threading
import time
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hlo_kit.differential.closeness import differing
from hlo_kit.differential.compare import DEFAULT_REPEATS, Comparer
from hlo_kit.differential.hunt.causes import Cause
from hlo_kit.differential.hunt.generator import Program, generate
from hlo_kit.differential.loops import LOOP
from hlo_kit.differential.reduce.faults import SameFault
from hlo_kit.differential.reduce.saving import save_case, save_comparison
from hlo_kit.differential.rewrites import REWRITES
from hlo_kit.differential.sides import Side
from hlo_kit.ir import Module
from hlo_kit.runtime import Array, DeviceSpec, Outcome

CASE_FILE = "case.mlir"
_FAILURES = ("crash", "error", "timeout")
_MOST_TESTS = 120
_LEAST_LOOP_SECONDS = 1.0
_POOR_OBSERVERS = ("iree", "cuda_compiler")
"""One is slow to compile, and the other runs nothing."""

DevicePair = tuple[str, str]


@dataclass(frozen=True)
class Plan:
    devices: tuple[str, ...]
    seed: int
    max_elements: int
    timeout: float
    owner: str
    """Tells apart hunts that share a cluster."""

    def program(self, number: int) -> Program:
        return generate(self.seed, number, self.max_elements)


class Sighting(NamedTuple):
    symptom: Cause
    """What can be said of the cause before reducing."""
    pair: DevicePair
    """The devices on which `diff` shows it."""


class Judgement(NamedTuple):
    judged: bool
    """False if every device declined the program."""
    sighting: Sighting | None = None


class Catch(NamedTuple):
    cause: Cause
    files: dict[str, bytes]


class Scout:
    """The workers of one job."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pair = (plan.devices[0], plan.devices[-1])
        self._comparer = Comparer(self._pair, timeout=plan.timeout)
        self._rewriting: Comparer | None = None

    @property
    def versions(self) -> tuple[str, ...]:
        return self._comparer.versions[: len(self._plan.devices)]

    def judge(self, number: int) -> Judgement:
        program = self._plan.program(number)
        outcomes = {side: side.run(*program) for side in dict.fromkeys(self._comparer.sides)}
        failed = [side for side, outcome in outcomes.items() if outcome.status in _FAILURES]
        if failed:
            return Judgement(True, Sighting(Cause.of_failure(failed[0].name, outcomes[failed[0]]), self._pair))
        ran = [(side, outcome) for side, outcome in outcomes.items() if outcome.status == "ok"]
        if len(ran) == 2:
            return Judgement(True, self._compare(program, self._pair, ran[0][1], ran[1][1]))
        if ran:
            return Judgement(True, self._against_itself(program, *ran[0]))
        return Judgement(any(outcome.status == "compiled" for outcome in outcomes.values()))

    def settle(self, number: int, pair: DevicePair, seconds: float) -> Catch | None:
        """None if the fault does not show again."""
        module, inputs = self._plan.program(number)
        comparer = self._comparer_of(pair)
        started = time.monotonic()
        report = comparer.check(module, inputs, repeats=DEFAULT_REPEATS, locate=True, blame=False)
        if not report.is_fault:
            return None
        limit, spent = self._plan.timeout, time.monotonic() - started
        if report.verdict != "timeout" and any(op.name == LOOP for op in module.operations()):
            # A step of reducing can make a loop endless, and each one that does waits out the limit.
            limit = max(_LEAST_LOOP_SECONDS, 2 * spent)
        with comparer.hurried(limit), self._comparer.hurried(limit):
            fault = SameFault(comparer, module, report)
            reduced = fault.reduce(CASE_FILE, seconds=seconds - spent, most_tests=_MOST_TESTS, observe=self._observe)
        options = [f"--timeout={self._plan.timeout:g}"] if reduced.report.verdict == "timeout" else []
        with TemporaryDirectory(prefix="hlo-kit-") as folder:
            save_case(reduced.case, Path(folder, CASE_FILE), reduced.repeats)
            save_comparison(reduced.case, reduced.report, Path(folder, CASE_FILE), options)
            files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
        return Catch(Cause.of(reduced.report, reduced.case.module), files)

    def close(self) -> None:
        self._comparer.close()
        if self._rewriting:
            self._rewriting.close()

    def _observe(self, module: Module, inputs: list[Array]) -> tuple[Array, ...] | None:
        """Values for the reducer to put in place of deleted ops. They need only be plausible."""
        outcome = min(self._comparer.sides, key=lambda side: side.home in _POOR_OBSERVERS).run(module, inputs)
        return outcome.outputs if outcome.status == "ok" else None

    def _against_itself(self, program: Program, side: Side, outcome: Outcome) -> Sighting | None:
        for name, rewrite in REWRITES.items():
            pair = (side.name, str(DeviceSpec.of(side.name).with_options({"rewrite": name})))
            other = side.run(rewrite(*program), program.inputs)
            if other.status in _FAILURES:
                return Sighting(Cause.of_failure(side.name, other), pair)
            if other.status == "ok" and (sighting := self._compare(program, pair, outcome, other)):
                return sighting
        return None

    def _compare(self, program: Program, pair: DevicePair, first: Outcome, second: Outcome) -> Sighting | None:
        # Compilers do not keep the sign of a zero through arithmetic, so that alone is not worth examining.
        if not any((differing(a, b) & (a != b)).any() for a, b in zip(first.outputs, second.outputs, strict=True)):
            return None
        report = self._comparer_of(pair).check(*program, locate=True, blame=False)
        if not report.is_fault:
            return None
        return Sighting(Cause.of(report, report.finding.module if report.finding else program.module), pair)

    def _comparer_of(self, pair: DevicePair) -> Comparer:
        if pair == self._pair:
            return self._comparer
        if self._rewriting is None or self._rewriting.devices != pair:
            if self._rewriting:
                self._rewriting.close()
            self._rewriting = Comparer(pair, timeout=self._plan.timeout)
        return self._rewriting


class _Scouts:
    """This process's scouts, which stay warm from task to task. A thread keeps to its own."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._scouts: dict[tuple[Plan, int], Scout] = {}
        self._over: set[Plan] = set()

    def own(self, plan: Plan) -> Scout:
        with self._lock:
            if plan in self._over:
                raise CancelledError
            key = (plan, threading.get_ident())
            if key not in self._scouts:
                self._scouts[key] = Scout(plan)
            return self._scouts[key]

    def dismiss(self, plan: Plan) -> None:
        with self._lock:
            self._over.add(plan)
            for key in [key for key in self._scouts if key[0] == plan]:
                self._scouts.pop(key).close()


_SCOUTS = _Scouts()


def versions(plan: Plan) -> tuple[str, ...]:
    return _SCOUTS.own(plan).versions


def judge(plan: Plan, number: int) -> Judgement:
    return _SCOUTS.own(plan).judge(number)


def settle(plan: Plan, number: int, pair: DevicePair, seconds: float) -> Catch | None:
    return _SCOUTS.own(plan).settle(number, pair, seconds)


def dismiss(plan: Plan) -> None:
    """End the plan's workers, and so any task that is waiting for one."""
    _SCOUTS.dismiss(plan)
