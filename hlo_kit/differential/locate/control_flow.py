"""Going into a loop or a branch whose results differ, to find the runs of its regions that are worth examining."""

import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from hlo_kit.differential.closeness import Run, beyond_last_bits
from hlo_kit.differential.findings import Site
from hlo_kit.differential.locate.graph import Graph, Part
from hlo_kit.differential.ops import kind
from hlo_kit.differential.sides import Bench
from hlo_kit.ir import Module, mlir, stablehlo
from hlo_kit.ir.attributes import is_set
from hlo_kit.ir.editing import insert, insert_constant, set_yield
from hlo_kit.ir.navigation import Value, body_of, ops_of, terminator
from hlo_kit.ir.surgery import Draft, clone_ops
from hlo_kit.runtime import Array

_MOST_ROUNDS = 256
_FEWEST_ROUNDS = 8
_PATIENCE_SECONDS = 30.0


class RegionRun(NamedTuple):
    graph: Graph
    inputs: Run
    where: str


class Steps:
    """The runs of an op's regions, with the inputs that the leader gave them."""

    def __init__(self, bench: Bench, graph: Graph, op: mlir.Operation, values: Mapping[Value, Array]) -> None:
        self._bench, self._graph, self._op, self._values = bench, graph, op, values
        self.gave_up_at: int | None = None
        """The iteration from which a long loop went unexamined."""

    def __iter__(self) -> Iterator[RegionRun]:
        return self._iterations() if self._op.name == "stablehlo.while" else self._branch()

    def with_stable_sorts(self) -> RegionRun | None:
        """The whole op with its sorts made stable, so that ties cannot part the sides. None if they all are."""
        part = self._graph.part([self._op], list(self._op.results))
        unstable = [op for op in part.module.operations() if kind(op) == "sort" and not is_set(op, "is_stable")]
        for sort in unstable:
            sort.attributes["is_stable"] = mlir.BoolAttr.get(True, sort.context)
        where = f"{Site.of(self._op)}, with its sorts made stable"
        return RegionRun(Graph(part.module), part.inputs(self._values), where) if unstable else None

    def _branch(self) -> Iterator[RegionRun]:
        op, selector = self._op, int(self._values[self._op.operands[0]])
        last = len(op.regions) - 1
        taken = 1 - selector if op.name == "stablehlo.if" else selector if 0 <= selector <= last else last
        part = self._graph.region(body_of(op, taken))
        yield RegionRun(Graph(part.module), part.inputs(self._values), f"branch {taken} of {Site.of(op)}")

    def _iterations(self) -> Iterator[RegionRun]:
        """Both sides stride ahead from the same state, further each time that they agree, and less when they do not."""
        op = self._op
        parts = [self._graph.region(body_of(op, index)) for index in (0, 1)]
        graphs = [Graph(part.module) for part in parts]
        parameters: list[list[Value]] = [list(body_of(op, index).arguments) for index in (0, 1)]
        bounded, captured = _bounded_loop(self._graph.module, parameters, parts)
        outside = {value: self._values[value] for value in captured}
        state: Run = [self._values[operand] for operand in op.operands]
        done, stride, started = 0, 1, time.monotonic()
        for round_ in range(_MOST_ROUNDS):
            if round_ >= _FEWEST_ROUNDS and time.monotonic() - started > _PATIENCE_SECONDS:
                break
            limit = np.array(stride, np.int32)
            pairs = self._bench.pairs(bounded, [*state, limit, *outside.values()])
            parted = any(beyond_last_bits(a, b).any() for pair in pairs for a, b in zip(*pair, strict=True))
            if parted and stride > 1:
                stride //= 2
                continue
            *after, taken = pairs[0][self._bench.lead]
            for index in range(1 + int(taken)) if parted else ():
                values = outside | dict(zip(parameters[index], state, strict=True))
                yield RegionRun(graphs[index], parts[index].inputs(values), f"iteration {done} of {Site.of(op)}")
            if taken < stride:
                return
            state, done, stride = after, done + stride, stride if parted else min(2 * stride, 1 << 30)
        self.gave_up_at = done


def _bounded_loop(module: Module, parameters: list[list[Value]], regions: list[Part]) -> tuple[Module, list[Value]]:
    """The loop, stopped after a given number of iterations. It returns the state, then how many it made.

    Its arguments are the state, that number, and the values from outside the loop that come back with it.
    """
    draft = Draft(module)
    own = {*parameters[0], *parameters[1]}
    captured = list(dict.fromkeys(value for part in regions for value in part.arguments if value not in own))
    zero = insert_constant(np.array(0, np.int32), draft.end)
    state = [*(draft.argument(parameter.type) for parameter in parameters[0]), zero]
    limit = draft.argument(zero.type)
    outside = {value: draft.argument(value.type) for value in captured}
    bounded = draft.with_regions("stablehlo.while", state, [value.type for value in state], [state, state])
    for index, part in enumerate(regions):
        block, source = body_of(bounded, index), body_of(part.module.functions()["main"])
        *current, count = block.arguments
        known = {**outside, **dict(zip(parameters[index], current, strict=True))}
        mapping: dict[Value, Value] = {
            new: known[old] for new, old in zip(source.arguments, part.arguments, strict=True)
        }
        end = terminator(block)
        clone_ops(ops_of(source), end, mapping)
        results = [mapping[value] for value in terminator(source).operands]
        if index == 0:
            less = {"comparison_direction": stablehlo.ComparisonDirectionAttr.get("LT", module.context)}
            room = insert("stablehlo.compare", end, [count, limit], [results[0].type], less).result
            set_yield(block, [insert("stablehlo.and", end, [results[0], room], [room.type]).result])
        else:
            one = insert_constant(np.array(1, np.int32), end)
            set_yield(block, [*results, insert("stablehlo.add", end, [count, one], [count.type]).result])
    return draft.finish(list(bounded.results)), captured
