"""One module with one set of inputs, from running it to the report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

from hlo_kit.differential.closeness import (
    Pair,
    Run,
    any_of,
    disputes,
    distinct_disputes,
    finite_share,
    holds_a_number,
    relative_difference,
    same_run,
)
from hlo_kit.differential.findings import Difference, Explanation, Finding, Verdict
from hlo_kit.differential.locate.blame import curing_passes, third_opinion
from hlo_kit.differential.locate.examination import Examiner, is_exact
from hlo_kit.differential.locate.graph import Graph
from hlo_kit.differential.report import Report
from hlo_kit.differential.sides import Bench, Job, Laboratory, Side
from hlo_kit.errors import UnsupportedError
from hlo_kit.ir import Module
from hlo_kit.ir.limits import (
    is_inexact,
)
from hlo_kit.ir.surgery import inline_calls
from hlo_kit.runtime import Outcome, Status

Launcher: TypeAlias = Callable[[Side, Run, int], Job]
"""Makes a side's run of the whole program, given inputs and repeats, where that is not simply a run of the module."""
Outcomes: TypeAlias = tuple[Outcome, ...]

_SECOND_LOOK_REPEATS = 12
_SECOND_LOOK_SECONDS = 3.0
_BYTES_AT_ONCE = 128 << 20
# Gravest first.
_STATUS_VERDICTS: dict[Status, Verdict] = {
    "crash": "crash",
    "error": "crash",
    "timeout": "timeout",
    "unsupported": "unsupported",
    "compiled": "inconclusive",
}


