"""Comparing two devices on a module."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from hlo_kit.differential.blame import curing_passes, third_opinion
from hlo_kit.differential.closeness import (
    Pair,
    Run,
    any_of,
    disputes,
    distinct_disputes,
    finite_share,
    holds_a_number,
    inexact,
    relative_difference,
    same_run,
)
from hlo_kit.differential.examination import Examiner, is_exact
from hlo_kit.differential.findings import Difference, Explanation, Finding, Verdict
from hlo_kit.differential.graph import Graph
from hlo_kit.differential.inputs import KINDS, MEMORY_BUDGET, Inputs, Kind
from hlo_kit.differential.report import Report
from hlo_kit.differential.sides import Bench, Job, Laboratory, Side
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module
from hlo_kit.ir.surgery import inline_calls
from hlo_kit.runtime import DeviceSpec, Outcome, Status, check_inputs

Launcher: TypeAlias = Callable[[Side, Run, int], Job]
"""Makes a side's run of the whole program, given inputs and repeats, where that is not simply a run of the module."""

DEFAULT_REPEATS = 3
_SECOND_LOOK_REPEATS = 12
_SECOND_LOOK_SECONDS = 3.0
# Gravest first.
_STATUS_VERDICTS: dict[Status, Verdict] = {
    "crash": "crash",
    "error": "crash",
    "timeout": "timeout",
    "unsupported": "unsupported",
    "compiled": "inconclusive",
}
_MOST_TELLING: tuple[Verdict, ...] = ("unspecified", "agree", "inconclusive")


