"""Where two sides part, and what to make of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from hlo_kit.differential.closeness import Pair, Run
from hlo_kit.ir import Module, Place, TensorType, mlir, place_of, source_of
from hlo_kit.runtime import Array
from hlo_kit.runtime.tensors import format_element

Verdict: TypeAlias = Literal[
    "agree", "unspecified", "mismatch", "flaky", "crash", "timeout", "unsupported", "inconclusive"
]

_ELEMENTS_SHOWN = 5


class Element(NamedTuple):
    position: tuple[int, ...]
    values: tuple[str, str]


@dataclass(frozen=True)
class Difference:
    """The first result in which two runs differ."""

    result: int
    type: TensorType
    count: int
    first: tuple[Element, ...]

    @classmethod
    def of(cls, pair: Pair, masks: Sequence[Array]) -> Difference:
        result = next(index for index, mask in enumerate(masks) if mask.any())
        a, b = (run[result] for run in pair)
        flat = np.flatnonzero(masks[result])
        positions = (tuple(map(int, np.unravel_index(each, a.shape))) for each in flat[:_ELEMENTS_SHOWN])
        first = tuple(Element(at, (format_element(a[at]), format_element(b[at]))) for at in positions)
        return cls(result, TensorType.of(a), len(flat), first)


class Site(NamedTuple):
    """An op's name and whereabouts, which unlike the op outlive its module."""

    op: str
    place: Place | None
    source: str | None

    @classmethod
    def of(cls, op: mlir.Operation) -> Site:
        return cls(op.name, place_of(op), source_of(op))

    def __str__(self) -> str:
        where = self.place or self.source
        return f"{self.op} at {where}" if where else self.op


@dataclass(frozen=True)
class Finding:
    """The first op whose result differs, with a module and inputs that show it alone."""

    site: Site
    reason: str
    module: Module = field(repr=False)
    inputs: Run = field(repr=False)
    pair: Pair = field(repr=False)
    masks: Sequence[Array] = field(repr=False)
    culprit: int | None = None
    """The side that is wrong, where that is known."""
    fused_with: tuple[Site, ...] = ()
    """The ops that it takes to show the difference, where the op alone agrees."""
    within: tuple[str, ...] = ()
    """The loops and branches around the op, innermost first."""

    @property
    def op(self) -> str:
        return self.site.op

    @property
    def place(self) -> Place | None:
        """Its line in the module's file."""
        return self.site.place

    @property
    def source(self) -> str | None:
        """What its own `loc(...)` says, such as the Python line."""
        return self.site.source

    @property
    def difference(self) -> Difference:
        return Difference.of(self.pair, self.masks)


@dataclass(frozen=True)
class Explanation:
    """What an examination makes of two runs."""

    verdict: Verdict
    finding: Finding | None = None
    reason: str = ""
    """Why there is no finding, where one would be expected."""
    diverges: bool = False
    """The difference is allowed, but is too large for a model of rounding to follow downstream."""
