"""Reading and writing the entries that belong to chosen rows."""

from collections.abc import Callable
from typing import TypeVar

from hlo_kit.builder import Value, ops

_PerRow = TypeVar("_PerRow", Value, Value | None)


def of_rows(per_row: _PerRow, rows: Value) -> _PerRow:
    """The entry for each of `rows`. What all rows share stays as it is."""
    return ops.take(per_row, rows) if per_row is not None and per_row.ndim else per_row


def scatter_rows(per_row: Value, rows: Value, entries: Value, combine: Callable[..., Value] | None = None) -> Value:
    """`per_row` with `entries` written to `rows`, which must be distinct unless there is a way to `combine` them.

    Rows past the end are dropped.
    """
    written: Value = ops.scatter(
        per_row,
        rows[:, None],
        entries,
        combine,
        scatter_dims_to_operand_dims=[0],
        inserted_window_dims=[0],
        update_window_dims=range(1, per_row.ndim),
        unique_indices=combine is None,
    )
    return written
