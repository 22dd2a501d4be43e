"""What it means for a result to be as expected."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from hlo_kit.differential.closeness import differing
from hlo_kit.ir import TensorType, bit_width, kind_of
from hlo_kit.runtime import Array
from hlo_kit.runtime.tensors import format_element

_SHOWN = 3


@dataclass(frozen=True)
class Identical:
    """The same bits, except that any NaN matches any other."""

    def __call__(self, actual: Array, expected: Array) -> Array:
        return ~differing(actual, expected)


@dataclass(frozen=True)
class Within:
    """No further apart than `tolerance`. With the default this is equality, where -0 equals +0 and NaN equals NaN."""

    tolerance: float = 0.0

    def __call__(self, actual: Array, expected: Array) -> Array:
        distance = np.abs(actual.astype(np.float64) - expected.astype(np.float64))
        return np.asarray(_equal(actual, expected) | (distance <= self.tolerance))


@dataclass(frozen=True)
class Ulps:
    """Between `fewest` and `most` representable numbers apart. NaN and the infinities match only themselves."""

    most: int
    fewest: int = 0

    def __call__(self, actual: Array, expected: Array) -> Array:
        first, second = _rank(actual), _rank(expected)
        distance = np.maximum(first, second) - np.minimum(first, second)
        unreachable = np.where(_equal(actual, expected), np.uint64(0), np.uint64(2**64 - 1))
        distance = np.where(np.isfinite(actual) & np.isfinite(expected), distance, unreachable)
        return (self.fewest <= distance) & (distance <= self.most)


@dataclass(frozen=True)
class Either:
    first: Within | Ulps
    second: Within | Ulps

    def __call__(self, actual: Array, expected: Array) -> Array:
        return np.asarray(self.first(actual, expected) | self.second(actual, expected))


Rule: TypeAlias = Identical | Within | Ulps | Either
"""Which floats match. Integers and booleans always compare exactly."""


def difference(actual: Array, expected: Array, rule: Rule) -> str | None:
    """None if the two match, else how many elements do not, and the first of them."""
    if (actual.shape, actual.dtype) != (expected.shape, expected.dtype):
        return f"got a {TensorType.of(actual)}, expected a {TensorType.of(expected)}"
    wrong = np.flatnonzero(~_matches(actual, expected, rule))
    if not wrong.size:
        return None
    examples = "; ".join(
        f"at {[int(axis) for axis in np.unravel_index(index, actual.shape)]} "
        f"got {format_element(actual.flat[index])}, expected {format_element(expected.flat[index])}"
        for index in wrong[:_SHOWN]
    )
    return f"{wrong.size:,} of {actual.size:,} elements differ: {examples}"


def _matches(actual: Array, expected: Array, rule: Callable[[Array, Array], Array]) -> Array:
    actual, expected = actual.reshape(-1), expected.reshape(-1)
    with np.errstate(all="ignore"):
        match kind_of(actual.dtype):
            case "float":
                return rule(actual, expected)
            case "complex":
                return rule(actual.real, expected.real) & rule(actual.imag, expected.imag)
            case _:
                return np.asarray(actual == expected)


def _equal(actual: Array, expected: Array) -> Array:
    return np.asarray((actual == expected) | (np.isnan(actual) & np.isnan(expected)))


def _rank(floats: Array) -> Array:
    """Consecutive floats get consecutive integers, and both zeros the same one."""
    bits = floats.view(f"u{floats.itemsize}").astype(np.uint64)
    negative = np.signbit(floats)
    magnitude = np.where(negative, bits & np.uint64(2 ** (bit_width(floats.dtype) - 1) - 1), bits)
    return np.where(negative, np.uint64(2**63) - magnitude, np.uint64(2**63) + magnitude)
