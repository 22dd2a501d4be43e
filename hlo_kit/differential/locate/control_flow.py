"""Going into a loop or a branch whose results differ, to find the runs of its regions that are worth examining."""

import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from hlo_kit.differential.closeness import Run, beyond_last_bits
from hlo_kit.differential.findings import Site
from hlo_kit.differential.locate.graph import Graph, Part
from hlo_kit.differential.loops import limit_turns
from hlo_kit.differential.ops import kind
from hlo_kit.differential.sides import Bench
from hlo_kit.ir import TensorType, mlir
from hlo_kit.ir.attributes import is_set
from hlo_kit.ir.editing import set_results
from hlo_kit.ir.navigation import Value, body_of, ops_of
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
        bounded = _bounded_loop(self._graph, op)
        outside = bounded.inputs(self._values)
        state: Run = [self._values[operand] for operand in op.operands]
        done, stride, started = 0, 1, time.monotonic()
        for round_ in range(_MOST_ROUNDS):
            if round_ >= _FEWEST_ROUNDS and time.monotonic() - started > _PATIENCE_SECONDS:
                break
            limit = np.array(stride, np.int32)
            pairs = self._bench.pairs(bounded.module, [*outside, *state, limit])
            parted = any(beyond_last_bits(a, b).any() for pair in pairs for a, b in zip(*pair, strict=True))
            if parted and stride > 1:
                stride //= 2
                continue
            *after, taken = pairs[0][self._bench.lead]
            for index in range(1 + int(taken)) if parted else ():
                values = {**self._values, **dict(zip(parameters[index], state, strict=True))}
                yield RegionRun(graphs[index], parts[index].inputs(values), f"iteration {done} of {Site.of(op)}")
            if taken < stride:
                return
            state, done, stride = after, done + stride, stride if parted else min(2 * stride, 1 << 30)
        self.gave_up_at = done


def _bounded_loop(graph: Graph, op: mlir.Operation) -> Part:
    """The loop, stopped after a given number of iterations. It returns the state, then how many it made.

    After the arguments that the part lists, it takes the state and that number.
    """
    part = graph.part([op], list(op.results))
    main = part.module.functions()["main"]
    block = body_of(main)
    loop = ops_of(block)[-1]
    for position, operand in enumerate(list(loop.operands)):
        loop.operands[position] = block.add_argument(operand.type, loop.location)
    limit = block.add_argument(TensorType.of("i32").to_mlir(loop.context), loop.location)
    set_results(main, list(limit_turns(loop, limit).results))
    return part
