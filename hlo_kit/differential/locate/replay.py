"""Running each op on both sides with identical operands.

One side runs a stretch of the module and returns every value in it. Then both run a module in which each of those ops
takes its operands as arguments. So a thousand ops cost a few compiles, and no op sees another's error.
"""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from hlo_kit.differential.closeness import Pair, flushed
from hlo_kit.differential.locate.graph import Graph
from hlo_kit.differential.sides import Bench, NoAnswerError
from hlo_kit.ir import mlir
from hlo_kit.ir.navigation import Value, tensor_of
from hlo_kit.runtime import Array

_BATCH_BYTES = 192 << 20
_BATCH_OPS = 256
_MOST_FAILURES = 32


class Replayed(NamedTuple):
    op: mlir.Operation
    values: Mapping[Value, Array]
    """Its operands as both sides got them, with denormals flushed, and its results in the leader's run."""
    pairs: list[Pair]
    """Empty if a side could not run it."""
    failure: str = ""


class Replay:
    def __init__(self, bench: Bench, graph: Graph, arguments: Mapping[Value, Array]) -> None:
        self._bench, self._graph = bench, graph
        self._values = dict(arguments)
        self._failures = 0

    def each(self, ops: Sequence[mlir.Operation]) -> Iterator[Replayed]:
        """Raises `NoAnswerError` where it cannot go on."""
        ops = [op for op in ops if any(map(tensor_of, op.results))]
        last_use = {value: position for position, op in enumerate(ops) for value in self._needs(op)}
        done = 0
        for batch in _batches(ops):
            part = self._graph.part(batch, _results(batch))
            results = self._bench.leader.results(part.module, part.inputs(self._values))
            self._values.update(zip(_results(batch), results, strict=True))
            operands = {value: flushed(self._values[value]) for op in batch for value in self._needs(op)}
            yield from self._on_both(batch, ChainMap(operands, self._values))
            done += len(batch)
            self._values = {value: array for value, array in self._values.items() if last_use.get(value, -1) >= done}

    def _needs(self, op: mlir.Operation) -> list[Value]:
        """The arrays that an op uses, some perhaps inside a tuple."""
        uses = self._graph.uses[op]
        if all(map(tensor_of, uses)):
            return uses
        return [*filter(tensor_of, uses), *self._graph.part([op], _results([op])).arguments]

    def _on_both(self, batch: Sequence[mlir.Operation], values: Mapping[Value, Array]) -> Iterator[Replayed]:
        part = self._graph.part(batch, _results(batch), apart=True)
        try:
            pairs = self._bench.pairs(part.module, part.inputs(values))
        except NoAnswerError as failure:
            self._failures += 1
            if failure.status == "timeout" or self._failures > _MOST_FAILURES:
                raise
            if len(batch) == 1:
                yield Replayed(batch[0], values, [], str(failure))
                return
            for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
                yield from self._on_both(half, values)
            return
        streams = [(iter(first), iter(second)) for first, second in pairs]
        for op in batch:
            count = len(_results([op]))
            yield Replayed(op, values, [(list(islice(a, count)), list(islice(b, count))) for a, b in streams])


def _results(ops: Sequence[mlir.Operation]) -> list[Value]:
    return [result for op in ops for result in op.results if tensor_of(result)]


def _batches(ops: Sequence[mlir.Operation]) -> Iterator[list[mlir.Operation]]:
    batch: list[mlir.Operation] = []
    size = 0
    for op in ops:
        batch.append(op)
        size += sum(tensor.nbytes for result in op.results if (tensor := tensor_of(result)))
        if size > _BATCH_BYTES or len(batch) == _BATCH_OPS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
