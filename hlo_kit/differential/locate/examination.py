"""Explaining why two runs differ: rounding, something that the spec leaves open, or a fault.

First each op is judged alone, on identical operands. What that leaves is judged with the ops fused. An op that is
excused is then given the same result on both sides, so that it cannot cover for a fault further on.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from hlo_kit.differential.closeness import (
    Pair,
    Run,
    any_of,
    beyond_last_bits,
    beyond_ulps,
    denormals,
    differing,
    disputes,
    distinct_disputes,
    relative_difference,
)
from hlo_kit.differential.findings import Explanation, Finding, Site
from hlo_kit.differential.leeway import has_leeway
from hlo_kit.differential.locate.control_flow import RegionRun, Steps
from hlo_kit.differential.locate.fusion import Fusion, Split
from hlo_kit.differential.locate.graph import Graph
from hlo_kit.differential.locate.replay import Replay, Replayed
from hlo_kit.differential.locate.single_op import judge_op, plain_reason
from hlo_kit.differential.ops import holds_denormals, kind
from hlo_kit.differential.rounding.envelope import beyond_rounding
from hlo_kit.differential.rounding.tolerances import may_be_unbounded, rounds_anywhere
from hlo_kit.differential.sides import Bench, NoAnswerError
from hlo_kit.ir import mlir
from hlo_kit.ir.limits import (
    is_inexact,
)
from hlo_kit.ir.navigation import CONTROL_FLOW, Value, tensor_of, walk
from hlo_kit.runtime import Array

_AGREE = Explanation("agree")
_VERY_CLOSE = 1e-5


class Examiner:
    """Holds what is learnt along the way, across a module's regions."""

    def __init__(self, bench: Bench, *, locate: bool) -> None:
        self.bench, self.locate = bench, locate
        self.measured: dict[str, float] = {}
        self.notes: dict[str, None] = {}

    def explain(self, graph: Graph, inputs: Run, pair: Pair) -> Explanation:
        rounded = graph.downstream(rounds_anywhere)
        is_negligible = _last_bit_only if graph.is_small else _last_bits_only
        disputed = [
            index
            for index, (output, a, b) in enumerate(zip(graph.outputs, *pair, strict=True))
            if differing(a, b).any() and not (output in rounded and is_negligible(a, b))
        ]
        if not disputed:
            return _AGREE
        outputs = [graph.outputs[index] for index in disputed]
        return _Examination(self, graph, inputs, outputs, _pick(pair, disputed)).conclude()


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
        exact = is_exact(self._ops, list(self._arguments.values()))
        if exact and not (self._examiner.locate and self._bench.can_replay):
            return Explanation("mismatch")
        try:
            if not exact and not self._graph.is_small and self._is_close_as_a_whole():
                return _AGREE
            return self._each_op_alone() or self._fused()
        except NoAnswerError as failure:
            if exact:
                return Explanation("mismatch", reason=f"a part of the module could not be run: {failure}")
            return Explanation("inconclusive", reason=f"the results differ, and judging them failed on {failure}")

    def _is_close_as_a_whole(self) -> bool:
        """Results that are very close, and that rounding explains element by element, need no replay of each op."""
        if not all(map(_differ_in_size_only, *self._pair)) or relative_difference(self._pair) > _VERY_CLOSE:
            return False
        try:
            return self._fusion().split_in(self._outputs, self._pair) is None
        except NoAnswerError:
            return False

    def _each_op_alone(self) -> Explanation | None:
        pending = dict.fromkeys(op for op in self._ops if any(map(tensor_of, op.results)))
        if not self._bench.can_replay:
            self._unexamined = dict.fromkeys(pending, "saved results cannot be replayed")
            return None
        try:
            for replayed in Replay(self._bench, self._graph, self._arguments).each(self._ops):
                if (fault := self._weigh(replayed)) is not None:
                    return fault
                del pending[replayed.op]
        except NoAnswerError as failure:
            self._unexamined |= dict.fromkeys(pending, str(failure))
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
                explanation = self._judge(replayed, pair)
            except NoAnswerError as failure:
                explanation = Explanation("inconclusive", reason=str(failure))
            if explanation.verdict == "inconclusive":
                self._unexamined[op] = explanation.reason
            elif explanation.verdict == "mismatch":
                if self._matters(op, pair):
                    return explanation
                self._note(f"{Site.of(op)} differs when run alone, but that does not reach the results")
            elif explanation.diverges and (self._first_excuse() or self._matters(op, pair)):
                self._excuse(op, explanation.finding, [replayed.values[result] for result in op.results])
        return None

    def _judge(self, replayed: Replayed, pair: Pair) -> Explanation:
        op, values, differs = replayed.op, replayed.values, any_of(disputes(pair))
        if not self._uses_arrays_only(op):
            return Explanation("inconclusive", reason="it uses a type that no array holds") if differs else _AGREE
        if op.name not in CONTROL_FLOW:
            return judge_op(self._bench, self._graph, op, values, pair, self._examiner.measured)
        if not differs or (rounds_anywhere(op) and all(map(_last_bits_only, *pair))):
            return _AGREE
        return self._descend(Steps(self._bench, self._graph, op, values), op)

    def _descend(self, steps: Steps, op: mlir.Operation) -> Explanation:
        """A fault in any step decides. What no step explains is left to be judged fused."""
        gravest = _AGREE
        for explanation in chain.from_iterable(map(self._explain_step, steps)):
            if explanation.verdict == "mismatch":
                return explanation
            gravest = max(gravest, explanation, key=lambda each: (each.verdict != "agree", each.diverges))
        if steps.gave_up_at is None:
            return gravest
        # Ties part the sides in every iteration, and must not cover for a fault in those that were not reached.
        if (whole := steps.with_stable_sorts()) is not None:
            with suppress(NoAnswerError):
                if fault := next((each for each in self._explain_step(whole) if each.verdict == "mismatch"), None):
                    return fault
        self._note(f"{Site.of(op)} was judged step by step only up to iteration {steps.gave_up_at}")
        return gravest

    def _explain_step(self, step: RegionRun) -> Iterator[Explanation]:
        for pair in distinct_disputes(self._bench.pairs(step.graph.module, step.inputs)):
            explanation = self._examiner.explain(step.graph, step.inputs, pair)
            if (finding := explanation.finding) is not None:
                explanation = replace(explanation, finding=replace(finding, within=(*finding.within, step.where)))
            yield explanation

    def _matters(self, op: mlir.Operation, pair: Pair) -> bool:
        """Whether the choice between an op's two results changes any element on which the sides differ."""
        results: list[Value] = list(op.results)
        if any(result in self._outputs and mask.any() for result, mask in zip(results, disputes(pair), strict=True)):
            return True
        part = self._graph.computing(self._outputs, results)
        choices = (part.inputs(self._arguments | dict(zip(results, run, strict=True))) for run in pair)
        try:
            first, second = (self._bench.leader.results(part.module, inputs) for inputs in choices)
        except NoAnswerError:
            return True
        changed = disputes((first, second))
        return any((ours & observed).any() for ours, observed in zip(changed, disputes(self._pair), strict=True))

    def _excuse(self, op: mlir.Operation, finding: Finding | None, results: Run) -> None:
        """With a finding the spec allows the difference. Without, it is rounding past the end of the range."""
        self._excused[op] = self._excused.get(op) or finding
        self._pinned.update(zip(op.results, results, strict=True))

    def _first_excuse(self) -> Finding | None:
        return next(filter(None, self._excused.values()), None)

    def _fusion(self) -> Fusion:
        criterion = partial(beyond_rounding, self._bench, measured=self._examiner.measured)
        return Fusion(self._bench, self._graph, self._arguments | self._pinned, criterion)

    def _fused(self) -> Explanation:
        while True:
            fusion = self._fusion()
            split = self._unexplained(fusion)
            if split is None:
                finding = self._first_excuse()
                return Explanation("unspecified" if finding else "agree", finding, diverges=bool(self._excused))
            if (fault := self._locate(fusion, split)) is not None:
                return fault

    def _unexplained(self, fusion: Fusion) -> Split | None:
        """Outputs that no excused op feeds are judged as observed. The rest are run again with those ops pinned."""
        graph = self._graph
        tainted = graph.downstream(self._excused.__contains__)
        clean = [index for index, output in enumerate(self._outputs) if output not in tainted]
        split = fusion.split_in([self._outputs[index] for index in clean], _pick(self._pair, clean)) if clean else None
        feeding = [value for op in self._excused for value in graph.uses[op] if not graph.is_carried(value)]
        fed = [output for output in self._outputs if output in tainted]
        again = [value for value in dict.fromkeys(feeding + fed) if value not in fusion.known]
        return split or (fusion.split_in(again) if again else None)

    def _locate(self, fusion: Fusion, split: Split) -> Explanation | None:
        """None if it comes down to one more op that can be excused."""
        ops = self._graph.needed_for([split.first], fusion.known)
        if not self._examiner.locate and not any(has_leeway(op) or may_be_unbounded(op) for op in ops):
            return Explanation("mismatch")
        op = fusion.first_op(split) if self._bench.can_replay else None
        found = None if op is None else fusion.smallest_split(op)
        for each in ops if op is None or found is None else [op]:
            if each in self._unexamined and has_leeway(each):
                reason = f"the results differ, and {Site.of(each)}, which may allow that, could not be examined"
                return Explanation("inconclusive", reason=f"{reason} ({self._unexamined[each]})")
        if op is None or found is None:
            return Explanation(
                "mismatch", reason="no part of the module shows it alone" if self._bench.can_replay else ""
            )
        near, split = found
        if op.name not in CONTROL_FLOW and self._uses_arrays_only(op):
            values = fusion.leaders(self._graph.uses[op])
            alone = judge_op(self._bench, self._graph, op, values, split.pair, self._examiner.measured)
            if alone.verdict != "mismatch":
                self._excuse(op, alone.finding, split.pair[self._bench.lead])
                return None
        fused = "the op agrees alone, but not when compiled with what feeds it"
        return Explanation("mismatch", split.finding(op, near, plain_reason(op), fused))

    def _uses_arrays_only(self, op: mlir.Operation) -> bool:
        return all(map(tensor_of, (*self._graph.uses[op], *op.results)))

    def _note(self, note: str) -> None:
        self._examiner.notes[note] = None


