"""A program under construction: the values so far, and where a step gets its operands."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple, TypeAlias, TypeVar

import ml_dtypes
import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.differential.hunt.spans import (
    ANY_FLOAT,
    TRUTH,
    ZERO,
    Span,
    around_zero,
    draw,
    exact_span,
    finite_span,
    full_span,
    span_of,
)
from hlo_kit.ir import DType, TensorType, as_dtype, kind_of
from hlo_kit.runtime import Array

Item = TypeVar("Item")
Shape: TypeAlias = tuple[int, ...]
Step: TypeAlias = Callable[["Draft"], None]

INTEGER = ("signed", "unsigned")
REAL = (*INTEGER, "float")
ORDERED = (*REAL, "bool")
ANY_KIND = (*ORDERED, "complex")

_DTYPES_BY_WEIGHT = {
    9: ("i32", "f32"),
    6: ("i8", "ui8"),
    4: ("i1", "i64", "ui32", "ui64"),
    3: ("i16", "ui16", "bf16", "f16"),
    2: ("i4", "ui4", "f64", "complex<f32>"),
    1: ("f8E4M3FN", "f8E5M2"),
}
_DTYPES = [as_dtype(name) for weight, names in _DTYPES_BY_WEIGHT.items() for name in names * weight]


class Term(NamedTuple):
    value: Value
    span: Span

    @property
    def shape(self) -> Shape:
        return self.value.shape

    @property
    def dtype(self) -> DType:
        return self.value.dtype

    @property
    def kind(self) -> str:
        return kind_of(self.value.dtype)


class _UnfitError(Exception):
    """The step does not suit the operands that it drew."""


class Draft:
    """Each program keeps to a few steps, types and habits of its own, so that one common bug cannot hide the rest."""

    def __init__(self, rng: Random, steps: Sequence[Step], max_elements: int) -> None:
        self.rng = rng
        self.max_elements = max_elements
        self.pool: list[Term] = []
        self._leaves: list[Term] = []
        self.inputs: list[Array] = []
        self.depth = 0
        self._steps = rng.choices(steps, k=rng.randint(2, 6))
        self._dtypes = rng.choices(_DTYPES, k=rng.randint(1, 3))
        self._constant_share = rng.choice((0.0, 0.3, 0.3, 0.6, 1.0))
        self._empty_share = rng.choice((0.0,) * 9 + (0.2,))
        self._long_share = rng.choice((0.0, 0.1, 0.5))

    def grow(self, count: int) -> None:
        """Add about `count` steps."""
        goal = len(self.pool) + count
        for attempt in range(20 * count):
            if len(self.pool) < goal:
                with suppress(_UnfitError):
                    self._steps[(attempt + self.rng.randrange(2)) % len(self._steps)](self)

    def add(self, value: Value, span: Span) -> Term:
        self.pool.append(Term(value, TRUTH if kind_of(value.dtype) == "bool" else span))
        return self.pool[-1]

    @contextmanager
    def region(self, *terms: Term) -> Iterator[None]:
        """Steps in here see `terms` as the latest values, and what they make is forgotten afterwards."""
        outer = self.pool, self._leaves
        self.pool, self._leaves = [*self.pool, *terms], [*self._leaves]
        self.depth += 1
        try:
            yield
        finally:
            self.pool, self._leaves = outer
            self.depth -= 1

    def require(self, condition: object) -> None:
        if not condition:
            raise _UnfitError

    def require_small(self, shape: Sequence[int]) -> None:
        self.require(math.prod(max(size, 1) for size in shape) <= self.max_elements and len(shape) <= 5)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def one_of(self, *items: Item) -> Item:
        return self.rng.choice(items)

    def some_of(self, items: Sequence[Item], at_least: int = 0) -> list[Item]:
        """A subset, in any order."""
        self.require(len(items) >= at_least)
        return self.rng.sample(items, self.rng.randint(at_least, len(items)))

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.some_of(items, len(items))

    def dtype(self, *kinds: str) -> DType:
        own = [dtype for dtype in self._dtypes if kind_of(dtype) in kinds]
        return self.rng.choice(own or [dtype for dtype in _DTYPES if kind_of(dtype) in kinds])

    def size(self, limit: int) -> int:
        if self.chance(self._empty_share):
            return 0
        if limit >= 8 and self.chance(self._long_share):
            return self.long_size(8, limit)
        return min(self.one_of(1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7), limit)

    def long_size(self, least: int, limit: int) -> int:
        """Mostly next to a power of two: vector widths, tiles and narrow counters all end at one."""
        power = 2 ** self.rng.randint(least.bit_length() - 1, limit.bit_length() - 1)
        return min(power + self.one_of(-1, 0, 1, self.rng.randrange(power), self.rng.randrange(power)), limit)

    def shape(self, rank: int, limit: int | None = None) -> Shape:
        sizes, room = [], max(self.max_elements if limit is None else limit, 1)
        for _ in range(rank):
            sizes.append(self.size(room))
            room //= max(sizes[-1], 1)
        return tuple(self.shuffled(sizes))

    def subject(self, *kinds: str, min_rank: int = 0) -> Term:
        """A step's main operand: a recent value where one suits, so that ops form chains."""
        recent = [term for term in self.pool if len(term.shape) >= min_rank][-2:]
        suited = [term for term in recent if term.kind in kinds]
        if suited and self.chance(0.1):
            return self.rng.choice(
                [*suited, *(term for term in self._leaves if term.value.type == suited[0].value.type)]
            )
        if suited:
            return suited[-1] if self.chance(0.8) else suited[0]
        if recent and self.chance(0.7):
            return self.convert(recent[-1], self.dtype(*kinds))
        return self.leaf(self.shape(max(self.one_of(0, 1, 1, 1, 2, 2, 2, 3, 3, 4), min_rank)), self.dtype(*kinds))

    def partner(self, shape: Sequence[int], dtype: DType, within: Span | None = None) -> Term:
        """An operand of a given type: an earlier value where one can be made to fit, else a new leaf."""
        shape = tuple(shape)
        # Simplifiers look for one operand in two places, so leaves are used again too.
        earlier = [*self.pool, *self._leaves] if self.chance(0.5) else self.pool
        alike = [term for term in earlier if term.value.size == math.prod(shape)]
        same = [term for term in alike if term.value.type == TensorType(shape, dtype)]
        if not (alike and self.chance(0.45 if same else 0.25)):
            return self.leaf(shape, dtype, within)
        term = self.convert(self.rng.choice(same or alike), dtype)
        return self.fit(Term(ops.reshape(term.value, shape), term.span), within or full_span(dtype))

    def leaf(self, shape: Shape, dtype: DType, within: Span | None = None) -> Term:
        """A new argument, constant, broadcast or iota."""
        self.require_small(shape)
        self._leaves.append(self._new_leaf(shape, dtype, within))
        return self._leaves[-1]

    def _new_leaf(self, shape: Shape, dtype: DType, within: Span | None) -> Term:
        span = within or self.one_of(around_zero(9, dtype), finite_span(dtype), full_span(dtype))
        if shape and self.chance(0.1) and kind_of(dtype) != "bool":
            axis = self.rng.randrange(len(shape))
            counted = Span(0, max(shape[axis] - 1, 0))
            if (within or exact_span(dtype)).holds(counted) and exact_span(dtype).holds(counted):
                return Term(ops.iota(shape, dtype, axis), counted)
        kept = sorted(self.some_of(range(len(shape)))) if self.chance(0.1) else range(len(shape))
        array = draw(self.rng, tuple(shape[axis] for axis in kept), dtype, span)
        if array.size and self.chance(0.4 * self._constant_share):
            array = np.full_like(array, array.flat[0])
        value = self.given(array)
        return Term(value if array.shape == shape else ops.broadcast_in_dim(value, shape, kept), span_of(array, span))

    def given(self, array: Array) -> Value:
        """An array, as a constant or an argument. Until the end, a custom call named by its number stands for that."""
        if self.chance(self._constant_share):
            return ops.constant(array)
        self.inputs.append(array)
        return ops.custom_call(str(len(self.inputs) - 1), [], [array])[0]

    def fit(self, term: Term, span: Span) -> Term:
        """The term itself if it lies within `span`, else something computed from it that does."""
        if span.holds(term.span):
            return term
        if term.kind in ("bool", "complex"):
            return self.leaf(term.shape, term.dtype, span)
        value, span = term.value, span & finite_span(term.dtype)
        if term.kind in INTEGER and span.low <= 0 < span.high and self.chance(0.5):
            mask = 2 ** ((span.high + 1).bit_length() - 1) - 1
            return Term(value & mask, Span(0, mask))
        if term.span == ANY_FLOAT:
            value = ops.select(ops.is_finite(value), value, span.low)
        value = ops.clamp(span.low, value, span.high)
        return Term(ops.floor(value) if span.whole and not term.span.whole else value, span)

    def convert(self, term: Term, dtype: DType) -> Term:
        """The term in another type, first brought within what that type holds exactly."""
        kind = kind_of(dtype)
        if term.dtype == dtype or (term.kind == kind == "float" and _holds_every_float(dtype, term.dtype)):
            return Term(term.value.astype(dtype), term.span)
        if kind == "bool":
            return Term((ops.real(term.value) if term.kind == "complex" else term.value).astype(dtype), TRUTH)
        room = exact_span(dtype) & exact_span(term.dtype)
        fitted = self.fit(term, Span(room.low, room.high, whole=kind not in INTEGER))
        span = Span(fitted.span.low, fitted.span.high)
        return Term(fitted.value.astype(dtype), span | ZERO if kind == "complex" else span)


def _holds_every_float(wide: DType, narrow: DType) -> bool:
    outer, inner = ml_dtypes.finfo(wide), ml_dtypes.finfo(narrow)
    return bool(outer.nmant >= inner.nmant and float(outer.max) >= float(inner.max) and outer.minexp <= inner.minexp)
