"""What is known of one tensor's elements."""

from __future__ import annotations

import math
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from hlo_kit.ir import DType, kind_of
from hlo_kit.ir.limits import integer_limits, is_inexact
from hlo_kit.verifier.analyses.elementwise import Array

CONTINUOUS = 2**64
"""The outcomes of a draw that is too fine, or too bent, for counting them to mean anything."""
MOST_ELEMENTS = 2**16
"""A larger result is bounded and not computed. Repeats along a broadcast dimension do not count."""


class Reach(IntEnum):
    """How much of a range is sure to occur. A bound can clear an op, but only a value that occurs can convict one."""

    BOUND = 0
    ENDS = 1
    EVERY_INTEGER = 2


class Facts(NamedTuple):
    """Each element is from `low` to `high`, or NaN if `nan` is set. They are Python's integers or floats.

    `random` is 0, or for a random draw how many equally likely outcomes it is made from. `limits` are the extremes that
    some input reaches because the module's author chose them, as with a `clamp`, and not because a type ends there.
    """

    low: Any = -math.inf
    high: Any = math.inf
    reach: Reach = Reach.BOUND
    nan: bool = False
    random: int = 0
    array: Array | None = None
    limits: tuple[Any, ...] = ()

    @property
    def is_splat(self) -> bool:
        return bool(self.low == self.high) and not self.nan

    @property
    def is_exact(self) -> bool:
        return self.array is not None or self.is_splat

    @property
    def is_uniform(self) -> bool:
        """Whether these are random integers, each as likely as the next."""
        return bool(self.random) and self.reach == Reach.EVERY_INTEGER

    def elements(self, dtype: DType) -> Array:
        """The exact elements, in the smallest shape that broadcasts to the tensor's."""
        return np.array(self.low, dtype) if self.array is None else compact(self.array)

    def loosened(self) -> Facts:
        """What holds of some of the elements, picked in an unknown way."""
        return Facts(self.low, self.high, Reach.ENDS if self.is_splat else Reach.BOUND, self.nan)

    def shuffled(self) -> Facts:
        """The same elements in an order that depends on the inputs, so that any of them may be picked next."""
        is_table = self.array is not None and self.reach
        return self._replace(array=None).limited_by((self.low, self.high) if is_table else ())

    def outside(self, low: Any, high: Any) -> Any | None:
        """A value that is sure to occur and is not from `low` to `high`, or the nearest if none at all is."""
        if self.reach:
            return self.high if self.high > high else self.low if self.low < low else None
        return self.low if self.low > high else self.high if self.high < low else None

    def limit_outside(self, low: Any, high: Any) -> Any | None:
        """A limit that is not from `low` to `high`, unless a value is sure to lie outside."""
        beyond = (limit for limit in reversed(self.limits) if not low <= limit <= high)
        return next(beyond, None) if self.limits and self.outside(low, high) is None else None

    def limited_by(self, limits: Iterable[Any]) -> Facts:
        ordered = sorted(set(limits))
        return self._replace(limits=(*ordered[:1], *ordered[1:][-1:])) if ordered else self

    def includes(self, number: int) -> bool:
        """Whether `number` is sure to occur."""
        if not self.low <= number <= self.high:
            return False
        if self.array is not None:
            return bool((compact(self.array) == number).any())
        return self.reach == Reach.EVERY_INTEGER or (self.reach == Reach.ENDS and number in (self.low, self.high))


ANYTHING = Facts(nan=True)


@cache
def any_of(dtype: DType) -> Facts:
    return ANYTHING if is_inexact(dtype) else Facts(*integer_limits(dtype))


def exactly(number: Any) -> Facts:
    return Facts(number, number, Reach.ENDS)


def compact(array: Array) -> Array:
    return array[(*(slice(None) if stride else slice(1) for stride in array.strides), ...)]


def of_array(array: Array, shape: tuple[int, ...] | None = None) -> Facts:
    """The facts of known elements, broadcast to `shape`."""
    if shape is not None and shape != array.shape:
        array = np.broadcast_to(array, shape)
    numbers, kind = compact(array), kind_of(array.dtype)
    if kind == "complex" or not numbers.size:
        return ANYTHING._replace(array=array)
    if kind != "float":
        if numbers.size == 1:
            return exactly(int(numbers.item()))
        low, high = int(numbers.min()), int(numbers.max())
        return exactly(low) if low == high else Facts(low, high, Reach.ENDS, array=array)
    if numbers.size == 1 and not math.isnan(number := float(numbers.item())):
        return exactly(number)
    numbers = numbers.astype(np.float64)
    real = numbers[~np.isnan(numbers)]
    if not real.size:
        return ANYTHING._replace(array=array)
    return Facts(float(real.min()), float(real.max()), Reach.ENDS, real.size < numbers.size, array=array)


def either(alternatives: Iterable[Facts]) -> Facts:
    """What holds whichever of these is so."""
    lows, highs, _, nans, *_ = zip(*alternatives, strict=True)
    return Facts(min(lows), max(highs), nan=any(nans)).loosened()


def chosen_from(branches: list[Facts]) -> Facts:
    """As `either`, where the inputs decide. A branch that is one number is then a limit."""
    return either(branches).limited_by(facts.low for facts in branches if facts.is_splat)


def together(parts: list[Facts]) -> Facts:
    """What holds of a tensor that has all the elements of each part."""
    if all(part is parts[0] for part in parts) and parts[0].array is None:
        return parts[0]
    whole = either(parts).limited_by(limit for part in parts for limit in (*part.limits, *part[:1] * part.is_splat))
    sure = [part for part in parts if part.reach]
    ends_occur = any(part.low == whole.low for part in sure) and any(part.high == whole.high for part in sure)
    return whole._replace(reach=Reach.ENDS) if ends_occur else whole
