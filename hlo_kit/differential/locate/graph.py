"""The ops of a module's `@main`, and modules made of some of them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from hlo_kit.differential.ops import holds_denormals, kind
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.navigation import Value, body_of, cone, ops_of, producer, tensor_of, terminator, uses_of
from hlo_kit.ir.surgery import extract
from hlo_kit.runtime import Array

_FEW_OPS = 64
_FEW_BYTES = 32 << 20


class Part(NamedTuple):
    module: Module
    arguments: list[Value]
    """The values of the whole for which its arguments stand."""

    def inputs(self, values: Mapping[Value, Array]) -> list[Array]:
        return [values[argument] for argument in self.arguments]


class Graph:
    """A module whose calls have been inlined."""

    def __init__(self, module: Module) -> None:
        self.module = module
        block = body_of(module.functions()["main"])
        self.arguments: list[Value] = list(block.arguments)
        self.outputs: list[Value] = list(terminator(block).operands)
        self.uses = {op: uses_of(op) for op in ops_of(block)}
        self._order = {op: position for position, op in enumerate(self.uses)}
        self._carried: dict[Value, bool] = {}

    @cached_property
    def is_small(self) -> bool:
        """Whether replaying every op costs so little that close results need not be taken on trust."""
        tensors = (tensor_of(result) for op in self.uses for result in op.results)
        return len(self.uses) <= _FEW_OPS and sum(tensor.nbytes for tensor in tensors if tensor) <= _FEW_BYTES

    def needed_for(self, values: Iterable[Value], given: Collection[Value] = ()) -> list[mlir.Operation]:
        """In the order of the text."""
        return self._in_order(cone(values, given.__contains__))

    def downstream(self, is_source: Callable[[mlir.Operation], bool]) -> set[Value]:
        """The results of the ops that `is_source` picks, and all that depends on them."""
        found: set[Value] = set()
        for op, uses in self.uses.items():
            if not found.isdisjoint(uses) or is_source(op):
                found.update(op.results)
        return found

    def computing(self, values: Sequence[Value], given: Collection[Value] = ()) -> Part:
        """A module that computes `values` from the arguments and the values that are `given`."""
        return Part(*extract(self.module, self.needed_for(values, given), values))

    def part(self, ops: Collection[mlir.Operation], results: Sequence[Value], *, apart: bool = False) -> Part:
        """A module of these ops. If they are `apart`, none sees another's result: each takes it as an argument."""
        chosen = set(ops)
        own = [result for op in ops for result in op.results]
        needed = cone(own, lambda value: producer(value) not in chosen and not self.is_carried(value))
        cut = {value for value in own if not self.is_carried(value)} if apart else ()
        return Part(*extract(self.module, self._in_order(needed), results, cut))

    def region(self, block: mlir.Block) -> Part:
        """A block of one of the ops, as a module."""
        inner, returned = ops_of(block), list(terminator(block).operands)
        own = {result for op in inner for result in op.results}
        needed = cone(returned, lambda value: value not in own and not self.is_carried(value))
        outer = self._in_order(op for op in needed if op in self._order)
        return Part(*extract(self.module, [*outer, *inner], returned))

    def is_carried(self, value: Value) -> bool:
        """Whether an op that uses the value must bring its producer along.

        Constants must, as compilers choose their code by them, and so must what no array can hold. A constant with
        denormals is passed in like any other operand, so that it can be flushed.
        """
        while (op := producer(value)) is not None and tensor_of(value) and kind(op) in ("broadcast_in_dim", "reshape"):
            value = op.operands[0]
        if value not in self._carried:
            self._carried[value] = op is not None and (tensor_of(value) is None or _is_plain_constant(op))
        return self._carried[value]

    def _in_order(self, ops: Iterable[mlir.Operation]) -> list[mlir.Operation]:
        return sorted(ops, key=self._order.__getitem__)


def _is_plain_constant(op: mlir.Operation) -> bool:
    return kind(op) in ("constant", "iota") and not holds_denormals(op)
