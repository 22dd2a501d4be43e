"""Judging ops together, as compilers fuse them, and finding the few that part the sides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from hlo_kit.differential.closeness import Pair, Run, distinct_disputes
from hlo_kit.differential.findings import Finding, Site
from hlo_kit.differential.locate.graph import Graph, Part
from hlo_kit.differential.ops import kind
from hlo_kit.differential.sides import Bench, NoAnswerError
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.navigation import Value, producer, tensor_of
from hlo_kit.runtime import Array

Criterion: TypeAlias = Callable[[Module, Run, Pair], list[Array]]
"""Given a module, its inputs and both sides' results: the elements whose difference counts."""


class Split(NamedTuple):
    """Values on which the sides differ in a way that counts."""

    values: Sequence[Value]
    pair: Pair
    masks: list[Array]
    part: Part
    inputs: list[Array]

    @property
    def first(self) -> Value:
        return next(value for value, mask in zip(self.values, self.masks, strict=True) if mask.any())

    def finding(self, op: mlir.Operation, near: Sequence[mlir.Operation], alone: str, fused: str) -> Finding:
        """The reason is `fused` if it takes any of the ops `near` it to show the difference, else `alone`."""
        others = tuple(Site.of(each) for each in near if each != op and kind(each) != "constant")
        reason = fused if others else alone
        return Finding(Site.of(op), reason, self.part.module, self.inputs, self.pair, self.masks, fused_with=others)


@dataclass(frozen=True)
class Fusion:
    bench: Bench
    graph: Graph
    known: Mapping[Value, Array]
    """The arguments, and the results of ops that have been excused: both sides get the same for those."""
    criterion: Criterion

    def split_in(self, values: Sequence[Value], observed: Pair | None = None) -> Split | None:
        """Without `observed` results, both sides compute the values anew."""
        return self._judge(values, self.graph.computing(values, self.known), self.known, observed)

    def first_op(self, split: Split) -> mlir.Operation | None:
        """Bisect for an op whose result is off while all that it uses is right. None if a rerun shows nothing."""
        rerun = self.split_in([split.first]) or self.split_in(split.values)
        if rerun is None:
            return None
        target, cleared = rerun.first, set[mlir.Operation]()
        while True:
            ops = self.graph.needed_for([target], self.known)
            suspects = [op for op in ops[:-1] if op not in cleared]
            if not suspects:
                return producer(target)
            half = ops.index(suspects[(len(suspects) - 1) // 2]) + 1
            used_later = {value for op in ops[half:] for value in self.graph.uses[op]}
            results = (result for op in ops[:half] if op not in cleared for result in op.results)
            frontier = [value for value in results if value in used_later and tensor_of(value)]
            try:
                earlier = self.split_in(frontier) if frontier else None
            except NoAnswerError:
                earlier = None
            if earlier is None:
                cleared.update(ops[:half])
            else:
                target = earlier.first

    def smallest_split(self, op: mlir.Operation) -> tuple[list[mlir.Operation], Split] | None:
        """As few of the op's nearest producers as still show the difference, and the op itself."""
        results = [result for result in op.results if tensor_of(result)]
        ops = self.graph.needed_for(results, self.known)
        distance = {op: 0}
        for user in reversed(ops):
            for source in map(producer, (value for value in self.graph.uses[user] if value not in self.known)):
                if source is not None:
                    distance[source] = min(distance.get(source, len(ops)), distance[user] + 1)
        reach = 0
        while True:
            near = [each for each in ops if distance[each] <= reach]
            part = self.graph.part(near, results)
            split = self._judge(results, part, self.leaders(part.arguments), None)
            if split is not None or len(near) == len(ops):
                return None if split is None else (near, split)
            reach += 1 + reach // 3

    def leaders(self, values: Sequence[Value]) -> dict[Value, Array]:
        """These values as the leader computes them."""
        missing = [value for value in values if value not in self.known]
        part = self.graph.computing(missing, self.known)
        computed = self.bench.leader.results(part.module, part.inputs(self.known)) if missing else ()
        return {**self.known, **dict(zip(missing, computed, strict=True))}

    def _judge(
        self, values: Sequence[Value], part: Part, known: Mapping[Value, Array], observed: Pair | None
    ) -> Split | None:
        inputs = part.inputs(known)
        for pair in distinct_disputes([observed] if observed else self.bench.pairs(part.module, inputs)):
            masks = self.criterion(part.module, inputs, pair)
            if any(mask.any() for mask in masks):
                return Split(values, pair, masks, part, inputs)
        return None
