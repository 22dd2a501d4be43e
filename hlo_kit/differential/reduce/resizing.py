"""Cutting a dimension short throughout a module."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hlo_kit.differential.ops import array_in
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.ir import Module, TensorType, mlir, to_attribute
from hlo_kit.ir.attributes import integers
from hlo_kit.ir.bindings import summarize
from hlo_kit.ir.editing import sync_type
from hlo_kit.ir.navigation import Value, body_of, ops_of, reachable, shape_of, tensor_of, terminator
from hlo_kit.runtime import Array

_INFERRED = re.compile(r"inferred (?:type\(s\)|shape) (.*?) (?:is|are) incompatible")
_SHAPE = re.compile(r"tensor<((?:\d+x)*)|\[([\d, ]*)\]")
_SIZE_LISTS = ("slice_sizes", "window_dimensions", "fft_length", "broadcast_sizes")


class Dimension(NamedTuple):
    """All dimensions of a size, or with an `axis` only those that are that far along in their shape."""

    size: int
    axis: int | None = None


def dimensions_of(module: Module) -> list[Dimension]:
    """The longest first. Then each axis alone, for dimensions that only happen to be equal."""
    arguments = body_of(module.functions()["main"]).arguments
    values = [*arguments, *(result for op in module.operations() for result in op.results)]
    shapes = {tensor.shape for tensor in map(tensor_of, values) if tensor}
    places = sorted({(size, axis) for shape in shapes for axis, size in enumerate(shape) if size > 1}, reverse=True)
    sizes = [size for size, _ in places]
    alone = [Dimension(size, axis) for size, axis in places if sizes.count(size) > 1]
    return [*map(Dimension, dict.fromkeys(sizes)), *alone]


def resized(case: Case, dimension: Dimension, kept: slice) -> Case | None:
    """The case with only the part `kept` of a dimension. It may well not be valid."""
    first = _Resizer(case, dimension, kept, {})
    # An argument can have a size that follows from this one, as a sum does, which shows only further down.
    return (_Resizer(case, dimension, kept, first.derived) if first.derived else first).edit.finish(keep_dead_ops=True)


class _Resizer:
    def __init__(self, case: Case, dimension: Dimension, kept: slice, derived: dict[int, int]) -> None:
        self.edit = edit = Edit(case)
        self.derived = dict(derived)
        self._dimension, self._kept = dimension, kept
        self._was: dict[Value, list[int]] = {}
        functions = edit.module.functions()
        for function in (functions[name] for name in reachable(edit.module)):
            if len(function.regions[0].blocks):
                for argument in filter(tensor_of, body_of(function).arguments):
                    self._set(argument, self._mapped(shape_of(argument)))
                self._visit(body_of(function))
                sync_type(function)
        if case.inputs is not None:
            arguments = edit.block.arguments
            edit.inputs = [
                self._cut(array, shape_of(value)) for array, value in zip(case.inputs, arguments, strict=True)
            ]

    def _mapped(self, shape: Sequence[int]) -> list[int]:
        size, axis = self._dimension
        length = self._kept.stop - self._kept.start
        return [
            length if old == size and axis in (None, at) else self.derived.get(old, old) for at, old in enumerate(shape)
        ]

    def _cut(self, array: Array, shape: list[int]) -> Array:
        starts = (
            self._kept.start if old == self._dimension.size != new else 0
            for old, new in zip(array.shape, shape, strict=True)
        )
        part = array[tuple(slice(start, start + new) for start, new in zip(starts, shape, strict=True))]
        return np.array(part) if list(part.shape) == shape else np.resize(part, shape)

    def _set(self, value: Value, shape: list[int]) -> None:
        if tensor := tensor_of(value):
            self._was.setdefault(value, list(tensor.shape))
            value.set_type(TensorType(tuple(shape), tensor.dtype).to_mlir(value.context))

    def _visit(self, block: mlir.Block) -> None:
        for op in ops_of(block):
            for inner in (inner for region in op.regions for inner in region.blocks):
                if op.name == "stablehlo.while":
                    for argument, operand in zip(inner.arguments, op.operands, strict=True):
                        if tensor_of(operand):
                            self._set(argument, shape_of(operand))
                self._visit(inner)
            if all(map(tensor_of, (*op.operands, *op.results))):
                self._resize(op)

    def _resize(self, op: mlir.Operation) -> None:
        for result in op.results:
            self._set(result, self._guess(op, result))
        if (array := array_in(op)) is not None:
            op.attributes["value"] = to_attribute(self._cut(array, shape_of(op.result)), op.context)
        if op.name == "stablehlo.slice":
            self._move_slice(op)
        for name in _SIZE_LISTS:
            if name in op.attributes:
                _set_integers(op, name, self._mapped(integers(op, name)))
        for result, shape in zip(op.results, _inferred_shapes(op), strict=False):
            self._set(result, shape)
        for result in op.results:
            for old, new in zip(self._was[result], shape_of(result), strict=False):
                if old not in (new, 1, self._dimension.size):
                    self.derived.setdefault(old, new)

    def _guess(self, op: mlir.Operation, result: Value) -> list[int]:
        old = shape_of(result)
        shape = self._mapped(old)
        if op.name in ("stablehlo.if", "stablehlo.case"):
            return shape_of(terminator(body_of(op)).operands[mlir.OpResult(result).result_number])
        if op.name == "stablehlo.reshape":
            return _with_size(shape, math.prod(shape_of(op.operands[0])))
        if op.name == "stablehlo.broadcast_in_dim":
            source = op.operands[0]
            for axis, was, now in zip(
                integers(op, "broadcast_dimensions"), self._was.get(source, ()), shape_of(source), strict=False
            ):
                shape[axis] = shape[axis] if was == 1 else now
            return shape
        return next((shape_of(operand) for operand in op.operands if self._was.get(operand) == old), shape)

    def _move_slice(self, op: mlir.Operation) -> None:
        """A bound keeps its distance from the nearer end, so that slices that were equally long stay so."""
        starts, limits, strides = (list(integers(op, name)) for name in ("start_indices", "limit_indices", "strides"))
        source = op.operands[0]
        for axis, (was, now) in enumerate(zip(self._was.get(source, ()), shape_of(source), strict=False)):
            if was == now:
                limits[axis] = min(limits[axis], starts[axis] + shape_of(op.result)[axis] * strides[axis])
                continue
            start, limit = (bound if 2 * bound <= was else bound - was + now for bound in (starts[axis], limits[axis]))
            starts[axis] = max(0, min(start, now - 1))
            limits[axis] = min(now, max(limit, starts[axis] + 1))
        _set_integers(op, "start_indices", starts)
        _set_integers(op, "limit_indices", limits)


def _inferred_shapes(op: mlir.Operation) -> list[list[int]]:
    """The shapes that MLIR's verifier expected, if it disagrees. The bindings infer no types for an op that exists."""
    try:
        op.verify()
    except mlir.MLIRError as error:
        if found := _INFERRED.search(summarize(error)):
            return [[int(size) for size in re.findall(r"\d+", " ".join(each))] for each in _SHAPE.findall(found[1])]
    return []


def _with_size(shape: list[int], size: int) -> list[int]:
    """`shape` with one dimension changed, the longest that can be, so that it holds `size` elements."""
    for axis in sorted(range(len(shape)), key=lambda axis: -shape[axis]):
        others = math.prod(shape[:axis] + shape[axis + 1 :])
        if others and size % others == 0:
            return [*shape[:axis], size // others, *shape[axis + 1 :]]
    return shape


def _set_integers(op: mlir.Operation, name: str, values: list[int]) -> None:
    op.attributes[name] = mlir.DenseI64ArrayAttr.get(values, op.context)
