"""Emitting a traced function again, with a batch dimension on whatever depends on a batched operand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from hlo_kit.builder import ops
from hlo_kit.builder.batching.rules import Entry, widen
from hlo_kit.builder.emit import Region, emit
from hlo_kit.builder.trace import active_trace
from hlo_kit.builder.value import Value
from hlo_kit.ir import TensorType, mlir
from hlo_kit.ir.attributes import symbol_name


class _MoreAreBatched(Exception):
    """A loop turned out to batch more of its state than it was emitted with."""


class Replay:
    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: dict[mlir.Value[Any], Entry] = {}

    def call(self, symbol: str, arguments: Sequence[Entry]) -> list[Entry]:
        function = next(op for op in active_trace().module.body.operations if symbol_name(op.operation) == symbol)
        return self._region(function.regions[0], arguments)

    def _region(self, region: mlir.Region, arguments: Sequence[Entry]) -> list[Entry]:
        block = region.blocks[0]
        self._entries.update(zip(block.arguments, arguments, strict=True))
        *body, terminator = (view.operation for view in block.operations)
        for op in body:
            self._entries.update(zip(op.results, self._op(op), strict=True))
        return [self._entries[value] for value in terminator.operands]

    def _op(self, op: mlir.Operation) -> list[Entry]:
        name, entries = op.name.partition(".")[2], [self._entries[value] for value in op.operands]
        attributes: dict[str, Any] = {key: op.attributes[key] for key in op.attributes}
        match name:
            case "call" | "composite":
                return self.call(attributes["callee" if name == "call" else "decomposition"].value, entries)
            case "while":
                return self._while(op, entries)
            case "if" | "case":
                return self._branch(op, entries[0])
        types, regions = _types(op.results), [self._on_scalars(region) for region in op.regions]
        if not any(entry.is_batched for entry in entries):
            results = emit(name, [entry.value for entry in entries], types, regions, **attributes)
            return [Entry(result, False) for result in results]
        name, operands, attributes = widen(name, entries, attributes, self._size)
        types = [TensorType((self._size, *each.shape), each.dtype) for each in types]
        return [Entry(result, True) for result in emit(name, operands, types, regions, **attributes)]

    def _on_scalars(self, region: mlir.Region) -> Region:
        def body(*scalars: Value) -> list[Value]:
            return [result.value for result in self._region(region, [Entry(scalar, False) for scalar in scalars])]

        return Region("a region", _types(region.blocks[0].arguments), body)

    def _branch(self, op: mlir.Operation, selector: Entry) -> list[Entry]:
        def branch(region: mlir.Region) -> list[Value]:
            return [result.widened(self._size) for result in self._region(region, [])]

        regions = list(op.regions)
        index = (~selector.value).astype("i32") if op.name == "stablehlo.if" else selector.value
        if not selector.is_batched:
            results = ops.case(index, [lambda region=region: branch(region) for region in regions])
        else:
            results = branch(regions[-1])
            for number, region in enumerate(regions[:-1]):
                results = [_where(index == number, *pair) for pair in zip(branch(region), results, strict=True)]
        return [Entry(result, True) for result in results]

    def _while(self, op: mlir.Operation, initial: Sequence[Entry]) -> list[Entry]:
        """Entries that finish early keep their state while the others go on."""
        cond, body = op.regions
        flags, ends_apart = [entry.is_batched for entry in initial], False

        def any_goes_on(state: list[Value]) -> Value:
            nonlocal flags, ends_apart
            predicate, ends_apart = self._region(cond, list(map(Entry, state, flags)))[0]
            if ends_apart and not all(flags):
                flags = [True] * len(flags)
                raise _MoreAreBatched
            return predicate.max() if ends_apart else predicate

        def step(state: list[Value]) -> list[Value]:
            nonlocal flags
            entries = list(map(Entry, state, flags))
            results = self._region(body, entries)
            if any(result.is_batched > flag for result, flag in zip(results, flags, strict=True)):
                flags = [result.is_batched or flag for result, flag in zip(results, flags, strict=True)]
                raise _MoreAreBatched
            if not ends_apart:
                return as_state(results)
            goes_on = self._region(cond, entries)[0].value
            return [_where(goes_on, *pair) for pair in zip(as_state(results), state, strict=True)]

        def as_state(entries: Sequence[Entry]) -> list[Value]:
            return [
                entry.widened(self._size) if flag else entry.value for entry, flag in zip(entries, flags, strict=True)
            ]

        while True:
            try:
                return list(map(Entry, ops.while_(any_goes_on, step, as_state(initial)), flags))
            except _MoreAreBatched:
                continue


def _where(entry_mask: Value, on_true: Value, on_false: Value) -> Value:
    return ops.select(ops.broadcast_in_dim(entry_mask, on_true.shape, [0]), on_true, on_false)


def _types(values: Any) -> list[TensorType]:
    return [cast("TensorType", TensorType.from_mlir(value.type)) for value in values]
