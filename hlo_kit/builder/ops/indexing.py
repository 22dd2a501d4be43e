"""Ops that read or write at indices known only at run time."""

from collections.abc import Callable, Sequence
from typing import Any

from hlo_kit.builder.arguments import axis_of, integer, integers, listed, per_dimension
from hlo_kit.builder.emit import emit, emit_one, mistake
from hlo_kit.builder.ops.constants import as_value, as_values, full
from hlo_kit.builder.ops.reductions import combiner, matching, one_or_several, several
from hlo_kit.builder.value import Operand, Value
from hlo_kit.ir import stablehlo
from hlo_kit.ir.limits import is_integer


def gather(
    operand: Operand,
    start_indices: Operand,
    *,
    slice_sizes: Sequence[int],
    start_index_map: Sequence[int],
    offset_dims: Sequence[int] = (),
    collapsed_slice_dims: Sequence[int] = (),
    operand_batching_dims: Sequence[int] = (),
    start_indices_batching_dims: Sequence[int] = (),
    index_vector_dim: int | None = None,
    indices_are_sorted: bool = False,
) -> Value:
    """Arguments are the spec's; `index_vector_dim` defaults to the last. A start out of range is clamped."""
    value, indices = as_value(operand), as_value(start_indices)
    numbers = stablehlo.GatherDimensionNumbers.get(
        **_lists(
            offset_dims=offset_dims,
            collapsed_slice_dims=collapsed_slice_dims,
            operand_batching_dims=operand_batching_dims,
            start_indices_batching_dims=start_indices_batching_dims,
            start_index_map=start_index_map,
        ),
        index_vector_dim=_vector_dim(index_vector_dim, indices),
    )
    return emit_one(
        "gather",
        [value, indices],
        dimension_numbers=numbers,
        slice_sizes=per_dimension("slice_sizes", slice_sizes, value.ndim, 0),
        indices_are_sorted=bool(indices_are_sorted),
    )


def scatter(
    inputs: Operand | Sequence[Operand],
    scatter_indices: Operand,
    updates: Operand | Sequence[Operand],
    update_computation: Callable[..., Any] | None = None,
    *,
    scatter_dims_to_operand_dims: Sequence[int],
    update_window_dims: Sequence[int] = (),
    inserted_window_dims: Sequence[int] = (),
    input_batching_dims: Sequence[int] = (),
    scatter_indices_batching_dims: Sequence[int] = (),
    index_vector_dim: int | None = None,
    indices_are_sorted: bool = False,
    unique_indices: bool = False,
) -> Any:
    """`update_computation(*old, *new)` overwrites by default. An update out of range is dropped."""
    values, indices = several(inputs), as_value(scatter_indices)
    numbers = stablehlo.ScatterDimensionNumbers.get(
        **_lists(
            update_window_dims=update_window_dims,
            inserted_window_dims=inserted_window_dims,
            input_batching_dims=input_batching_dims,
            scatter_indices_batching_dims=scatter_indices_batching_dims,
            scattered_dims_to_operand_dims=scatter_dims_to_operand_dims,
        ),
        index_vector_dim=_vector_dim(index_vector_dim, indices),
    )
    results = emit(
        "scatter",
        [*values, indices, *matching("scatter", values, updates)],
        [value.type for value in values],
        [combiner("update_computation", update_computation or (lambda *both: both[len(values) :]), values)],
        scatter_dimension_numbers=numbers,
        indices_are_sorted=bool(indices_are_sorted),
        unique_indices=bool(unique_indices),
    )
    return one_or_several(inputs, results)


def _lists(**dimensions: Sequence[int]) -> dict[str, Any]:
    return {name: list(integers(name, given, 0)) for name, given in dimensions.items()}


def _vector_dim(given: int | None, indices: Value) -> int:
    return max(indices.ndim - 1, 0) if given is None else integer("index_vector_dim", given, 0)


def take(operand: Operand, indices: Operand, axis: int = 0) -> Value:
    """As `np.take(mode="clip")`."""
    value, positions = as_value(operand), as_value(indices)
    axis = axis_of(axis, value.ndim)
    shape = (*value.shape[:axis], *positions.shape, *value.shape[axis + 1 :])
    if _nothing_to_take("take", value, positions, shape):
        return full(shape, 0, value.dtype)
    return gather(
        value,
        positions,
        slice_sizes=[1 if at == axis else size for at, size in enumerate(value.shape)],
        start_index_map=[axis],
        collapsed_slice_dims=[axis],
        offset_dims=[*range(axis), *range(axis + positions.ndim, len(shape))],
        index_vector_dim=positions.ndim,
    )


def take_along_axis(operand: Operand, indices: Operand, axis: int = -1) -> Value:
    """As `np.take_along_axis`, with indices clamped. The other dimensions must match."""
    value, positions = as_value(operand), as_value(indices)
    axis = axis_of(axis, value.ndim)
    others = [at for at in range(value.ndim) if at != axis]
    if value.ndim != positions.ndim or any(value.shape[at] != positions.shape[at] for at in others):
        raise mistake("take_along_axis", [value, positions], f"the shapes may differ in dimension {axis} alone")
    if _nothing_to_take("take_along_axis", value, positions, positions.shape):
        return full(positions.shape, 0, value.dtype)
    return gather(
        value,
        positions,
        slice_sizes=[1] * value.ndim,
        start_index_map=[axis],
        collapsed_slice_dims=[axis],
        operand_batching_dims=others,
        start_indices_batching_dims=others,
        index_vector_dim=value.ndim,
    )


def _nothing_to_take(name: str, value: Value, positions: Value, shape: Sequence[int]) -> bool:
    if not is_integer(positions.dtype):
        raise mistake(name, [value, positions], "the indices must be integers")
    if not value.size and all(shape):
        raise mistake(name, [value, positions], "an empty axis has nothing to take")
    return not all(shape)


def dynamic_slice(operand: Operand, start_indices: Sequence[Operand], slice_sizes: Sequence[int]) -> Value:
    """The start is clamped so that the slice fits."""
    operands = [as_value(operand), *as_values(listed(start_indices))]
    sizes = per_dimension("slice_sizes", slice_sizes, operands[0].ndim, 0)
    return emit_one("dynamic_slice", operands, slice_sizes=sizes)


def dynamic_update_slice(operand: Operand, update: Operand, start_indices: Sequence[Operand]) -> Value:
    """The start is clamped so that the update fits."""
    value, patch = as_values([operand, update])
    return emit_one("dynamic_update_slice", [value, patch, *as_values(listed(start_indices))], value.type)
