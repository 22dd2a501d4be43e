"""How each op's attributes change when its operands and results gain a leading batch dimension."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from hlo_kit.builder import ops
from hlo_kit.builder.value import Value
from hlo_kit.ir import mlir, stablehlo, to_array, to_attribute


class CannotWiden(Exception):
    """An op has no batched form, so the batch needs a loop."""


class Entry(NamedTuple):
    """A value that either has the batch as its first dimension, or is the same for the whole batch."""

    value: Value
    is_batched: bool

    @property
    def shape(self) -> tuple[int, ...]:
        return self.value.shape[self.is_batched :]

    def widened(self, size: int) -> Value:
        return self.value if self.is_batched else ops.broadcast_to(self.value, (size, *self.value.shape))

    def shared(self) -> Value:
        if self.is_batched:
            raise CannotWiden
        return self.value


class Widened(NamedTuple):
    """The op to emit in place of the original."""

    name: str
    operands: list[Value]
    attributes: dict[str, Any]


Attributes: TypeAlias = dict[str, Any]


def widen(name: str, entries: Sequence[Entry], attributes: Attributes, size: int) -> Widened:
    if name in _SPECIAL:
        return _SPECIAL[name](entries, attributes, size)
    if name in ("convolution", "custom_call", "rng_bit_generator", "select_and_scatter"):
        raise CannotWiden
    # Init and padding values are scalars, whatever the rank.
    tensors = {"reduce": len(entries) // 2, "reduce_window": len(entries) // 2, "pad": 1}.get(name, len(entries))
    operands = [entry.widened(size) for entry in entries[:tensors]] + [entry.shared() for entry in entries[tensors:]]
    return Widened(name, operands, {key: _widen_attribute(key, value, size) for key, value in attributes.items()})


def _widen_attribute(key: str, attribute: Any, size: int) -> Any:
    match key:
        case "dimension":
            return attribute.value + 1
        case "dimensions":
            return _after_batch(attribute)
        case "broadcast_dimensions" | "permutation":
            return _with_batch(attribute)
        case "start_indices" | "edge_padding_low" | "edge_padding_high" | "interior_padding":
            return [0, *attribute]
        case "strides" | "window_dimensions" | "window_strides" | "base_dilations" | "window_dilations":
            return [1, *attribute]
        case "limit_indices":
            return [size, *attribute]
        case "padding":
            return to_attribute(np.vstack([[0, 0], np.asarray(to_array(attribute))]), attribute.context)
        case "dot_dimension_numbers":
            numbers = stablehlo.DotDimensionNumbers(attribute)
            return stablehlo.DotDimensionNumbers.get(
                _with_batch(numbers.lhs_batching_dimensions),
                _with_batch(numbers.rhs_batching_dimensions),
                _after_batch(numbers.lhs_contracting_dimensions),
                _after_batch(numbers.rhs_contracting_dimensions),
            )
    return attribute


def _after_batch(dimensions: Sequence[int]) -> list[int]:
    return [dimension + 1 for dimension in dimensions]


def _with_batch(dimensions: Sequence[int]) -> list[int]:
    return [0, *_after_batch(dimensions)]


def _gather(entries: Sequence[Entry], attributes: Attributes, size: int) -> Widened:
    (operand, is_batched), indices = entries
    numbers = stablehlo.GatherDimensionNumbers(attributes["dimension_numbers"])
    in_operand = _after_batch if is_batched else list
    widened = stablehlo.GatherDimensionNumbers.get(
        offset_dims=_after_batch(numbers.offset_dims),
        collapsed_slice_dims=in_operand(numbers.collapsed_slice_dims),
        operand_batching_dims=[0] * is_batched + in_operand(numbers.operand_batching_dims),
        start_indices_batching_dims=[0] * is_batched + _after_batch(numbers.start_indices_batching_dims),
        start_index_map=in_operand(numbers.start_index_map),
        index_vector_dim=numbers.index_vector_dim + 1,
    )
    sizes = [1] * is_batched + list(attributes["slice_sizes"])
    return Widened("gather", [operand, indices.widened(size)], {"dimension_numbers": widened, "slice_sizes": sizes})


def _scatter(entries: Sequence[Entry], attributes: Attributes, size: int) -> Widened:
    numbers = stablehlo.ScatterDimensionNumbers(attributes["scatter_dimension_numbers"])
    widened = stablehlo.ScatterDimensionNumbers.get(
        update_window_dims=_after_batch(numbers.update_window_dims),
        inserted_window_dims=_after_batch(numbers.inserted_window_dims),
        input_batching_dims=_with_batch(numbers.input_batching_dims),
        scatter_indices_batching_dims=_with_batch(numbers.scatter_indices_batching_dims),
        scattered_dims_to_operand_dims=_after_batch(numbers.scattered_dims_to_operand_dims),
        index_vector_dim=numbers.index_vector_dim + 1,
    )
    changed: Attributes = {"scatter_dimension_numbers": widened, "indices_are_sorted": False}
    return Widened("scatter", [entry.widened(size) for entry in entries], attributes | changed)


def _dynamic_slice(entries: Sequence[Entry], attributes: Attributes, size: int) -> Widened:
    operand, *starts = entries
    if not any(start.is_batched for start in starts):
        operands = [operand.value, *_from_first_entry(starts)]
        return Widened("dynamic_slice", operands, {"slice_sizes": [size, *attributes["slice_sizes"]]})
    every = list(range(len(starts)))
    numbers: mlir.Attribute = stablehlo.GatherDimensionNumbers.get(every, [], [], [], every, 0)
    indices = Entry(ops.stack([start.widened(size) for start in starts], 1), True)
    return _gather([operand, indices], attributes | {"dimension_numbers": numbers}, size)


def _dynamic_update_slice(entries: Sequence[Entry], attributes: Attributes, size: int) -> Widened:
    operand, update, *starts = entries
    operands = [operand.widened(size), update.widened(size), *_from_first_entry(starts)]
    return Widened("dynamic_update_slice", operands, attributes)


def _from_first_entry(starts: Sequence[Entry]) -> list[Value]:
    return [ops.constant(0, starts[0].value.dtype if starts else "i32"), *(start.shared() for start in starts)]


_SPECIAL: dict[str, Callable[[Sequence[Entry], Attributes, int], Widened]] = {
    "gather": _gather,
    "scatter": _scatter,
    "dynamic_slice": _dynamic_slice,
    "dynamic_update_slice": _dynamic_update_slice,
}
