"""Gather, scatter and the dynamic slices, all seen as windows into an operand that start at computed indices."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hlo_kit.ir import DType, TensorType, mlir
from hlo_kit.ir.editing import Value
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op, when
from hlo_kit.verifier.analyses.elementwise import Array
from hlo_kit.verifier.analyses.facts import MOST_ELEMENTS, Facts, Reach, of_array
from hlo_kit.verifier.analyses.flow import is_masked, origin
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.program import Op, integer, integers, name_of, producer
from hlo_kit.verifier.analyses.regions import Region

INDEXING = ("gather", "scatter", "dynamic_slice", "dynamic_update_slice")

_FIELD = re.compile(r"(\w+) = (\[[^\]]*\]|\d+)")
_MOST_ROWS = 16 * MOST_ELEMENTS


class Axis(NamedTuple):
    """A dimension of the operand that an index runs along."""

    dimension: int
    size: int
    window: int

    @property
    def last_start(self) -> int:
        return self.size - self.window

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


@once_per_op
def access_of(op: Op, analysis: Analysis) -> Access | None:
    """None if the op touches nothing."""
    name, inputs = name_of(op), len(op.results)
    indices = list(op.operands)[1 + (name == "dynamic_update_slice") :] if "slice" in name else [op.operands[inputs]]
    moved = op.operands[inputs + 1] if name == "scatter" else op.operands[1] if "update" in name else op.results[0]
    operand, window = (_shape(value) for value in (op.operands[0], moved))
    index_type = analysis.type_of(indices[0]) if indices else None
    if operand is None or window is None or index_type is None or 0 in window:
        return None
    if "slice" in name:
        return Access(
            [Axis(*axis) for axis in zip(range(len(operand)), operand, window, strict=True)], indices, index_type
        )
    spelled = str(op.attributes["dimension_numbers" if name == "gather" else "scatter_dimension_numbers"])
    fields = {key: tuple(map(int, re.findall(r"\d+", value))) for key, value in _FIELD.findall(spelled)}
    if name == "gather":
        sizes = dict(enumerate(integers(op, "slice_sizes")))
        mapped, batching = fields.get("start_index_map", ()), fields.get("start_indices_batching_dims", ())
    else:
        inserted = fields.get("inserted_window_dims", ()) + fields.get("input_batching_dims", ())
        windowed = [dimension for dimension in range(len(operand)) if dimension not in inserted]
        sizes = dict(zip(windowed, (window[dim] for dim in fields.get("update_window_dims", ())), strict=True))
        mapped, batching = (
            fields.get("scatter_dims_to_operand_dims", ()),
            fields.get("scatter_indices_batching_dims", ()),
        )
    axes = [Axis(dimension, operand[dimension], sizes.get(dimension, 1)) for dimension in mapped]
    return Access(axes, indices, index_type, fields.get("index_vector_dim", (0,))[0], batching) if axes else None


def _shape(value: Value) -> tuple[int, ...] | None:
    """Quantized tensors have shapes too."""
    tensor = value.type
    return tuple(max(size, -1) for size in tensor.shape) if isinstance(tensor, mlir.RankedTensorType) else None


def starts(op: Op, analysis: Analysis) -> Iterator[tuple[Frame, Axis, Facts]]:
    """The facts of the start along each axis of static size, for each time that the op runs."""
    access = access_of(op, analysis)
    if access is None:
        return
    columns = access.indices
    if len(columns) != len(access.axes):
        maker = producer(columns[0])
        by_column = maker and name_of(maker) == "concatenate" and integer(maker, "dimension") == access.vector_dim
        if maker and by_column and len(maker.operands) == len(access.axes):
            columns = list(maker.operands)
    for frame, found in analysis.cases(op, columns):
        for number, axis in enumerate(access.axes):
            if min(axis.size, axis.window) < 0:
                continue
            if len(found) == len(access.axes):
                yield frame, axis, found[number]
            elif found[0].array is not None:
                yield frame, axis, of_array(np.moveaxis(found[0].array, access.vector_dim or 0, 0)[number, ...])
            else:
                yield frame, axis, found[0] if found[0].random else found[0].loosened()


def is_guarded(op: Op, analysis: Analysis, frame: Frame) -> bool:
    return all(is_masked(analysis, result, frame) for result in op.results)


def rows(access: Access, facts: Facts) -> Array | None:
    """Known indices as `[batch, row, axis]`. Rows of different batches address different elements."""
    tensor = access.index_type
    if not facts.is_exact or not tensor.is_static or not 0 < tensor.size <= _MOST_ROWS:
        return None
    array = np.broadcast_to(facts.elements(tensor.dtype), tensor.shape)
    if access.vector_dim == array.ndim:
        array = array[..., None]
    inner = [axis for axis in range(array.ndim) if axis != access.vector_dim and axis not in access.batching_dims]
    batches = math.prod(array.shape[axis] for axis in access.batching_dims)
    ordered = array.transpose(*access.batching_dims, *inner, access.vector_dim or 0)
    return _signed(ordered, tensor.dtype).reshape(batches, -1, len(access.axes))


def _signed(indices: Array, dtype: DType) -> Array:
    return (np.minimum(indices, 2**62) if dtype == np.uint64 else indices).astype(np.int64)


class Collision(NamedTuple):
    evidence: str
    frame: Frame


@once_per_op
def collision_of(scatter: Op, analysis: Analysis) -> Collision | None:
    """Proof that two updates of a scatter land on one element."""
    access = access_of(scatter, analysis)
    if access is None or not access.index_type.is_static or any(min(axis[1:]) < 0 for axis in access.axes):
        return None
    row_dims = [
        dimension
        for dimension, size in enumerate(access.index_type.shape)
        if dimension != access.vector_dim and dimension not in access.batching_dims and size > 1
    ]
    count = math.prod(access.index_type.shape[dimension] for dimension in row_dims)
    for frame, (facts,) in analysis.cases(scatter, access.indices) if row_dims else ():
        if (known := rows(access, facts)) is not None:
            if found := _overlap(access, known):
                return Collision(found + when(frame), frame)
            continue
        places = (facts.high - facts.low + 1) ** len(access.axes)
        if count > places and all(facts.low >= 0 and facts.high <= axis.last_start for axis in access.axes):
            return Collision(f"{count} updates go to indices from {facts.low} to {facts.high}{when(frame)}", frame)
        maker = producer(origin(analysis, access.indices[0], frame, ("convert",))[0])
        if maker and name_of(maker) == "broadcast_in_dim" and not facts.is_exact:
            source = _shape(maker.operands[0]) or ()
            varying = {
                dim for dim, size in zip(integers(maker, "broadcast_dimensions"), source, strict=True) if size != 1
            }
            if repeated := set(row_dims) - varying:
                return Collision(f"the indices are copies of each other along their dimension {min(repeated)}", frame)
    return None


def _overlap(access: Access, known: Array) -> str | None:
    """Windows that lie partly outside the operand are left out, since XLA drops them whole."""
    windows, sizes = [axis.window for axis in access.axes], [axis.size for axis in access.axes]
    if len(known) * math.prod(sizes) >= 2**62:
        return None
    batch, row = np.nonzero(((known >= 0) & (known <= np.subtract(sizes, windows))).all(axis=-1))
    if len(row) * math.prod(windows) > _MOST_ROWS:
        windows = [1] * len(windows)
    touched = known[batch, row][:, None] + np.indices(windows).reshape(len(windows), -1).T
    flat = np.ravel_multi_index((batch[:, None], *np.moveaxis(touched, -1, 0)), (len(known), *sizes)).ravel()
    order = np.argsort(flat, kind="stable")
    repeats = np.flatnonzero(flat[order[1:]] == flat[order[:-1]])
    if not repeats.size:
        return None
    first, second = (int(row[place // touched.shape[1]]) for place in order[repeats[0] : repeats[0] + 2])
    element = touched.reshape(-1, len(windows))[order[repeats[0]]].tolist()
    return f"updates {first} and {second} both go to index {element}"


def may_collide(scatter: Op, analysis: Analysis) -> bool:
    """False if the scatter has one update, or indices that are known to differ."""
    access = access_of(scatter, analysis)
    if access is None:
        return False
    if collision_of(scatter, analysis):
        return True
    facts = analysis.overall(scatter, access.indices[0])
    return not facts.is_exact and facts.reach != Reach.EVERY_INTEGER and updates_per_batch(access) > 1


def overwrites(combiner: Region) -> bool:
    return min(combiner.scalars_read(), default=0) >= len(combiner.dtypes)


def has_one_update(scatter: Op, analysis: Analysis, frame: Frame) -> bool:
    """Whether every update is the same value, so that it cannot matter which wins."""

    def is_one_value(value: Value) -> bool:
        source = analysis.type_of(origin(analysis, value, frame, ("broadcast_in_dim", "reshape", "convert"))[0])
        return (source is not None and source.size == 1) or analysis.values.facts(value, frame).is_splat

    return all(map(is_one_value, list(scatter.operands)[len(scatter.results) + 1 :]))


def updates_per_batch(access: Access) -> int:
    skipped = (access.vector_dim, *access.batching_dims)
    return math.prod(size for dimension, size in enumerate(access.index_type.shape) if dimension not in skipped)
