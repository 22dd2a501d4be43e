"""The form in which a built-in case is written."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from hlo_kit.builder import Value, build, ops
from hlo_kit.builder.trace import Target
from hlo_kit.differential.suite.cases import Check, Trial
from hlo_kit.differential.suite.checks import Identical
from hlo_kit.ir import Module, as_dtype
from hlo_kit.runtime import Array

TARGETS: tuple[Target, ...] = ("cpu", "cuda")
"""Every device runs both tuned forms of a builder, since they must give the same results."""


@dataclass(frozen=True)
class Problem:
    """A builder function, its inputs, and its exact results."""

    function: Callable[..., Any]
    inputs: Sequence[Array]
    expected: Sequence[Array]
    target: Target = "cpu"

    def trial(self) -> Trial:
        checks = [Check(f"result {n}", n, np.asarray(array), Identical()) for n, array in enumerate(self.expected)]
        return Trial(build(self._results, *self.inputs, target=self.target), self.inputs, checks)

    def self_checking(self) -> Module:
        """The inputs become constants, behind a barrier so that the compiler does not do the device's work."""

        def main() -> tuple[()]:
            inputs = ops.optimization_barrier(*map(ops.constant, self.inputs)) if self.inputs else ()
            for result, expected in zip(self._results(*inputs), self.expected, strict=True):
                ops.custom_call("check.expect_eq", [result, ops.constant(expected)], has_side_effect=True)
            return ()

        return build(main, target=self.target)

    def _results(self, *inputs: Value) -> list[Value]:
        results = self.function(*inputs)
        listed = [results] if isinstance(results, Value) else list(results)
        assert len(listed) == len(self.expected), "each result needs an expected value"
        return listed


class Recipe:
    """A problem that is made only when it is run: by `make(random, dtype, *arguments)`, seeded from its name."""

    def __init__(self, op: str, dtype: str, variant: str, make: Callable[..., Problem], *arguments: Any) -> None:
        self.op = op
        self.dtype = dtype
        self.name = f"{op}/{dtype}/{variant}"
        self._make = make
        self._arguments = arguments

    def problem(self) -> Problem:
        random = np.random.default_rng(zlib.crc32(self.name.encode()))
        return self._make(random, as_dtype(self.dtype), *self._arguments)

    def trials(self) -> list[Trial]:
        return [self.problem().trial()]


def spell(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape)) or "scalar"
