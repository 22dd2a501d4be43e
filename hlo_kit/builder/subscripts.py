"""`value[...]`: NumPy's basic indexing, and one tensor of indices."""

from typing import Any

from hlo_kit.builder import ops
from hlo_kit.builder.arguments import integer
from hlo_kit.builder.arrays import is_array
from hlo_kit.builder.value import Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import kind_of


def subscript(value: Value, index: Any) -> Value:
    entries = _one_for_each_dimension(value, index if isinstance(index, tuple) else (index,))
    tensors = [position for position, entry in enumerate(entries) if _is_tensor(entry)]
    picks = [position for position, entry in enumerate(entries) if entry is not None and not isinstance(entry, slice)]
    if len(tensors) > 1 or (tensors and picks[-1] - picks[0] >= len(picks)):
        raise BuildError("an index may hold one tensor, with any integers next to it; for more, use hk.ops.gather")

    spans: list[range] = []
    shape: list[int] = []
    gathered_axis = 0
    for entry in entries:
        if entry is None:
            shape.append(1)
            continue
        every = range(value.shape[len(spans)])
        if _is_tensor(entry):
            gathered_axis, entry = len(shape), slice(None)
        if isinstance(entry, slice):
            spans.append(_span(every, entry))
            shape.append(len(spans[-1]))
        elif isinstance(entry, bool) or not -len(every) <= integer("an index", entry) < len(every):
            raise BuildError(f"index {entry} is out of range for dimension {len(spans)} of {value.type}")
        else:
            spans.append(range(every[entry], every[entry] + 1))
    result = _take_spans(value, spans).reshape(shape)
    if not tensors:
        return result
    indices = ops.as_value(entries[tensors[0]])
    if kind_of(indices.dtype) == "signed":
        indices = indices if indices.dtype.itemsize >= 4 else indices.astype("i32")
        indices = ops.select(indices < 0, indices + shape[gathered_axis], indices)
    return ops.take(result, indices, gathered_axis)


def _is_tensor(entry: Any) -> bool:
    return isinstance(entry, Value | list | range) or is_array(entry)


def _span(every: range, bounds: slice) -> range:
    try:
        return every[bounds]
    except (TypeError, ValueError):
        raise BuildError(
            f"a slice needs Python integers and a step other than 0, not {bounds}; "
            "for a start that is a value, use hk.ops.dynamic_slice"
        ) from None


def _one_for_each_dimension(value: Value, entries: tuple[Any, ...]) -> list[Any]:
    ellipses = [position for position, entry in enumerate(entries) if entry is Ellipsis]
    missing = value.ndim - sum(entry is not None and entry is not Ellipsis for entry in entries)
    if missing < 0 or len(ellipses) > 1:
        raise BuildError(f"too many indices for {value.type}")
    gap = ellipses[0] if ellipses else len(entries)
    return [*entries[:gap], *[slice(None)] * missing, *entries[gap + 1 :]]


def _take_spans(value: Value, spans: list[range]) -> Value:
    rising = [(span if span.step > 0 else span[::-1]) or range(0) for span in spans]
    limits = [span[-1] + 1 if span else 0 for span in rising]
    sliced = ops.slice(value, [span.start for span in rising], limits, [span.step for span in rising])
    return ops.reverse(sliced, [axis for axis, span in enumerate(spans) if span.step < 0])