class Trial:
    def __init__(
        self, laboratory: Laboratory, module: Module, inputs: Run, launch: Launcher | None, *, locate: bool
    ) -> None:
        self._laboratory, self._module, self._inputs, self._locate = laboratory, module, inputs, locate
        self._launch = launch or (lambda side, inputs, repeats: side.job(module, inputs, repeats))
        self._sides = laboratory.sides
        self._names = " and ".join(side.name for side in self._sides)
        self._repeats_at_once = max(1, _BYTES_AT_ONCE // (1 + sum(each.nbytes for each in module.signature.outputs)))
        self._notes: dict[str, None] = {}

    def report(self, repeats: int, *, blame: bool) -> Report:
        outcomes = self._run(repeats, (Outcome("ok"), Outcome("ok")))
        report = self._failure(outcomes) or self._flakiness(outcomes) or self._comparison(outcomes)
        if report.verdict in ("mismatch", "unspecified") and repeats > 1:
            # A device that is wrong only at times may have been wrong, or right, every time so far.
            affordable = int(_SECOND_LOOK_SECONDS / max(1e-3, *(outcome.seconds for outcome in outcomes)))
            outcomes = self._run(min(_SECOND_LOOK_REPEATS, affordable, self._repeats_at_once), outcomes)
            report = self._failure(outcomes) or self._flakiness(outcomes) or report
        if report.verdict == "mismatch" and report.finding is not None and blame:
            report = self._with_blame(report, report.finding)
        ran = all(outcome.status == "ok" for outcome in outcomes)
        shares = [share for outcome in outcomes if ran and (share := finite_share(outcome.outputs)) is not None]
        notes = (*report.notes, *self._notes)
        return replace(
            report, inputs=self._inputs, outcomes=outcomes, finite_share=min(shares, default=None), notes=notes
        )

    @cached_property
    def _graph(self) -> Graph:
        return Graph(inline_calls(self._module))

    def _run(self, repeats: int, outcomes: Outcomes) -> Outcomes:
        """Add runs to the outcomes so far. Those that equal the first share its memory."""
        while repeats and all(outcome.status == "ok" for outcome in outcomes):
            count = min(repeats, self._repeats_at_once)
            more = self._laboratory.together(*(self._launch(side, self._inputs, count) for side in self._sides))
            runs = [(*old.runs, *new.runs) for old, new in zip(outcomes, more, strict=True)]
            shared = [tuple(each[0] if same_run(each[0], run) else run for run in each) for each in runs]
            outcomes = tuple(replace(new, runs=each) for new, each in zip(more, shared, strict=True))
            repeats -= count
        return outcomes

    def _report(self, verdict: Verdict, summary: str, **details: Any) -> Report:
        return Report(verdict, summary, tuple(side.name for side in self._sides), **details)

    def _failure(self, outcomes: Outcomes) -> Report | None:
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

    def _flakiness(self, outcomes: Outcomes) -> Report | None:
        for index, (side, outcome) in enumerate(zip(self._sides, outcomes, strict=True)):
            bench = Bench(self._laboratory, (side, side), min(_SECOND_LOOK_REPEATS, self._repeats_at_once))
            for pair in distinct_disputes([(outcome.outputs, run) for run in outcome.runs[1:]]):
                explanation = self._explain(bench, pair)
                finding = explanation.finding
                if explanation.verdict != "mismatch":
                    cause = f"as {finding.site} allows" if finding else explanation.reason or "by rounding"
                    self._notes[f"{side.name} varies from run to run: {cause}"] = None
                elif self._is_never_right(index, outcomes, finding):
                    self._notes[f"{side.name}'s result also varies from run to run, as if read from stray memory"] = (
                        None
                    )
                    break
                else:
                    summary = f"{side.name} gives different results from run to run{_where(explanation)}"
                    difference = Difference.of(pair, disputes(pair))
                    return self._report("flaky", summary, device=side.name, finding=finding, difference=difference)
        return None

    def _is_never_right(self, index: int, outcomes: Outcomes, finding: Finding | None) -> bool:
        """A device that is wrong in every run, each time differently, is not flaky but plain wrong."""
        side, other = self._sides[index], self._sides[1 - index]
        graph, inputs = (self._graph, self._inputs) if finding is None else (Graph(finding.module), finding.inputs)
        ours, theirs = outcomes[index].runs, outcomes[1 - index].runs
        if other is side or _any_match(ours, theirs) or not is_exact(list(graph.uses), inputs):
            return False
        if finding is not None:  # The whole module's results may differ by rounding as well.
            ours, theirs = (
                side.run(graph.module, inputs, _SECOND_LOOK_REPEATS).runs,
                other.run(graph.module, inputs).runs,
            )
        return bool(theirs) and not _any_match(ours, theirs)

    def _comparison(self, outcomes: Outcomes) -> Report:
        pair = (outcomes[0].outputs, outcomes[1].outputs)
        masks = disputes(pair)
        if not any_of(masks):
            if holds_a_number(pair[0]):
                return self._report("agree", f"{self._names} give identical results")
            nothing = "every result is NaN" if any(array.size for array in pair[0]) else "the results hold no elements"
            return self._report("inconclusive", f"{nothing}, so nothing was compared")
        explanation = self._explain(Bench(self._laboratory, self._sides), pair)
        if explanation.verdict == "agree":
            tipped = sum(
                int(mask.sum()) for mask, each in zip(masks, pair[0], strict=True) if not is_inexact(each.dtype)
            )
            size = f"by {relative_difference(pair):.2g} of the largest value"
            summary = f"{self._names} differ by rounding alone, {f'which tips {tipped} integer(s)' if tipped else size}"
        elif explanation.verdict == "inconclusive":
            summary = explanation.reason
        else:
            allowed = " as the spec allows" if explanation.verdict == "unspecified" else ""
            summary = f"{self._names} differ{allowed}{_where(explanation)}"
        return self._report(
            explanation.verdict, summary, finding=explanation.finding, difference=Difference.of(pair, masks)
        )

    def _explain(self, bench: Bench, pair: Pair) -> Explanation:
        try:
            graph = self._graph
        except UnsupportedError as error:
            return Explanation("inconclusive", reason=f"the results differ, and cannot be examined: {error}")
        examiner = Examiner(bench, locate=self._locate)
        explanation = examiner.explain(graph, self._inputs, pair)
        self._notes |= examiner.notes
        return explanation

    def _with_blame(self, report: Report, finding: Finding) -> Report:
        culprit = finding.culprit
        if culprit is None and (opinion := third_opinion(Bench(self._laboratory, self._sides), finding)):
            witness, culprit = opinion
            report = replace(report, witness=witness)
        for index in (0, 1) if culprit is None else (culprit,):
            if passes := tuple(curing_passes(self._sides[index], index, finding)):
                return replace(report, device=self._sides[index].name, passes=passes)
        return replace(report, device=None if culprit is None else self._sides[culprit].name)


def _any_match(ours: Sequence[Run], theirs: Sequence[Run]) -> bool:
    return any(same_run(run, theirs[0]) for run in ours)


def _where(explanation: Explanation) -> str:
    if explanation.finding is not None:
        return f", first in {explanation.finding.site}"
    return f": {explanation.reason}" if explanation.reason else ""
