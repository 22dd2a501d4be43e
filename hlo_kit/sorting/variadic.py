"""`sort` and `argsort`, in NumPy's stable order."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from hlo_kit.builder import Operand, Value, current_target, ops
from hlo_kit.builder.arguments import axis_of, integer
from hlo_kit.builder.arrays import to_numpy
from hlo_kit.builder.emit import mistake
from hlo_kit.errors import BuildError
from hlo_kit.ir import kind_of
from hlo_kit.sorting.order import ordinal
from hlo_kit.sorting.permutations import SHORTEST_RADIX_ROW, arrange, lexicographic
from hlo_kit.sorting.values import in_whole_bytes, sort_alone, sorts_alone

Comparator: TypeAlias = Callable[..., Operand]
Directions: TypeAlias = bool | Sequence[bool]

_MOST_ELEMENTS_COMPARED = 256


def sort(
    *operands: Operand,
    axis: int | None = -1,
    num_keys: int = 1,
    descending: Directions = False,
    stable: bool = True,
    comparator: Comparator | None = None,
) -> Any:
    """Sort tensors of one shape together, by the first `num_keys` of them. One gives a value, more a tuple.

    NaN is the largest value, -0 equals +0, and ties keep their order in either direction. They do so with
    `stable=False` too, since that would be no faster. `descending` is one flag, or one for each key.
    `axis=None` flattens.

    `comparator(a0, b0, a1, b1, ...)` says whether `a` goes strictly before `b`. It gets two scalars of each key, and of
    each other operand too if it takes that many.
    """
    rows = _as_rows("sort", operands, axis)
    directions = _directions(descending, num_keys, len(rows))
    if rows[0].shape[-1] <= 1 or not rows[0].size:
        results: Sequence[Value] = rows
    elif comparator is not None:
        results = _by_comparison(rows, _directed(comparator, directions, len(rows)))
    elif _is_small(rows):
        results = _by_comparison(rows, _in_numpys_order(directions))
    elif len(rows) == 1 and sorts_alone(rows[0]):
        results = [sort_alone(rows[0], directions[0])]
    else:
        order = arrange(list(map(ordinal, rows, directions)))
        results = [ops.take_along_axis(row, order) for row in rows]
    restored = tuple(ops.moveaxis(result, -1, axis or 0) for result in results)
    return restored[0] if len(restored) == 1 else restored


def argsort(
    *keys: Operand,
    axis: int | None = -1,
    num_keys: int | None = None,
    descending: Directions = False,
    stable: bool = True,
    comparator: Comparator | None = None,
) -> Value:
    """The i32 indices that `sort` would take its results from. By default every tensor is a key, the first foremost."""
    rows = _as_rows("argsort", keys, axis)
    directions = _directions(descending, len(rows) if num_keys is None else num_keys, len(rows))
    if comparator is None and not _is_small(rows):
        order = arrange(list(map(ordinal, rows, directions)))
    else:
        before = _in_numpys_order(directions) if comparator is None else _directed(comparator, directions, len(rows))
        order = _by_comparison([*rows, ops.iota(rows[0].shape, "i32", -1)], before)[-1]
    return ops.moveaxis(order, -1, axis or 0)


def _by_comparison(rows: Sequence[Value], before: Comparator) -> list[Value]:
    def on_own_dtypes(*pairs: Value) -> Operand:
        return before(*(scalar.astype(rows[at // 2].dtype) for at, scalar in enumerate(pairs)))

    carried = [in_whole_bytes(row) for row in rows]
    return [result.astype(row.dtype) for result, row in zip(ops.sort(carried, on_own_dtypes), rows, strict=True)]


def _is_small(rows: Sequence[Value]) -> bool:
    """Whether one kernel that compares slowly beats the several that sort fast, in launches and in compile time."""
    most = SHORTEST_RADIX_ROW - 1 if current_target() == "cuda" else _MOST_ELEMENTS_COMPARED
    # XLA 0.10's CPU sorts bf16 as f32, which loses the bits of its NaNs.
    return rows[0].size <= most and all(kind_of(row.dtype) != "float" or row.dtype.itemsize >= 4 for row in rows)


def _in_numpys_order(directions: Sequence[bool]) -> Comparator:
    def before(*pairs: Value) -> Value:
        return lexicographic(*(ordinal(pairs[at], directions[at // 2]).value for at in range(2 * len(directions))))

    return before


def _as_rows(name: str, operands: Sequence[Operand], axis: int | None) -> list[Value]:
    if not operands:
        raise BuildError(f"{name} needs at least one operand")
    values = [ops.as_value(operand) for operand in operands]
    if any(value.shape != values[0].shape for value in values):
        raise mistake(name, values, "the operands must have one shape (give an axis by name, as axis=0)")
    if axis is None:
        return [value.reshape(value.size) for value in values]
    return [ops.moveaxis(value, axis_of(axis, value.ndim), -1) for value in values]


def _directions(descending: Directions, num_keys: int, available: int) -> list[bool]:
    if integer("num_keys", num_keys, 1) > available:
        raise BuildError(f"num_keys is {num_keys}, but there are only {available} operands")
    flags = to_numpy(descending, "descending")
    if flags.shape not in ((), (num_keys,)) or flags.dtype.kind not in "biu":
        raise BuildError(f"descending must be a bool, or one for each of the {num_keys} keys, not {descending!r}")
    return [bool(flag) for flag in np.broadcast_to(flags, num_keys)]


def _directed(comparator: Comparator, directions: Sequence[bool], available: int) -> Comparator:
    """`comparator` on as many operands as it takes, with the two sides of each descending one swapped."""
    taken = next((count for count in (len(directions), available) if _accepts(comparator, 2 * count)), None)
    if taken is None:
        raise BuildError(
            f"comparator must take two scalars of each key ({2 * len(directions)} in all) or of each operand"
        )
    if _accepts(comparator, 2 * available + 1):
        taken = available
    swaps = [*directions, *[all(directions)] * available][:taken]

    def compare(*pairs: Value) -> Operand:
        return comparator(*(pairs[2 * at + (side ^ swap)] for at, swap in enumerate(swaps) for side in (0, 1)))

    return compare


def _accepts(fn: Comparator, count: int) -> bool:
    try:
        inspect.signature(fn).bind(*range(count))
    except TypeError:
        return False
    return True
