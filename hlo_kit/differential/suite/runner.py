"""Run cases on a device, several at once, each in a worker."""

import math
import queue
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeAlias

from hlo_kit.differential.jobs import default_jobs
from hlo_kit.differential.suite.cases import Case, Result, Trial, Verdict
from hlo_kit.differential.suite.lifting import NoCheckError
from hlo_kit.differential.suite.selection import ExpectedFailures
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import mlir
from hlo_kit.runtime import Array, Worker
from hlo_kit.runtime.worker import DEFAULT_TIMEOUT

LARGE = 4096
"""From this many elements up, back ends turn to parallel algorithms, whose faults come and go."""
LARGE_REPEATS = 3
_INTERPRETER_MICROSECONDS = {"stablehlo.sort": 200, "stablehlo.gather": 5, "stablehlo.scatter": 10}
"""A rough cost of each element of a result, which for other ops is 1."""
_INTERPRETER_SHARE = 0.05
"""The share of the time limit that a case's estimate may take. The estimate knows nothing of loops."""
_CASES_A_JOB = 32
"""Fewer than this many take less time than starting another worker does."""

_Ending: TypeAlias = tuple[Verdict, str, str]


class Runner:
    """`repeats` overrides how often each case runs. With `strict`, a case that the device declines fails."""

    def __init__(
        self,
        device: str,
        expected: Sequence[ExpectedFailures] = (),
        *,
        timeout: float = DEFAULT_TIMEOUT,
        repeats: int | None = None,
        strict: bool = False,
    ) -> None:
        self.device = device
        self._expected = expected
        self._repeats = repeats
        self._strict = strict
        self._workers = [Worker(device, timeout=timeout)]

    @property
    def version(self) -> str:
        return self._workers[0].version

    def run(self, cases: Sequence[Case], jobs: int | None = None) -> Generator[Result, None, None]:
        """Each case's result, as it comes. The workers end with the generator."""
        version = self.version
        count = min(jobs or min(default_jobs(), len(cases) // _CASES_A_JOB), len(cases))
        self._workers += [Worker(self.device, timeout=self._workers[0].timeout) for _ in range(count - 1)]
        idle = queue.SimpleQueue[Worker]()
        for worker in self._workers:
            idle.put(worker)
        # One thread more than workers loads the next case while they are all busy.
        with ThreadPoolExecutor(len(self._workers) + 1) as pool:
            try:
                for future in as_completed([pool.submit(self._run_case, case, idle) for case in cases]):
                    result = future.result()
                    for failures in self._expected:
                        result = failures.judge(result, version)
                    yield result
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                self.close()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def _run_case(self, case: Case, idle: queue.SimpleQueue[Worker]) -> Result:
        try:
            trials = case.load()
        except UnsupportedError as error:
            reason = "no check" if isinstance(error, NoCheckError) else "cannot run"
            return Result(case, self.device, "skipped", reason, str(error))
        except InputError as error:
            return Result(case, self.device, "failed", "unreadable", str(error))
        worker = idle.get()
        started = time.perf_counter()
        try:
            endings = [self._run_trial(trial, worker) for trial in trials]
        finally:
            idle.put(worker)
        worst = min(endings, key=lambda ending: ("failed", "skipped", "passed").index(ending[0]))
        return Result(case, self.device, *worst, time.perf_counter() - started)

    def _run_trial(self, trial: Trial, worker: Worker) -> _Ending:
        sizes = [(op.name, _size_of(result.type)) for op in trial.module.operations() for result in op.results]
        is_large = any(size >= LARGE for _, size in sizes) or any(array.size >= LARGE for array in trial.inputs)
        if worker.spec.name == "interpreter":
            is_large = False  # It has one thread, and so no faults that come and go.
            seconds = sum(size * _INTERPRETER_MICROSECONDS.get(name, 1) for name, size in sizes) / 1e6
            if seconds > worker.timeout * _INTERPRETER_SHARE:
                return "skipped", "too large", f"the interpreter needs {seconds:,.0f} s or more; raise --timeout to try"
        outcome = worker.run(trial.module, trial.inputs, self._repeats or (LARGE_REPEATS if is_large else 1))
        match outcome.status:
            case "ok":
                return _judge(trial, outcome.runs)
            case "compiled":
                return "skipped", "only compiled", outcome.message
            case "unsupported":
                return "failed" if self._strict else "skipped", "unsupported", outcome.message
        return "failed", outcome.status, f"in the {outcome.stage}: {outcome.message}"


def _judge(trial: Trial, runs: Sequence[Sequence[Array]]) -> _Ending:
    complaints = [[found for check in trial.checks if (found := check.complaint(run))] for run in runs]
    wrong = [each for each in complaints if each]
    if not wrong:
        return ("skipped", "cannot run", trial.unchecked) if trial.unchecked else ("passed", "", "")
    if len(wrong) < len(runs):
        return "failed", "flaky", "\n".join([f"wrong in {len(wrong)} of {len(runs)} runs", *wrong[0]])
    return "failed", "mismatch", "\n".join(wrong[0])


def _size_of(mlir_type: mlir.Type) -> int:
    return math.prod(mlir_type.shape) if isinstance(mlir_type, mlir.RankedTensorType) else 0
