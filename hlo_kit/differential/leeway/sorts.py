"""Two results of a sort are both right if each is an ordered permutation of the input."""

import numpy as np

from hlo_kit.differential.closeness import Run, bits, differing, wide
from hlo_kit.differential.leeway.dispute import Dispute, Evidence
from hlo_kit.ir.attributes import integer, is_set
from hlo_kit.ir.limits import (
    is_inexact,
)
from hlo_kit.runtime import Array

_WITNESSES_A_KIND = 8
_ROWS_AT_ONCE = 2048


def examine(dispute: Dispute) -> Evidence:
    op = dispute.op
    axis = integer(op, "dimension", -1)
    disputed = _rows(dispute.anywhere, axis).any(axis=1)
    inputs, *sides = ([_rows(array, axis)[disputed] for array in run] for run in (dispute.operands, *dispute.pair))
    expected = _in_bit_order(inputs)
    for side, outputs in enumerate(sides):
        if not np.array_equal(_in_bit_order(outputs), expected):
            return Evidence(False, "its output is not a permutation of its input", side)
    inversions = [_inversions(dispute, outputs) for outputs in sides]
    unordered = [each.any(axis=1) for each in inversions]
    stable = is_set(op, "is_stable")
    doubtful = unordered[0] | unordered[1] | stable
    if not doubtful.any():
        return Evidence(
            True, "the sort is unstable and keys tie: each side's output is an ordered permutation of its input"
        )
    marks = [inversions[0], inversions[1], np.any([differing(a, b) for a, b in zip(*sides, strict=True)], axis=0)]
    lawless, mutual = _broken_laws(dispute, [array[doubtful] for array in sides[0]], [mark[doubtful] for mark in marks])
    # Side 1's inversions lie elsewhere in its own output.
    lawless |= _broken_laws(dispute, [array[doubtful] for array in sides[1]], [mark[doubtful] for mark in marks])[0]
    for side, rows in enumerate(unordered):
        if (rows[doubtful] & ~lawless).any():
            return Evidence(False, "its output is not in the comparator's order", side)
    if not (lawless | mutual).all():
        return Evidence(False, "the sort is stable, but ties come out in different orders")
    if lawless.any():
        return Evidence(
            True,
            "the comparator is not a consistent order on these elements, so any permutation is allowed",
        )
    return Evidence(True, "the comparator is true both ways for tied elements, so the spec fixes no order among them")


def _rows(array: Array, axis: int) -> Array:
    return np.moveaxis(array, axis, -1).reshape(-1, array.shape[axis])


def _in_bit_order(columns: Run) -> Array:
    """Each row's tuples, in an order that depends on nothing but which tuples they are."""
    parts = [
        part
        for array in map(wide, columns)
        for part in ((array.real, array.imag) if array.dtype.kind == "c" else (array,))
    ]
    keys = np.stack(
        [bits(np.where(np.isnan(part), np.nan, part) if is_inexact(part.dtype) else part) for part in parts]
    )
    return np.take_along_axis(keys, np.lexsort(keys)[None], axis=-1)


def _precedes(dispute: Dispute, first: Run, second: Run) -> Array:
    return dispute.body(*(array for both in zip(first, second, strict=True) for array in both))[0]


def _inversions(dispute: Dispute, outputs: Run) -> Array:
    """The elements that belong on the other side of a neighbour."""
    earlier, later = [array[:, :-1] for array in outputs], [array[:, 1:] for array in outputs]
    inverted = _precedes(dispute, later, earlier) & ~_precedes(dispute, earlier, later)
    return np.pad(inverted, ((0, 0), (0, 1))) | np.pad(inverted, ((0, 0), (1, 0)))


def _broken_laws(dispute: Dispute, columns: Run, marks: list[Array]) -> tuple[Array, Array]:
    """For each row: whether some of its elements show that the comparator is not transitive, and whether two precede
    each other. The elements tried are those most likely to: NaNs, the marked ones, and some from all along the row."""
    length = columns[0].shape[1]
    nans = np.any([np.isnan(array) for array in map(wide, columns)], axis=0)
    spread = np.linspace(0, length - 1, min(length, _WITNESSES_A_KIND)).astype(int)
    picks = [np.argsort(~mark, axis=1, kind="stable")[:, :_WITNESSES_A_KIND] for mark in (nans, *marks)]
    chosen = np.concatenate([*picks, np.broadcast_to(spread, (len(nans), len(spread)))], axis=1)
    lawless, mutual = [], []
    for start in range(0, len(chosen), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        sample = [np.take_along_axis(array[rows], chosen[rows], axis=1) for array in columns]
        before = _precedes(dispute, [array[:, :, None] for array in sample], [array[:, None, :] for array in sample])
        after = before.transpose(0, 2, 1)
        lawless.append(_intransitive(before & ~after) | _intransitive(before == after))
        mutual.append((before & after & (chosen[rows, :, None] != chosen[rows, None, :])).any(axis=(1, 2)))
    return np.concatenate(lawless), np.concatenate(mutual)


def _intransitive(relation: Array) -> Array:
    weights = relation.astype(np.float32)
    return np.asarray(((weights @ weights > 0) & ~relation).any(axis=(1, 2)))
