"""Explaining why two runs differ: rounding, something that the spec leaves open, or a fault.

First each op is judged alone, on identical operands. What that leaves is judged with the ops fused. An op that the
spec excuses is then given the same result on both sides, so that it cannot cover for a fault further on.
"""

from dataclasses import replace

import numpy as np

from hlo_kit.differential.closeness import (
    Pair,
    Run,
    any_of,
    beyond_last_bits,
    denormals,
    differing,
    disputes,
    distinct_disputes,
    gap,
    inexact,
    wide,
)
from hlo_kit.differential.control_flow import Steps
from hlo_kit.differential.dimensions import kind, signature_of, tensor_of
from hlo_kit.differential.findings import Explanation, Finding, Site
from hlo_kit.differential.fusion import Fusion, Split
from hlo_kit.differential.graph import Graph, holds_denormals
from hlo_kit.differential.leeway import Dispute, evidence_for, has_leeway
from hlo_kit.differential.replay import Replay, Replayed
from hlo_kit.differential.rounding import Ruling, rule_on
from hlo_kit.differential.sides import Bench, NoAnswerError
from hlo_kit.differential.tolerances import CONTROL_FLOW, Rounding, rounding_of, rounds_anywhere
from hlo_kit.ir import mlir
from hlo_kit.ir.editing import Value, walk
from hlo_kit.runtime import Array

_AGREE = Explanation("agree")


class Examiner:
    """Holds what is learnt along the way, across a module's regions."""

    def __init__(self, bench: Bench, *, locate: bool) -> None:
        self.bench, self.locate = bench, locate
        self.measured: dict[str, float] = {}
        self.notes: dict[str, None] = {}

    def explain(self, graph: Graph, inputs: Run, pair: Pair) -> Explanation:
        rounded = graph.downstream(rounds_anywhere)
        disputed = [
            index
            for index, (output, a, b) in enumerate(zip(graph.outputs, *pair, strict=True))
            if differing(a, b).any() and not (output in rounded and _last_bits_only(a, b))
        ]
        if not disputed:
            return _AGREE
        pair = ([pair[0][index] for index in disputed], [pair[1][index] for index in disputed])
        return _Examination(self, graph, inputs, [graph.outputs[index] for index in disputed], pair).conclude()