def is_exact(ops: Sequence[mlir.Operation], inputs: Run) -> bool:
    """Whether these ops can give one result only."""
    if any(rounds_anywhere(op) or has_leeway(op) for op in ops) or any(denormals(array).any() for array in inputs):
        return False
    every = (each for op in ops for each in (op, *walk(op)))
    return not any(holds_denormals(op) or kind(op) == "bitcast_convert" for op in every)


def _pick(pair: Pair, indices: Sequence[int]) -> Pair:
    return [pair[0][index] for index in indices], [pair[1][index] for index in indices]


def _last_bit_only(a: Array, b: Array) -> bool:
    """Within what the table allows the most accurate op that rounds."""
    return is_inexact(a.dtype) and _last_bits_only(a, b) and not beyond_ulps(a, b, 1).any()


def _last_bits_only(a: Array, b: Array) -> bool:
    return not beyond_last_bits(a, b).any() and not _zeros_differ(a, b)


def _differ_in_size_only(a: Array, b: Array) -> bool:
    apart = differing(a, b)
    return (
        is_inexact(a.dtype) and bool(np.all(np.isfinite(a[apart]) & np.isfinite(b[apart]))) and not _zeros_differ(a, b)
    )


def _zeros_differ(a: Array, b: Array) -> bool:
    """Opposite zeros are not a matter of rounding, though they may be harmless."""
    return bool((differing(a, b) & (a == b)).any())
