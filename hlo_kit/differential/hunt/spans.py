"""What is known of a tensor's elements, which is how the generator stays where the spec fixes every result.

The spec leaves integer overflow, inexact conversions and the order of sums to the back end. So each value carries
bounds, and arithmetic is only done on whole numbers whose result its type holds exactly, in any order.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from hlo_kit.ir import DType, kind_of
from hlo_kit.ir.limits import (
    epsilon,
    integer_limits,
    is_inexact,
    largest_count,
    largest_finite,
    smallest_normal,
)
from hlo_kit.runtime import Array


@dataclass(frozen=True)
class Span:
    """Bounds on the elements, or on both parts of complex ones."""

    low: int
    high: int
    whole: bool = True

    def __or__(self, other: Span) -> Span:
        return Span(min(self.low, other.low), max(self.high, other.high), self.whole and other.whole)

    def __and__(self, other: Span) -> Span:
        return Span(max(self.low, other.low), min(self.high, other.high), self.whole or other.whole)

    def holds(self, other: Span) -> bool:
        return self | other == self

    @property
    def reach(self) -> int:
        return max(abs(self.low), abs(self.high))


ZERO = Span(0, 0)
TRUTH = Span(0, 1)
ANY_FLOAT = Span(-(2**1024), 2**1024, whole=False)
"""Infinities and NaN too, but no denormal, which back ends may flush."""


def around_zero(reach: int, dtype: DType) -> Span:
    return Span(-reach, reach) & exact_span(dtype)


@cache
def exact_span(dtype: DType) -> Span:
    """The run of whole numbers that a type holds without a gap."""
    return Span(-largest_count(dtype), largest_count(dtype)) if is_inexact(dtype) else Span(*integer_limits(dtype))


def finite_span(dtype: DType) -> Span:
    """The exact span, with the fractions in it if the type has any."""
    exact = exact_span(dtype)
    return Span(exact.low, exact.high, whole=kind_of(dtype) != "float")


def full_span(dtype: DType) -> Span:
    return ANY_FLOAT if kind_of(dtype) == "float" else exact_span(dtype)


def draw(rng: Random, shape: tuple[int, ...], dtype: DType, span: Span) -> Array:
    """An array within `span`, rich in ties and in the span's ends."""
    size = math.prod(shape)
    palette = [_number(rng, dtype, span) for _ in range(rng.choice((2, 4, 12, 40)))]
    if kind_of(dtype) == "complex":
        palette = [complex(real, rng.choice(palette).real) for real in palette]
    return np.array(rng.choices(palette, k=size), dtype).reshape(shape)


def span_of(array: Array, drawn_from: Span) -> Span:
    """The tightest bounds on an array of whole numbers."""
    if not (array.size and drawn_from.whole) or kind_of(array.dtype) == "complex":
        return drawn_from
    return Span(int(array.min()), int(array.max()))


def _number(rng: Random, dtype: DType, span: Span) -> complex:
    if span == ANY_FLOAT:
        return _any_float(rng, dtype)
    power = rng.choice((1, -1)) * 2 ** rng.randrange(span.reach.bit_length() + 1)
    marked = rng.choice((span.low, span.high, 0, power, power)) + rng.choice((0, 0, 0, 1, -1))
    number = marked if span.low <= marked <= span.high and rng.random() < 0.6 else rng.randint(span.low, span.high)
    return number if span.whole or number == span.high else number + rng.choice((0, 0.25, 0.5, 0.5, 0.75))


def _any_float(rng: Random, dtype: DType) -> float:
    below_half, last_odd = 0.5 - epsilon(dtype) / 4, 1 / epsilon(dtype) + 1
    ends = (math.inf, largest_finite(dtype), smallest_normal(dtype))
    ordinary = rng.uniform(0.25, 12)
    magnitude = rng.choice((*ends, 0, 0, 1, 0.5, 2.5, below_half, last_odd))
    return math.nan if rng.random() < 0.1 else rng.choice((1.0, -1.0)) * rng.choice((magnitude, magnitude, ordinary))