class _Examination:
    def __init__(self, examiner: Examiner, graph: Graph, inputs: Run, outputs: list[Value], pair: Pair) -> None:
        self._examiner, self._bench, self._graph = examiner, examiner.bench, graph
        self._outputs, self._pair = outputs, pair
        self._arguments = dict(zip(graph.arguments, inputs, strict=True))
        self._ops = graph.needed_for(outputs)
        self._excused: dict[mlir.Operation, Finding | None] = {}
        self._pinned: dict[Value, Array] = {}
        self._unexamined: dict[mlir.Operation, str] = {}

    def conclude(self) -> Explanation:
        if not self._examiner.locate and self._is_exact():
            return Explanation("mismatch")
        fault = self._each_op_alone()
        if fault is not None:
            return fault
        try:
            return self._fused()
        except NoAnswerError as failure:
            if self._is_exact():
                return Explanation("mismatch", reason=f"a part of the module could not be run: {failure}")
            return Explanation("inconclusive", reason=f"the results differ, and judging them failed on {failure}")

    def _is_exact(self) -> bool:
        """Whether the outputs can have one value only."""
        if any(denormals(array).any() for array in self._arguments.values()):
            return False
        if any(rounds_anywhere(op) or has_leeway(op) for op in self._ops):
            return False
        every = (each for op in self._ops for each in (op, *walk(op)))
        return not any(holds_denormals(op) or kind(op) == "bitcast_convert" for op in every)

    def _each_op_alone(self) -> Explanation | None:
        reason = "saved results cannot be replayed"
        pending = dict.fromkeys(op for op in self._ops if any(map(tensor_of, op.results)))
        try:
            for replayed in (
                Replay(self._bench, self._graph, self._arguments).each(self._ops) if self._bench.can_replay else ()
            ):
                fault = self._weigh(replayed)
                if fault is not None:
                    return fault
                del pending[replayed.op]
        except NoAnswerError as failure:
            reason = str(failure)
        self._unexamined |= dict.fromkeys(pending, reason)
        if self._unexamined:
            op, why = next(iter(self._unexamined.items()))
            self._note(f"{len(self._unexamined)} op(s) could not be judged alone, first {Site.of(op)} ({why})")
        return None

    def _weigh(self, replayed: Replayed) -> Explanation | None:
        op = replayed.op
        if not replayed.pairs:
            self._unexamined[op] = replayed.failure
        for pair in distinct_disputes(replayed.pairs) or replayed.pairs[:1]:
            try:
                explanation = self._judge(op, replayed, pair)
            except NoAnswerError as failure:
                explanation = Explanation("inconclusive", reason=str(failure))
            if explanation.verdict == "inconclusive":
                self._unexamined[op] = explanation.reason
            elif explanation.verdict == "unspecified" and (self._excused or self._matters(op, pair)):
                self._excuse(op, explanation.finding, [replayed.values[result] for result in op.results])
            elif explanation.verdict == "mismatch":
                if self._matters(op, pair):
                    return explanation
                self._note(f"{Site.of(op)} differs when run alone, but that does not reach the results")
        return None

    def _judge(self, op: mlir.Operation, replayed: Replayed, pair: Pair) -> Explanation:
        values, uses = replayed.values, self._graph.uses[op]
        if not all(map(tensor_of, (*uses, *op.results))):
            if not any_of(disputes(pair)):
                return _AGREE
            return Explanation("inconclusive", reason="it uses a tuple, or another type that no array holds")
        if op.name in CONTROL_FLOW:
            settled = not any_of(disputes(pair)) or (rounds_anywhere(op) and all(map(_last_bits_only, *pair)))
            return _AGREE if settled else self._descend(Steps(self._bench, self._graph, op, values), op)
        operands = [
            values[value] for value in (*op.operands, *(value for value in uses if value not in list(op.operands)))
        ]
        ruling = rule_on(self._bench, self._graph.module, op, operands, pair)
        measured, signature = self._examiner.measured, signature_of(op)
        measured[signature] = max(measured.get(signature, 0.0), ruling.error)
        if not any_of(ruling.beyond):
            return _AGREE
        part = self._graph.part([op], list(op.results))
        finding = Finding(
            Site.of(op),
            _plain_reason(op),
            part.module,
            part.inputs(values),
            pair,
            ruling.beyond,
            _further_from_truth(pair, ruling),
        )
        return self._with_evidence(finding, Dispute(self._bench, self._graph.module, op, values, pair, ruling.beyond))

    def _with_evidence(self, finding: Finding, dispute: Dispute) -> Explanation:
        evidence = evidence_for(dispute)
        if evidence is None:
            return Explanation("mismatch", finding)
        finding = replace(finding, reason=evidence.reason, culprit=evidence.culprit)
        return Explanation("unspecified" if evidence.allowed else "mismatch", finding)

    def _descend(self, steps: Steps, op: mlir.Operation) -> Explanation:
        """A fault in any step decides. What no step explains is left to be judged fused."""
        gravest = _AGREE
        for step in steps:
            for pair in distinct_disputes(self._bench.pairs(step.graph.module, step.inputs)):
                explanation = self._examiner.explain(step.graph, step.inputs, pair)
                if (finding := explanation.finding) is not None:
                    explanation = replace(explanation, finding=replace(finding, within=(*finding.within, step.where)))
                if explanation.verdict == "mismatch":
                    return explanation
                gravest = explanation if gravest.verdict == "agree" else gravest
        if steps.gave_up_at is not None:
            self._note(f"{Site.of(op)} was judged step by step only up to iteration {steps.gave_up_at}")
        return gravest

    def _matters(self, op: mlir.Operation, pair: Pair) -> bool:
        """Whether the choice between an op's two results changes any element on which the sides differ."""
        results = list(op.results)
        if any(result in self._outputs and mask.any() for result, mask in zip(results, disputes(pair), strict=True)):
            return True
        part = self._graph.computing(self._outputs, results)
        try:
            first, second = (
                self._bench.leader.results(
                    part.module, part.inputs(self._arguments | dict(zip(results, run, strict=True)))
                )
                for run in pair
            )
        except NoAnswerError:
            return True
        return any(
            (changed & disputed).any()
            for changed, disputed in zip(disputes((first, second)), disputes(self._pair), strict=True)
        )

    def _excuse(self, op: mlir.Operation, finding: Finding | None, results: Run) -> None:
        self._excused.setdefault(op, finding)
        self._pinned.update(zip(op.results, results, strict=True))

    def _fused(self) -> Explanation:
        while True:
            fusion = Fusion(self._bench, self._graph, self._arguments | self._pinned, self._examiner.measured)
            split = self._unexplained(fusion)
            if split is None:
                return Explanation("unspecified", next(iter(self._excused.values()))) if self._excused else _AGREE
            fault = self._locate(fusion, split)
            if fault is not None:
                return fault

    def _unexplained(self, fusion: Fusion) -> Split | None:
        """Outputs that no excused op feeds are judged as observed. The rest are run again with those ops pinned."""
        tainted = self._graph.downstream(self._excused.__contains__)
        clean = [index for index, output in enumerate(self._outputs) if output not in tainted]
        observed = ([self._pair[0][index] for index in clean], [self._pair[1][index] for index in clean])
        split = fusion.split_in([self._outputs[index] for index in clean], observed) if clean else None
        feeding = (value for op in self._excused for value in self._graph.uses[op] if not self._graph.is_carried(value))
        again = [
            value
            for value in (*feeding, *(output for output in self._outputs if output in tainted))
            if value not in fusion.known
        ]
        return split or (fusion.split_in(list(dict.fromkeys(again))) if again else None)

    def _locate(self, fusion: Fusion, split: Split) -> Explanation | None:
        """None if it turns out to be one more op that the spec excuses."""
        open_ops = [op for op in self._graph.needed_for([split.first], fusion.known) if has_leeway(op)]
        if not self._examiner.locate and not open_ops:
            return Explanation("mismatch")
        op = fusion.first_op(split) if self._bench.can_replay else None
        found = None if op is None else fusion.smallest_split(op)
        unseen = [each for each in open_ops if each in self._unexamined and (found is None or each == op)]
        if unseen:
            reason = f"the results differ, and {Site.of(unseen[0])}, which may allow that, could not be examined"
            return Explanation("inconclusive", reason=f"{reason} ({self._unexamined[unseen[0]]})")
        if op is None or found is None:
            return Explanation(
                "mismatch",
                reason="no part of the module shows the difference without the rest" if self._bench.can_replay else "",
            )
        near, split = found
        others = tuple(Site.of(each) for each in near if each != op and kind(each) != "constant")
        reason = "the op agrees alone, but not when compiled with what feeds it" if others else _plain_reason(op)
        finding = Finding(
            Site.of(op), reason, split.part.module, split.inputs, split.pair, split.masks, fused_with=others
        )
        if not has_leeway(op) or not all(map(tensor_of, (*self._graph.uses[op], *op.results))):
            return Explanation("mismatch", finding)
        values = fusion.leaders(self._graph.uses[op])
        explanation = self._with_evidence(
            finding, Dispute(self._bench, self._graph.module, op, values, split.pair, split.masks)
        )
        if explanation.verdict == "mismatch":
            return explanation
        self._excuse(op, explanation.finding, split.pair[self._bench.lead])
        return None

    def _note(self, note: str) -> None:
        self._examiner.notes[note] = None


def _last_bits_only(a: Array, b: Array) -> bool:
    """Opposite zeros are not a matter of rounding, though they may be harmless."""
    return not beyond_last_bits(a, b).any() and not (differing(a, b) & (wide(a) == wide(b))).any()


def _plain_reason(op: mlir.Operation) -> str:
    if rounding_of(op) in (Rounding.EXACT, Rounding.CHOICE):
        return "the operands are identical, and the op has one right result"
    return "the operands are identical, and the results differ by more than rounding allows"


def _further_from_truth(pair: Pair, ruling: Ruling) -> int | None:
    index = next(index for index, mask in enumerate(ruling.beyond) if mask.any())
    if ruling.reference is None or not inexact(pair[0][index].dtype):
        return None
    first, second = (gap(run[index], ruling.reference[index], run[index].dtype)[ruling.beyond[index]] for run in pair)
    return 0 if np.all(first > second) else 1 if np.all(second > first) else None
