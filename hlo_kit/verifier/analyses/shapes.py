"""The facts of ops that move elements about, or make them from nothing."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from hlo_kit.ir import TensorType, kind_of
from hlo_kit.ir.attributes import fields, integer, integers
from hlo_kit.verifier.analyses.elementwise import Array
from hlo_kit.verifier.analyses.facts import MOST_ELEMENTS, Facts, Reach, any_of, either, exactly, of_array, together
from hlo_kit.verifier.analyses.program import Op

KEEP_EVERY_ELEMENT = frozenset(
    {"reshape", "broadcast_in_dim", "broadcast", "transpose", "reverse", "dynamic_reshape", "dynamic_broadcast_in_dim"}
)
PICK_ELEMENTS = frozenset({"slice", "dynamic_slice", "gather", "dynamic_gather", "real_dynamic_slice"})
JOIN_ELEMENTS = frozenset({"concatenate", "pad", "dynamic_update_slice"})
MOVES = KEEP_EVERY_ELEMENT | PICK_ELEMENTS | JOIN_ELEMENTS

_LONGEST_IOTA = 2**20


@lru_cache(maxsize=16)
def iota(axis: int, result: TensorType) -> Facts:
    length = result.shape[axis]
    if length < 1:
        return any_of(result.dtype)
    if kind_of(result.dtype) == "float":
        counted = of_array(np.array([0, length - 1]).astype(result.dtype))
    elif kind_of(result.dtype) != "complex" and length - 1 <= any_of(result.dtype).high:
        counted = Facts(0, length - 1, Reach.EVERY_INTEGER) if length > 1 else exactly(0)
    else:
        return any_of(result.dtype)  # Back ends need not agree on what follows the largest value.
    if length > _LONGEST_IOTA or not result.is_static or counted.is_splat:
        return counted._replace(array=None)
    column = np.arange(length, dtype=np.int32).astype(result.dtype).reshape(-1, *[1] * (len(result.shape) - axis - 1))
    return counted._replace(array=np.broadcast_to(column, result.shape))


def move(op: Op, name: str, operands: list[Facts], types: list[TensorType], result: TensorType) -> Facts:
    first = operands[0]
    if name not in JOIN_ELEMENTS and first.is_splat and first.array is None:
        return first
    array = None
    is_known = all(facts.is_exact for facts in operands) and all(t.is_static for t in (*types, result))
    if name in MOVERS and is_known and (name != "gather" or types[0].size):
        arrays = [np.broadcast_to(f.elements(t.dtype), t.shape) for f, t in zip(operands, types, strict=True)]
        is_view = name in _VIEWS or (name == "reshape" and _only_adds_or_drops_ones(types[0].shape, result.shape))
        if is_view or (name == "reshape" and arrays[0].flags.c_contiguous) or result.size <= MOST_ELEMENTS:
            array = MOVERS[name](op, result.shape, *arrays)
    if name in KEEP_EVERY_ELEMENT:
        return first._replace(array=array)
    if array is not None:
        return of_array(np.asarray(array))
    if name in PICK_ELEMENTS:
        is_lookup = any(not facts.is_exact for facts in operands[1:])
        return first if first.random else first.loosened().limited_by((first.shuffled() if is_lookup else first).limits)
    if name == "concatenate":
        return together([facts for facts, part in zip(operands, types, strict=True) if part.size])
    if name == "pad":
        return _padded(op, first, operands[1], types[0], result)
    is_partial = types[0].is_static and types[1].is_static and 0 < types[1].size < types[0].size
    return together([first.loosened(), operands[1].loosened()]) if is_partial else either(operands[:2])


def _padded(op: Op, x: Facts, filler: Facts, source: TensorType, result: TensorType) -> Facts:
    edges = (*integers(op, "edge_padding_low"), *integers(op, "edge_padding_high"))
    if min(edges, default=0) < 0 or not (source.is_static and result.is_static and 0 < source.size < result.size):
        return either((x, filler))  # Either may be left out.
    return together([x, filler])


def _only_adds_or_drops_ones(old: tuple[int, ...], new: tuple[int, ...]) -> bool:
    return [size for size in old if size != 1] == [size for size in new if size != 1]


def _broadcast_in_dim(op: Op, shape: tuple[int, ...], x: Array) -> Array:
    targets = integers(op, "broadcast_dimensions")
    in_order = x.transpose(sorted(range(x.ndim), key=targets.__getitem__))
    return np.broadcast_to(np.expand_dims(in_order, [axis for axis in range(len(shape)) if axis not in targets]), shape)


def _slice(op: Op, _: tuple[int, ...], x: Array) -> Array:
    bounds = zip(*(integers(op, name) for name in ("start_indices", "limit_indices", "strides")), strict=True)
    return np.asarray(x[tuple(slice(*bound) for bound in bounds)])


def _window(whole: tuple[int, ...], part: tuple[int, ...], starts: tuple[Array, ...]) -> tuple[slice, ...]:
    clamped = (min(max(int(start), 0), room - size) for start, room, size in zip(starts, whole, part, strict=True))
    return tuple(slice(start, start + size) for start, size in zip(clamped, part, strict=True))


def _dynamic_update_slice(_: Op, shape: tuple[int, ...], x: Array, update: Array, *starts: Array) -> Array:
    result = x.copy()
    result[_window(shape, update.shape, starts)] = update
    return result


def _gather(op: Op, shape: tuple[int, ...], x: Array, indices: Array) -> Array:
    numbers, sizes = fields(op, "dimension_numbers"), integers(op, "slice_sizes")
    (vector_dim,) = numbers["index_vector_dim"] or (0,)
    grid = np.indices(shape, sparse=True)
    batch = [grid[axis] for axis in range(len(shape)) if axis not in numbers["offset_dims"]]
    dropped = numbers["collapsed_slice_dims"] + numbers["operand_batching_dims"]
    place: list[Any] = [0] * x.ndim
    windowed = [axis for axis in range(x.ndim) if axis not in dropped]
    for axis, offset in zip(windowed, numbers["offset_dims"], strict=True):
        place[axis] = grid[offset]
    for axis, source in zip(numbers["operand_batching_dims"], numbers["start_indices_batching_dims"], strict=True):
        place[axis] = batch[source - (source > vector_dim)]
    columns = indices[None] if vector_dim == indices.ndim else np.moveaxis(indices, vector_dim, 0)
    for axis, column in zip(numbers["start_index_map"], columns, strict=True):
        starts = np.asarray(column)[tuple(batch)].astype(np.float64).clip(0, x.shape[axis] - sizes[axis])
        place[axis] = place[axis] + starts.astype(np.int64)
    return np.broadcast_to(x[tuple(place)], shape)


def _pad(op: Op, shape: tuple[int, ...], x: Array, padding: Array) -> Array:
    result = np.full(shape, padding)
    places = [
        low + np.arange(size) * (interior + 1)
        for low, interior, size in zip(
            integers(op, "edge_padding_low"), integers(op, "interior_padding"), x.shape, strict=True
        )
    ]
    kept = [(place >= 0) & (place < size) for place, size in zip(places, shape, strict=True)]
    result[np.ix_(*(place[keep] for place, keep in zip(places, kept, strict=True)))] = x[np.ix_(*kept)]
    return result


_VIEWS = ("broadcast", "broadcast_in_dim", "dynamic_slice", "reverse", "slice", "transpose")
MOVERS: dict[str, Callable[..., Array]] = {
    "broadcast": lambda _, shape, x: np.broadcast_to(x, shape),
    "broadcast_in_dim": _broadcast_in_dim,
    "concatenate": lambda op, _, *parts: np.concatenate(parts, integer(op, "dimension")),
    "dynamic_slice": lambda _, shape, x, *starts: x[(*_window(x.shape, shape, starts), ...)],
    "dynamic_update_slice": _dynamic_update_slice,
    "gather": _gather,
    "pad": _pad,
    "reshape": lambda _, shape, x: x.reshape(shape),
    "reverse": lambda op, _, x: np.asarray(np.flip(x, integers(op, "dimensions"))),
    "slice": _slice,
    "transpose": lambda op, _, x: x.transpose(integers(op, "permutation")),
}
