"""Several keys read as one long string of bits, the first key foremost, and cut into words."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from hlo_kit.builder import Value, ops
from hlo_kit.sorting.fusion import opaque
from hlo_kit.sorting.order import Ordinal, unsigned
from hlo_kit.sorting.reductions import reduce_together


class BitString(NamedTuple):
    fields: list[Value]
    """The least significant comes first."""
    starts: list[Value]
    """The place of each field's lowest bit, and then the string's length."""

    @classmethod
    def whole(cls, keys: Sequence[Ordinal]) -> BitString:
        starts = accumulate((key.width for key in reversed(keys)), initial=0)
        return cls([key.value for key in reversed(keys)], [ops.constant(start) for start in starts])

    @classmethod
    def in_use(cls, keys: Sequence[Ordinal]) -> BitString:
        """With each key cut to the range that it has at run time: a category or a time uses few of its bits."""
        both_ways = (terms for key, _ in keys for terms in (key, key ^ opaque(~ops.constant(0, key.dtype))))
        extremes = list(reduce_together(*((terms, ops.maximum) for terms in both_ways), axis=None))
        fields, starts = [], [ops.constant(0)]
        for key in reversed(keys):
            least, most = ~extremes.pop(), extremes.pop()
            fields.append(key.value - least)
            starts.append(starts[-1] + 64 - ops.count_leading_zeros((most - least).astype("ui64")).astype("i32"))
        return cls(fields, starts)

    @property
    def length(self) -> Value:
        return self.starts[-1]

    def word(self, low: Value | int, width: int) -> Ordinal:
        def placed(field: Value, offset: Value) -> Value:
            up, down = (ops.clamp(0, distance, 63).astype("ui64") for distance in (offset, -offset))
            return ops.select(abs(offset) < 64, (field.astype("ui64") << up) >> down, 0)

        bits = functools.reduce(ops.or_, map(placed, self.fields, [start - low for start in self.starts[:-1]]))
        return Ordinal((bits & ((1 << width) - 1)).astype(unsigned(width)), width)


def even_words(keys: Sequence[Ordinal], most: int) -> list[Ordinal]:
    """The keys' bits in as few words of at most `most` bits as hold them, least significant first."""
    total = sum(key.width for key in keys)
    if len(keys) == 1 and total <= most:
        return list(keys)
    string, width = BitString.whole(keys), -(-total // -(-total // most))
    return [string.word(low, min(width, total - low)) for low in range(0, total, width)]
