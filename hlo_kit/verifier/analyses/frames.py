"""One execution of a region: which call ran it, and in which iteration of each loop around it."""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeAlias, TypeVar

from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.facts import Facts
from hlo_kit.verifier.analyses.program import Op

_T = TypeVar("_T")

DEEPEST = 64
"""Frames nest no deeper, which also ends recursion."""


class Frame:
    """The root frame binds nothing, so what is known in it holds for every call and every iteration."""

    __slots__ = ("_wider", "children", "depth", "facts", "iteration", "op", "parent", "trips")

    def __init__(self, parent: Frame | None = None, op: Op | None = None, iteration: int | None = None) -> None:
        self.parent: Frame = parent or self
        self.op = op
        self.iteration = iteration
        self.depth: int = parent.depth + 1 if parent else 0
        self.children: dict[tuple[Op, int | None], Frame] = {}
        self.facts: dict[Value, Facts] = {}
        self.trips: dict[Op, int | None] = {}
        self._wider: Frame | None = None

    def enter(self, op: Op, iteration: int | None = None) -> Frame:
        """The frame of a call, or of one iteration of a loop."""
        if (op, iteration) not in self.children:
            self.children[op, iteration] = Frame(self, op, iteration)
        return self.children[op, iteration]

    def refines(self, others: set[Frame]) -> bool:
        """Whether one of `others` is this frame without some of its outermost calls and loops."""
        frame = self
        while frame.depth and frame not in others:
            frame = frame.wider()
        return frame in others

    def wider(self) -> Frame:
        if self._wider is None:
            assert self.op is not None
            self._wider = self.parent if self.depth == 1 else self.parent.wider().enter(self.op, self.iteration)
        return self._wider

    def call(self) -> Frame:
        """The frame of the innermost call, or else the root."""
        frame = self
        while frame.iteration is not None:
            frame = frame.parent
        return frame

    def of_loop(self, loop: Op) -> Frame | None:
        frame = self
        while frame.iteration is not None:
            if frame.op == loop:
                return frame
            frame = frame.parent
        return None

    def iterations(self) -> list[int]:
        """The iteration of each loop that is bound, innermost first."""
        own = [] if self.iteration is None else [self.iteration]
        return own + self.parent.iterations() if self.depth else []


Instance: TypeAlias = tuple[Value, Frame]
"""A value in one execution of its region."""
Derivation: TypeAlias = Generator[Instance, Facts, _T]
"""A computation that yields each value that it needs and is sent its facts, so that long chains need no recursion."""
