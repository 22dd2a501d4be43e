"""Gather, scatter and the dynamic slices, all seen as windows into an operand that start at computed indices."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hlo_kit.ir import TensorType, mlir
from hlo_kit.ir.attributes import fields, integer
from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.elementwise import Array
from hlo_kit.verifier.analyses.facts import MOST_ELEMENTS, Facts, of_array
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of

INDEXING = ("gather", "dynamic_gather", "scatter", "dynamic_slice", "dynamic_update_slice")
MOST_ROWS = 16 * MOST_ELEMENTS

# Gather's names for its dimension numbers, and scatter's for the same.
_KEYS = (
    ("start_index_map", "collapsed_slice_dims", "operand_batching_dims", "offset_dims", "start_indices_batching_dims"),
    (
        "scatter_dims_to_operand_dims",
        "inserted_window_dims",
        "input_batching_dims",
        "update_window_dims",
        "scatter_indices_batching_dims",
    ),
)


class Axis(NamedTuple):
    """A dimension of the operand that an index runs along."""

    dimension: int
    size: int
    window: int

    @property
    def last_start(self) -> int:
        return self.size - self.window

    @property
    def is_static(self) -> bool:
        return min(self.size, self.window) >= 0

    def __str__(self) -> str:
        window = f"a window of {self.window} in " if self.window != 1 else ""
        return f"{window}dimension {self.dimension}, of size {self.size}"


class Access(NamedTuple):
    axes: list[Axis]
    indices: list[Value]
    """One scalar an axis for the dynamic slices, and one tensor for gather and scatter."""
    index_type: TensorType
    vector_dim: int | None = None
    batching_dims: tuple[int, ...] = ()

    @property
    def index_dims(self) -> list[int]:
        return [dimension for dimension in range(len(self.index_type.shape)) if dimension != self.vector_dim]

    @property
    def row_dims(self) -> list[int]:
        return [dimension for dimension in self.index_dims if dimension not in self.batching_dims]

    @property
    def rows_per_batch(self) -> int:
        return math.prod(self.index_type.shape[dimension] for dimension in self.row_dims)

    def by_row(self, indices: Array) -> Array:
        """As `[batch, row, axis]`. Rows of different batches address different elements."""
        vectors = indices[..., None] if self.vector_dim == indices.ndim else indices
        ordered = vectors.transpose(*self.batching_dims, *self.row_dims, self.vector_dim or 0)
        return ordered.reshape(-1, self.rows_per_batch, len(self.axes))


@once_per_op
def access_of(op: Op, analysis: Analysis) -> Access | None:
    """None if the op touches nothing."""
    name, operands = name_of(op), list(op.operands)
    if name == "scatter":
        indices, moved = [operands[len(op.results)]], operands[-1]
    elif name == "dynamic_update_slice":
        indices, moved = operands[2:], operands[1]
    else:
        indices, moved = operands[1:] if name == "dynamic_slice" else [operands[1]], op.result
    operand, window = _shape(operands[0]), _shape(moved)
    index_type = analysis.type_of(indices[0]) if indices else None
    if operand is None or window is None or index_type is None or 0 in window:
        return None
    if "slice" in name:
        return Access(list(map(Axis, range(len(operand)), operand, window)), indices, index_type)
    numbers = fields(op, "scatter_dimension_numbers" if name == "scatter" else "dimension_numbers")
    mapped, dropped, dropped_batches, spanned, batching = (numbers[key] for key in _KEYS[name == "scatter"])
    windowed = [dimension for dimension in range(len(operand)) if dimension not in dropped + dropped_batches]
    sizes = dict(zip(windowed, (window[dimension] for dimension in spanned), strict=True))
    axes = [Axis(dimension, operand[dimension], sizes.get(dimension, 1)) for dimension in mapped]
    return Access(axes, indices, index_type, (numbers["index_vector_dim"] or (0,))[0], batching) if axes else None


def updates_of(scatter: Op) -> list[Value]:
    return list(scatter.operands)[len(scatter.results) + 1 :]


def _shape(value: Value) -> tuple[int, ...] | None:
    """Quantized tensors have shapes too."""
    tensor = value.type
    return tuple(max(size, -1) for size in tensor.shape) if isinstance(tensor, mlir.RankedTensorType) else None


def starts(op: Op, analysis: Analysis) -> Iterator[tuple[Frame, Axis, Facts]]:
    """The facts of the start along each axis of static size, for each time that the op runs."""
    access = access_of(op, analysis)
    if access is None:
        return
    fine = [(0, axis.last_start) for axis in access.axes]
    for frame, found in analysis.cases_by(op, lambda frame: _columns(access, analysis, frame), fine):
        yield from ((frame, axis, facts) for axis, facts in zip(access.axes, found, strict=True) if axis.is_static)


def _columns(access: Access, analysis: Analysis, frame: Frame) -> list[Facts]:
    found = [analysis.values.facts(value, frame) for value in access.indices]
    count, whole = len(access.axes), found[0]
    if len(found) == count:
        return found
    if whole.array is not None:
        return [of_array(np.asarray(column)) for column in np.moveaxis(whole.array, access.vector_dim or 0, 0)]
    source, frame = origin(analysis, access.indices[0], frame, ("reshape",))
    if (maker := made_by(source, "concatenate")) and analysis.type_of(source) == access.index_type:
        widths = {(_shape(part) or ())[integer(maker, "dimension")] for part in maker.operands}
        if integer(maker, "dimension") == access.vector_dim and widths == {1}:
            return [analysis.values.facts(part, frame) for part in maker.operands]
    return [whole if whole.random else whole.loosened()] * count


def is_guarded(op: Op, analysis: Analysis, frame: Frame, outside: Array | None = None) -> bool:
    """`outside` marks the bad starts of a gather, in the shape that `starts` gave them."""
    access = access_of(op, analysis)
    assert access is not None
    bad = None
    if outside is not None and name_of(op) == "gather":
        by_row = outside.squeeze(access.vector_dim) if outside.ndim > len(access.index_dims) else outside
        bad = np.expand_dims(by_row, fields(op, "dimension_numbers")["offset_dims"])
    return is_masked(analysis, op, frame, access.indices, bad)


def rows(access: Access, facts: Facts) -> Array | None:
    """Known indices, as `Access.by_row` orders them."""
    tensor = access.index_type
    if not facts.is_exact or not tensor.is_static or not 0 < tensor.size <= MOST_ROWS:
        return None
    indices = access.by_row(np.broadcast_to(facts.elements(tensor.dtype), tensor.shape))
    return (np.minimum(indices, 2**62) if tensor.dtype == np.uint64 else indices).astype(np.int64)
