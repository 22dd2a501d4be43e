"""The random numbers of each row. They are fixed, so that a seed keeps its draws in every release."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType
from hlo_kit.random.keys import join, key_words
from hlo_kit.random.rows import of_rows
from hlo_kit.random.threefry import threefry


class Streams(NamedTuple):
    """One key with a lane for each row, or one key a row, all on lane 0."""

    key: Value
    lane: Value
    greedy: Value | None

    @classmethod
    def of(cls, given: Operand, batch: tuple[int, ...], greedy: Value | None) -> Streams:
        key, rows = ops.as_value(given), math.prod(batch)
        if key.dtype != np.uint32 or key.shape not in ((2,), (*batch, 2)):
            each = TensorType((*batch, 2), np.dtype(np.uint32))
            raise BuildError(f"key must be 2xui32, as from hk.random.key, or one a row, {each}, not {key.type}")
        if key.ndim == 1:
            return cls(key, ops.iota(rows, "ui32"), greedy)
        return cls(key.reshape(rows, 2), ops.constant(0, "ui32"), greedy)

    def of_rows(self, rows: Value) -> Streams:
        key = self.key if self.key.ndim == 1 else of_rows(self.key, rows)
        return Streams(key, of_rows(self.lane, rows), of_rows(self.greedy, rows))

    def fraction(self, counter: Operand) -> Value:
        """A uniform ui64 for each row. A greedy row gets 0, which picks the first of its best tokens."""
        word = join(*threefry(*key_words(self.key, batched=True), self.lane, counter))
        return word if self.greedy is None else ops.select(self.greedy, 0, word)
