"""Ops that move elements without computing on them."""

import math
from collections.abc import Sequence

import numpy as np

from hlo_kit.builder.arguments import Shape, axes_of, axis_of, integers, listed, per_dimension, shape_of
from hlo_kit.builder.emit import emit, emit_one, mistake
from hlo_kit.builder.ops.constants import as_value, as_values, full
from hlo_kit.builder.value import Operand, Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType


def reshape(operand: Operand, shape: Shape) -> Value:
    """One size may be -1, for whatever is left."""
    value, sizes = as_value(operand), integers("shape", shape, -1)
    known = math.prod(size for size in sizes if size != -1)
    if sizes.count(-1) == 1 and known:
        sizes = tuple(value.size // known if size == -1 else size for size in sizes)
    result = TensorType(sizes, value.dtype)
    if not result.is_static or result.size != value.size:
        wanted = TensorType(integers("shape", shape), value.dtype)
        raise mistake("reshape", [value], f"its {value.size} elements do not make a {wanted}")
    return value if sizes == value.shape else emit_one("reshape", [value], result)


def broadcast_in_dim(operand: Operand, shape: Shape, broadcast_dimensions: Sequence[int]) -> Value:
    """Dimension `i` of the operand becomes dimension `broadcast_dimensions[i]` of the result."""
    value, sizes = as_value(operand), shape_of(shape)
    dimensions = axes_of(broadcast_dimensions, len(sizes), "broadcast_dimensions")
    result = TensorType(sizes, value.dtype)
    if len(dimensions) != value.ndim or any(
        size not in (1, sizes[axis]) for size, axis in zip(value.shape, dimensions, strict=True)
    ):
        raise mistake("broadcast_in_dim", [value], f"it does not broadcast to {result} along {list(dimensions)}")
    return emit_one("broadcast_in_dim", [value], result, broadcast_dimensions=dimensions)


def broadcast_to(operand: Operand, shape: Shape) -> Value:
    """Broadcast as NumPy does."""
    value, sizes = as_value(operand), shape_of(shape)
    if value.shape == sizes:
        return value
    if not value.ndim:
        return full(sizes, value)
    return broadcast_in_dim(value, sizes, range(len(sizes))[-value.ndim :])


def common_shape(name: str, values: Sequence[Value]) -> tuple[int, ...]:
    """The shape that they broadcast to; `name` is the op to blame if there is none."""
    shapes = {value.shape for value in values if value.shape}
    try:
        return shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    except ValueError:
        raise mistake(name, values, "the shapes do not broadcast together") from None


def broadcast_together(name: str, values: Sequence[Value]) -> list[Value]:
    shape = common_shape(name, values)
    return [value if value.shape == shape else broadcast_to(value, shape) for value in values]


def transpose(operand: Operand, permutation: Sequence[int]) -> Value:
    value = as_value(operand)
    order = axes_of(permutation, value.ndim, "permutation")
    return value if order == tuple(range(value.ndim)) else emit_one("transpose", [value], permutation=order)


def moveaxis(operand: Operand, source: int, destination: int) -> Value:
    value = as_value(operand)
    order = list(range(value.ndim))
    order.insert(axis_of(destination, value.ndim), order.pop(axis_of(source, value.ndim)))
    return transpose(value, order)


def reverse(operand: Operand, dimensions: int | Sequence[int]) -> Value:
    value = as_value(operand)
    axes = axes_of(dimensions, value.ndim, "dimensions")
    return emit_one("reverse", [value], value.type, dimensions=axes) if axes else value


def slice(
    operand: Operand, start_indices: Sequence[int], limit_indices: Sequence[int], strides: Sequence[int] | None = None
) -> Value:
    value = as_value(operand)
    starts = per_dimension("start_indices", start_indices, value.ndim)
    limits = per_dimension("limit_indices", limit_indices, value.ndim)
    steps = per_dimension("strides", strides, value.ndim, 1, default=1)
    if (starts, limits, steps) == ((0,) * value.ndim, value.shape, (1,) * value.ndim):
        return value
    return emit_one("slice", [value], start_indices=starts, limit_indices=limits, strides=steps)


def concatenate(inputs: Sequence[Operand], dimension: int = 0) -> Value:
    values = as_values(listed(inputs))
    if not values:
        raise BuildError("concatenate needs at least one input")
    axis = axis_of(dimension, values[0].ndim, "dimension")
    return values[0] if len(values) == 1 else emit_one("concatenate", values, dimension=axis)


def stack(inputs: Sequence[Operand], axis: int = 0) -> Value:
    """Join tensors of one shape along a new axis."""
    expanded = []
    for value in as_values(listed(inputs)):
        position = axis_of(axis, value.ndim + 1)
        expanded.append(reshape(value, (*value.shape[:position], 1, *value.shape[position:])))
    return concatenate(expanded, axis)


def pad(
    operand: Operand,
    padding_value: Operand,
    edge_padding_low: Sequence[int],
    edge_padding_high: Sequence[int],
    interior_padding: Sequence[int] | None = None,
) -> Value:
    """Negative edge padding removes elements."""
    value, filler = as_values([operand, padding_value])
    low = per_dimension("edge_padding_low", edge_padding_low, value.ndim)
    high = per_dimension("edge_padding_high", edge_padding_high, value.ndim)
    interior = per_dimension("interior_padding", interior_padding, value.ndim, 0, default=0)
    # MLIR would infer the shape in 64 bits, and not notice an overflow.
    shape = tuple(low[at] + size + max(size - 1, 0) * interior[at] + high[at] for at, size in enumerate(value.shape))
    if min(shape, default=0) < 0:
        raise mistake("pad", [value], f"the padding removes more than there is, which leaves the shape {shape}")
    result = TensorType(shape, value.dtype)
    return emit_one(
        "pad", [value, filler], result, edge_padding_low=low, edge_padding_high=high, interior_padding=interior
    )


def optimization_barrier(*operands: Operand) -> tuple[Value, ...]:
    """The operands, unchanged, at a point that the compiler moves nothing across."""
    values = [as_value(operand) for operand in operands]
    return tuple(emit("optimization_barrier", values, [value.type for value in values]))
