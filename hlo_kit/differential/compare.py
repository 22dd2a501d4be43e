"""Comparing two devices on a module."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hlo_kit.differential.inputs import MEMORY_BUDGET, Inputs, Kind
from hlo_kit.differential.locate.blame import curing_passes
from hlo_kit.differential.locate.drift import origin_of_drift
from hlo_kit.differential.locate.graph import Graph
from hlo_kit.differential.report import Report
from hlo_kit.differential.sides import Bench, Laboratory
from hlo_kit.differential.trial import Launcher, Trial
from hlo_kit.errors import InputError
from hlo_kit.ir import Module
from hlo_kit.ir.surgery import inline_calls
from hlo_kit.runtime import DeviceSpec, check_inputs
from hlo_kit.runtime.worker import DEFAULT_TIMEOUT

DEFAULT_REPEATS = 3
_ENOUGH_FINITE = 0.5


class Comparer:
    """Two warm workers. `timeout` bounds each compile and each run, in seconds."""

    def __init__(self, on: Sequence[str | DeviceSpec], *, timeout: float | None = DEFAULT_TIMEOUT) -> None:
        if isinstance(on, str) or len(on) != 2:
            raise InputError(f"a comparison takes two devices, not {on!r}")
        self._laboratory = Laboratory(on, timeout)
        self.sides = self._laboratory.sides
        self.hurried = self._laboratory.hurried
        self.devices = tuple(side.name for side in self.sides)

    @property
    def versions(self) -> tuple[str, ...]:
        """This waits for both sides to start, and raises `DeviceError` if one is absent."""
        return tuple(side.worker.version for side in self.sides)

    def check(
        self,
        module: Module,
        inputs: Sequence[Any],
        *,
        repeats: int = 1,
        locate: bool = False,
        blame: bool = True,
        launch: Launcher | None = None,
    ) -> Report:
        """The verdict on a prepared module with these inputs. It is the same whether or not the op is located.

        `blame` goes on from a located op to the side at fault and the XLA pass.
        """
        if repeats < 1:
            raise InputError(f"repeats must be at least 1, not {repeats}")
        arrays = [np.asarray(array) for array in check_inputs(inputs, module.signature.inputs)]
        report = Trial(self._laboratory, module, arrays, launch, locate=locate).report(repeats, blame=locate and blame)
        return replace(report, versions=self.versions)

    def explore(
        self,
        module: Module,
        given: Sequence[Any] = (),
        *,
        seed: int = 0,
        trials: int | None = None,
        repeats: int = DEFAULT_REPEATS,
        locate: bool = True,
        budget: int = MEMORY_BUDGET,
        launch: Launcher | None = None,
    ) -> Report:
        """Check one generated set of inputs after another, up to `trials` of them, until one shows a fault.

        Raises `UnsupportedError` if the generated inputs and the outputs would take more than `budget` bytes.
        """
        if trials is not None and trials < 1:
            raise InputError(f"trials must be at least 1, not {trials}")
        inputs = Inputs(module, given, budget=budget)
        if not inputs.generated:
            return self.check(module, inputs.draw(), repeats=repeats, locate=locate, launch=launch)

        def attempt(kind: Kind, seed: int) -> Report:
            report = self.check(module, inputs.draw(kind, seed), repeats=repeats, locate=locate, launch=launch)
            return replace(report, generated=f"{len(inputs.generated)} generated ({kind}, seed {seed})")

        def reports() -> Iterator[Report]:
            kinds = inputs.kinds
            for trial in range(trials or len(kinds)):
                yield (report := attempt(kinds[trial % len(kinds)], seed + trial // len(kinds)))
                if trial == 0 and report.finite_share is not None and report.finite_share < _ENOUGH_FINITE:
                    yield attempt("positive", seed)

        remaining = reports()
        best, count = next(remaining), 1
        while not _ends_search(best) and (report := next(remaining, None)) is not None:
            best, count = max(best, report, key=_weight), count + 1
        return (
            best if count == 1 or best.is_fault else replace(best, generated=f"{best.generated}, of {count} sets tried")
        )

    def trace_rounding(self, module: Module, report: Report) -> Report:
        """To a report of results that differ by rounding alone, add the op where they part and the XLA pass."""
        if report.verdict != "agree" or report.difference is None:
            return report
        pair = (report.outcomes[0].outputs, report.outcomes[1].outputs)
        bench = Bench(self._laboratory, self.sides)
        finding = origin_of_drift(bench, Graph(inline_calls(module)), report.inputs, pair) if bench.can_replay else None
        if finding is None:
            return replace(report, notes=(*report.notes, "no part of the module shows this difference alone"))
        passes = tuple(name for index, side in enumerate(self.sides) for name in curing_passes(side, index, finding))
        return replace(report, summary=f"{report.summary}, first in {finding.site}", finding=finding, passes=passes)

    def close(self) -> None:
        self._laboratory.close()

    def __enter__(self) -> Comparer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _ends_search(report: Report) -> bool:
    return report.is_fault or any(outcome.status != "ok" for outcome in report.outcomes)


def _weight(report: Report) -> tuple[bool, bool, bool, bool, float]:
    """Results that differ and could not be judged outweigh sets that agree. A set that gave only NaN does not."""
    undecided = report.verdict == "inconclusive" and report.difference is not None
    verdict = report.verdict
    return _ends_search(report), undecided, verdict == "unspecified", verdict == "agree", report.finite_share or 0.0
