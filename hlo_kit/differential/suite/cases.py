"""A test case, however it was written, and its result on a device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from hlo_kit.differential.suite.checks import Rule, difference
from hlo_kit.ir import Module
from hlo_kit.runtime import Array

Verdict: TypeAlias = Literal["passed", "failed", "skipped"]


@dataclass(frozen=True)
class Check:
    """One result of a module, and what it must be."""

    label: str
    result: int
    expected: Array | int
    """The value, or the number of another result that holds it."""
    rule: Rule

    def complaint(self, results: Sequence[Array]) -> str | None:
        expected = results[self.expected] if isinstance(self.expected, int) else self.expected
        found = difference(results[self.result], expected, self.rule)
        return found and f"{self.label}: {found}"


@dataclass(frozen=True)
class Trial:
    """A runnable module with its inputs and checks."""

    module: Module
    inputs: Sequence[Array]
    checks: Sequence[Check]
    unchecked: str = ""
    """What the case asks for beyond `checks`. With that left undone it can fail, but not pass."""


@dataclass(frozen=True)
class Case:
    name: str
    op: str
    dtype: str
    load: Callable[[], Sequence[Trial]]
    """Called only if the case is selected, and perhaps on another thread."""


@dataclass(frozen=True)
class Result:
    case: Case
    device: str
    verdict: Verdict
    reason: str = ""
    """Why it did not pass, in a word or two: `mismatch`, `crash`, `unsupported`, `expected failure` and so on."""
    message: str = ""
    seconds: float = 0.0
