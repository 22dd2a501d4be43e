"""Which row each draw is from, when rows give any number of tokens."""

from __future__ import annotations

import math
from typing import NamedTuple

from hlo_kit.builder import Value, ops
from hlo_kit.random.parameters import check_broadcasts
from hlo_kit.random.rows import scatter_rows
from hlo_kit.random.sampling.settings import rows_drawn
from hlo_kit.sorting.order import Ordinal
from hlo_kit.sorting.permutations import arrange


class Wanted(NamedTuple):
    """Each value has one entry a draw."""

    rows: Value
    exists: Value
    earlier: Value
    """How many draws before this one are from its row."""

    @classmethod
    def by_indices(cls, sample_indices: Value, count: int) -> Wanted:
        rows, exists = rows_drawn(sample_indices, count)
        if not rows.size:
            return cls(rows, exists, rows)
        groups = ops.select(exists, rows, count)
        order = arrange([Ordinal(groups.astype("ui32"), (count + 1).bit_length())])
        places, grouped = ops.iota(rows.shape), ops.take(groups, order)
        starts = scatter_rows(ops.full(count + 1, len(rows)), grouped, places, ops.minimum)
        return cls(rows, exists, scatter_rows(places, order, places - ops.take(starts, grouped)))

    @classmethod
    def by_broadcasting(cls, batch: tuple[int, ...], shape: tuple[int, ...]) -> Wanted:
        def counted(along: tuple[int, ...]) -> Value:
            return ops.iota(math.prod(along)).reshape(along)

        check_broadcasts("the batch of logits", counted(batch), shape)
        own = (1,) * (len(shape) - len(batch)) + batch
        repeats = tuple(size if rows == 1 else 1 for size, rows in zip(shape, own, strict=True))
        rows, earlier = (ops.broadcast_to(counted(along), shape).reshape(math.prod(shape)) for along in (own, repeats))
        return cls(rows, ops.full(rows.shape, True), earlier)
