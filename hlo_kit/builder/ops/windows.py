"""Ops that slide a window over a tensor."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from hlo_kit.builder.arguments import integers, listed, per_dimension
from hlo_kit.builder.emit import emit
from hlo_kit.builder.ops.constants import as_value
from hlo_kit.builder.ops.control import PREDICATE, returning
from hlo_kit.builder.ops.reductions import combiner, matching, one_or_several, several
from hlo_kit.builder.trace import active_trace
from hlo_kit.builder.value import Operand, Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType, mlir, to_attribute

Padding: TypeAlias = Sequence[tuple[int, int]]


def reduce_window(
    inputs: Operand | Sequence[Operand],
    init_values: Operand | Sequence[Operand],
    window_dimensions: Sequence[int],
    body: Callable[..., Any],
    *,
    window_strides: Sequence[int] | None = None,
    padding: Padding | None = None,
    base_dilations: Sequence[int] | None = None,
    window_dilations: Sequence[int] | None = None,
) -> Any:
    """`reduce` over each window."""
    values = several(inputs)
    rank = values[0].ndim
    window = Window(rank, window_strides, padding, base_dilations, window_dilations)
    sizes = per_dimension("window_dimensions", window_dimensions, rank, 1)
    results = emit(
        "reduce_window",
        [*values, *matching("reduce_window", values, init_values)],
        [TensorType(window.positions(values[0].shape, sizes), value.dtype) for value in values],
        [combiner("the body of reduce_window", body, values)],
        window_dimensions=sizes,
        window_strides=window.strides,
        base_dilations=window.base_dilations,
        window_dilations=window.window_dilations,
        padding=window.padding_attribute(),
    )
    return one_or_several(inputs, results)


def select_and_scatter(
    operand: Operand,
    source: Operand,
    init_value: Operand,
    window_dimensions: Sequence[int],
    select: Callable[[Value, Value], Operand],
    scatter: Callable[[Value, Value], Operand],
    *,
    window_strides: Sequence[int] | None = None,
    padding: Padding | None = None,
) -> Value:
    """Scatter each element of `source` to the element that `select` picks in its window, as a pooling gradient does."""
    value, scattered = as_value(operand), as_value(source)
    window = Window(value.ndim, window_strides, padding)
    scalar = TensorType((), value.dtype)
    return emit(
        "select_and_scatter",
        [value, scattered, as_value(init_value, scattered.dtype)],
        [TensorType(value.shape, scattered.dtype)],
        [returning("select", select, [scalar, scalar], [PREDICATE]), combiner("scatter", scatter, [scattered])],
        window_dimensions=per_dimension("window_dimensions", window_dimensions, value.ndim, 1),
        window_strides=window.strides,
        padding=window.padding_attribute(),
    )[0]


class Window:
    """How a window slides: what `reduce_window`, `select_and_scatter` and `convolution` have in common."""

    def __init__(
        self,
        rank: int,
        strides: Sequence[int] | None,
        padding: Padding | None,
        base_dilations: Sequence[int] | None = None,
        window_dilations: Sequence[int] | None = None,
    ) -> None:
        self.strides = per_dimension("window_strides", strides, rank, 1, default=1)
        self.base_dilations = per_dimension("the operand's dilations", base_dilations, rank, 1, default=1)
        self.window_dilations = per_dimension("the window's dilations", window_dilations, rank, 1, default=1)
        self.padding = [(0, 0)] * rank if padding is None else [integers("padding", pair) for pair in listed(padding)]
        if [len(pair) for pair in self.padding] != [2] * rank:
            raise BuildError(f"padding must be {rank} pairs (low, high), not {padding!r}")

    def positions(self, shape: Sequence[int], window: Sequence[int]) -> tuple[int, ...]:
        """How many places the window takes along each dimension."""
        counts = []
        for axis, size in enumerate(shape):
            extent = max((size - 1) * self.base_dilations[axis] + 1, 0) + sum(self.padding[axis])
            reach = max((window[axis] - 1) * self.window_dilations[axis] + 1, 0)
            counts.append((extent - reach) // self.strides[axis] + 1 if extent > 0 and extent >= reach else 0)
        return tuple(counts)

    def padding_attribute(self) -> mlir.Attribute:
        return to_attribute(np.array(self.padding, np.int64).reshape(-1, 2), active_trace().context)
