"""The random numbers of each row. They are fixed, so that a seed keeps its draws in every release."""

from __future__ import annotations

import math
from typing import NamedTuple

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.errors import BuildError
from hlo_kit.random.keys import join, key_words
from hlo_kit.random.sampling.settings import of_rows
from hlo_kit.random.threefry import threefry


class Streams(NamedTuple):
    """Each value is a scalar or has one entry a row. `lane` tells apart the rows that share a key."""

    key_high: Value
    key_low: Value
    lane: Value
    greedy: Value | None

    @classmethod
    def of(cls, key: Operand, batch: tuple[int, ...], greedy: Value | None) -> Streams:
        high, low = key_words(key, batched=True)
        rows = math.prod(batch)
        if not high.ndim:
            return cls(high, low, ops.iota(rows, "ui32"), greedy)
        if high.shape != batch:
            raise BuildError(
                f"key must be one key or one a row, of shape (2,) or {(*batch, 2)}, not {(*high.shape, 2)}"
            )
        return cls(high.reshape(rows), low.reshape(rows), ops.constant(0, "ui32"), greedy)

    def of_rows(self, rows: Value) -> Streams:
        high, low, lane = (of_rows(part, rows) for part in (self.key_high, self.key_low, self.lane))
        return Streams(high, low, lane, of_rows(self.greedy, rows))

    def fraction(self, counter: Value) -> Value:
        """A uniform ui64 for each row. A greedy row gets 0, which picks the first of its best tokens."""
        word = join(*threefry(self.key_high, self.key_low, self.lane, counter))
        return word if self.greedy is None else ops.select(self.greedy, 0, word)