class Comparer:
    """Two warm workers. `timeout` bounds each compile and each run, in seconds."""

    def __init__(self, on: Sequence[str | DeviceSpec], *, timeout: float | None = 60.0) -> None:
        if isinstance(on, str) or len(on) != 2:
            raise InputError(f"a comparison takes two devices, not {on!r}")
        self._laboratory = Laboratory(on, timeout)
        self.sides = self._laboratory.sides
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
        launch: Launcher | None = None,
    ) -> Report:
        """The verdict on a prepared module with these inputs. It is the same whether or not the op is located."""
        if repeats < 1:
            raise InputError(f"repeats must be at least 1, not {repeats}")
        arrays = [np.asarray(array) for array in check_inputs(inputs, module.signature.inputs)]
        trial = _Trial(self._laboratory, module, arrays, repeats, locate, launch)
        return replace(trial.report(), versions=self.versions)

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
        """Check one generated set of inputs after another, up to `trials` of them, until one shows a fault."""
        if trials is not None and trials < 1:
            raise InputError(f"trials must be at least 1, not {trials}")
        inputs = Inputs(module, given, budget=budget)
        if not inputs.generated:
            return self.check(module, inputs.draw(), repeats=repeats, locate=locate, launch=launch)

        def attempt(kind: Kind, seed: int) -> Report:
            report = self.check(module, inputs.draw(kind, seed), repeats=repeats, locate=locate, launch=launch)
            return replace(report, generated=f"{len(inputs.generated)} generated ({kind}, seed {seed})")

        kinds = KINDS[:1] if inputs.is_model else KINDS
        reports: list[Report] = []
        for trial in range(trials or len(kinds)):
            reports.append(attempt(kinds[trial % len(kinds)], seed + trial // len(kinds)))
            share = reports[0].finite_share
            if trial == 0 and not reports[0].is_fault and share is not None and share < 0.5:
                reports.append(attempt("positive", seed))
            if reports[-1].is_fault or any(outcome.status != "ok" for outcome in reports[-1].outcomes):
                break
        last = reports[-1]
        return last if last.is_fault or len(reports) == 1 else _most_telling(reports)

    def close(self) -> None:
        self._laboratory.close()

    def __enter__(self) -> Comparer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _most_telling(reports: list[Report]) -> Report:
    """Results that differ and could not be judged outweigh sets that agree. A set that gave only NaN does not."""
    undecided = [report for report in reports if report.verdict == "inconclusive" and report.difference]
    judged = [report for report in reports if report.verdict in _MOST_TELLING]
    best = min(
        undecided or judged, key=lambda report: (_MOST_TELLING.index(report.verdict), -(report.finite_share or 0))
    )
    return replace(best, generated=f"{best.generated}, one of {len(reports)} sets tried")


class _Trial:
    """One module with one set of inputs."""

    def __init__(
        self, laboratory: Laboratory, module: Module, inputs: Run, repeats: int, locate: bool, launch: Launcher | None
    ) -> None:
        self._laboratory, self._module, self._inputs = laboratory, module, inputs
        self._repeats, self._locate = repeats, locate
        self._launch = launch or (lambda side, inputs, repeats: side.job(module, inputs, repeats))
        self._sides = laboratory.sides
        self._names = " and ".join(side.name for side in self._sides)
        self._notes: dict[str, None] = {}

    def report(self) -> Report:
        outcomes = self._run(self._repeats)
        report = self._failure(outcomes) or self._flakiness(outcomes) or self._comparison(outcomes)
        if report.verdict in ("mismatch", "unspecified") and self._repeats > 1:
            # A device that is wrong only at times may have been wrong, or right, every time so far.
            slowest = max(1e-3, *(outcome.seconds for outcome in outcomes))
            more = self._run(max(1, min(_SECOND_LOOK_REPEATS, int(_SECOND_LOOK_SECONDS / slowest))))
            joined = tuple(replace(new, runs=old.runs + new.runs) for old, new in zip(outcomes, more, strict=True))
            if (graver := self._failure(joined) or self._flakiness(joined)) is not None:
                report, outcomes = graver, joined
        if report.verdict == "mismatch" and self._locate:
            report = self._with_blame(report)
        shares = [share for outcome in outcomes if (share := finite_share(outcome.outputs)) is not None]
        notes = (*report.notes, *self._notes)
        return replace(
            report, inputs=self._inputs, outcomes=outcomes, finite_share=min(shares, default=None), notes=notes
        )

    @cached_property
    def _graph(self) -> Graph:
        return Graph(inline_calls(self._module))

    def _run(self, repeats: int) -> tuple[Outcome, ...]:
        return self._laboratory.together(*(self._launch(side, self._inputs, repeats) for side in self._sides))

    def _report(self, verdict: Verdict, summary: str, **details: Any) -> Report:
        return Report(verdict, summary, tuple(side.name for side in self._sides), **details)

    def _failure(self, outcomes: Sequence[Outcome]) -> Report | None:
        for status, verdict in _STATUS_VERDICTS.items():
            for side, outcome in zip(self._sides, outcomes, strict=True):
                if outcome.status == status:
                    headline, _, rest = outcome.message.strip().partition("\n")
                    doing = "compiling" if outcome.stage == "compile" else f"in run {len(outcome.runs) + 1}"
                    summary = {
                        "crash": f"{side.name} failed {doing}: {headline}",
                        "timeout": f"{headline}, {doing}",
                        "unsupported": f"{side.name} cannot run this: {headline}",
                        "inconclusive": f"{side.name} compiled the module but cannot run it, so nothing was compared",
                    }[verdict]
                    return self._report(verdict, summary, device=side.name, notes=(rest,) if rest else ())
        return None

    def _flakiness(self, outcomes: Sequence[Outcome]) -> Report | None:
        for side, outcome in zip(self._sides, outcomes, strict=True):
            bench = Bench(self._laboratory, (side, side), _SECOND_LOOK_REPEATS)
            for pair in distinct_disputes([(outcome.outputs, run) for run in outcome.runs[1:]]):
                explanation = self._explain(bench, pair)
                if explanation.verdict == "mismatch":
                    finding = explanation.finding
                    if self._is_never_right(side, outcomes, finding):
                        self._notes[
                            f"{side.name}'s wrong result varies from run to run, as if read from stray memory"
                        ] = None
                        break
                    summary = f"{side.name} gives different results from run to run" + (
                        f", first in {finding.site}" if finding else ""
                    )
                    difference = Difference.of(pair, disputes(pair))
                    return self._report("flaky", summary, device=side.name, finding=finding, difference=difference)
                allowed = (
                    f"as {explanation.finding.site} allows"
                    if explanation.finding
                    else explanation.reason or "by rounding"
                )
                self._notes[f"{side.name} varies from run to run: {allowed}"] = None
        return None

    def _is_never_right(self, side: Side, outcomes: Sequence[Outcome], finding: Finding | None) -> bool:
        """A device that is wrong in every run, each time differently, is not flaky but plain wrong."""
        index = self._sides.index(side)
        other = self._sides[1 - index]
        graph, inputs = (self._graph, self._inputs) if finding is None else (Graph(finding.module), finding.inputs)
        if other is side or not is_exact(list(graph.uses), inputs):
            return False
        ours, theirs = outcomes[index].runs, outcomes[1 - index].runs
        if any(same_run(run, theirs[0]) for run in ours):
            return False
        if finding is not None:
            ours, theirs = (
                side.run(graph.module, inputs, _SECOND_LOOK_REPEATS).runs,
                other.run(graph.module, inputs).runs,
            )
        return bool(theirs) and not any(same_run(run, theirs[0]) for run in ours)

    def _comparison(self, outcomes: Sequence[Outcome]) -> Report:
        pair = (outcomes[0].outputs, outcomes[1].outputs)
        masks = disputes(pair)
        if not any_of(masks):
            if holds_a_number(pair[0]):
                return self._report("agree", f"{self._names} give identical results")
            nothing = "every result is NaN" if any(array.size for array in pair[0]) else "the results hold no elements"
            return self._report("inconclusive", f"{nothing}, so nothing was compared")
        explanation = self._explain(Bench(self._laboratory, self._sides), pair)
        finding, reason = explanation.finding, explanation.reason
        if explanation.verdict == "agree":
            tipped = sum(
                int(mask.sum()) for mask, result in zip(masks, pair[0], strict=True) if not inexact(result.dtype)
            )
            extent = (
                f"which tips {tipped} integer element(s)"
                if tipped
                else f"by {relative_difference(pair):.2g} of the largest value"
            )
            summary = f"{self._names} differ by rounding alone, {extent}"
        elif explanation.verdict == "inconclusive":
            summary = reason
        else:
            allowed = " as the spec allows" if explanation.verdict == "unspecified" else ""
            summary = f"{self._names} differ{allowed}" + (
                f", first in {finding.site}" if finding else f": {reason}" if reason else ""
            )
        return self._report(explanation.verdict, summary, finding=finding, difference=Difference.of(pair, masks))

    def _explain(self, bench: Bench, pair: Pair) -> Explanation:
        try:
            graph = self._graph
        except UnsupportedError as error:
            return Explanation("inconclusive", reason=f"the results differ, and cannot be examined: {error}")
        examiner = Examiner(bench, locate=self._locate)
        explanation = examiner.explain(graph, self._inputs, pair)
        self._notes |= examiner.notes
        return explanation

    def _with_blame(self, report: Report) -> Report:
        finding = report.finding
        if finding is None:
            return report
        culprit = finding.culprit
        if culprit is None and (opinion := third_opinion(Bench(self._laboratory, self._sides), finding)):
            witness, culprit = opinion
            self._notes[f"{witness} gives the same as {self._sides[1 - culprit].name} here"] = None
        for index in (0, 1) if culprit is None else (culprit,):
            if passes := tuple(curing_passes(self._sides[index], index, finding)):
                return replace(report, device=self._sides[index].name, passes=passes)
        return replace(report, device=None if culprit is None else self._sides[culprit].name)
