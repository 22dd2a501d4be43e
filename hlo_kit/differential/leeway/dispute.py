"""What an examiner is given and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hlo_kit.differential.closeness import Pair
from hlo_kit.differential.sides import Bench
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.editing import set_yield
from hlo_kit.ir.navigation import Value, body_of, ops_of, terminator, uses_of
from hlo_kit.ir.surgery import Draft, clone_ops
from hlo_kit.runtime import Array


class Evidence(NamedTuple):
    allowed: bool
    reason: str
    culprit: int | None = None
    """The side whose result breaks the spec, where the evidence shows that."""


@dataclass(frozen=True)
class Dispute:
    """An op that gave two results for the same operands."""

    bench: Bench
    module: Module
    op: mlir.Operation
    values: Mapping[Value, Array]
    pair: Pair
    masks: Sequence[Array]
    """For each result, the elements that need explaining."""

    @cached_property
    def operands(self) -> list[Array]:
        return [self.values[value] for value in self.op.operands]

    @cached_property
    def anywhere(self) -> Array:
        """The masks in one, for an op whose results share a shape."""
        return np.asarray(np.any(self.masks, axis=0))

    def body(self, *arguments: Array) -> list[Array]:
        """The op's region, a function of scalars, applied across arrays on the judge."""
        block = body_of(self.op)
        inside = {*block.arguments, *(result for op in ops_of(block) for result in op.results)}
        used = [*(value for op in ops_of(block) for value in uses_of(op)), *terminator(block).operands]
        captured = list(dict.fromkeys(value for value in used if value not in inside))
        arrays = np.broadcast_arrays(*arguments, *(self.values[value] for value in captured))
        shape, size = arrays[0].shape, arrays[0].size
        length = 1 << 2 * -(-size.bit_length() // 2)  # A few lengths, so that most calls need no compile.
        mapped = _mapped(self.module, block, [*block.arguments, *captured], length)
        types = mapped.signature.inputs
        inputs = [np.resize(array, length).astype(tensor.dtype) for array, tensor in zip(arrays, types, strict=True)]
        return [result[:size].reshape(shape) for result in self.bench.judge.results(mapped, inputs)]


def _mapped(module: Module, block: mlir.Block, parameters: Sequence[Value], length: int) -> Module:
    draft = Draft(module)
    location = draft.end.location

    def vector(scalar: Value) -> mlir.Type:
        return mlir.RankedTensorType.get([length], mlir.ShapedType(scalar.type).element_type, loc=location)

    arguments = [draft.argument(vector(parameter)) for parameter in parameters]
    attributes = {"dimensions": mlir.DenseI64ArrayAttr.get([0], module.context)}
    results = []
    for returned in terminator(block).operands:
        op = draft.with_regions("stablehlo.map", arguments, [vector(returned)], [parameters], attributes)
        end = terminator(body_of(op))
        mapping: dict[Value, Value] = dict(zip(parameters, body_of(op).arguments, strict=True))
        clone_ops(ops_of(block), end, mapping)
        set_yield(body_of(op), [mapping[returned]])
        results.append(op.result)
    return draft.finish(results)
