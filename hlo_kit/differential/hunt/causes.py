"""Telling findings apart. Two that reduce to the same description are taken to have one cause."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hlo_kit.differential.ops import is_counted, kind
from hlo_kit.differential.reduce.faults import gist
from hlo_kit.differential.report import Report
from hlo_kit.ir import Module, TensorType, bit_width, kind_of
from hlo_kit.ir.limits import (
    is_integer,
)
from hlo_kit.ir.navigation import CONTROL_FLOW, tensor_of
from hlo_kit.runtime import DeviceSpec, Outcome

_DEATH = re.compile(r"signal|killed|exited|no answer")
_LAST_WORDS = re.compile(r"check failed|assert|error", re.IGNORECASE)
_PATHS_AND_OPTIONS = re.compile(r"\[.*?\]|[^\s\[]*/|[\w.]+:(?=[A-Za-z])")
_NAME_LENGTH = 60


@dataclass(frozen=True)
class Cause:
    """A failure is known by its message. A wrong result, or a death without a word, by what the module is made of."""

    verdict: str
    device: str
    """The one at fault, or both where that is not known."""
    message: str = ""
    ops: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    @classmethod
    def of_failure(cls, device: str, outcome: Outcome, module: Module | None = None) -> Cause:
        verdict = "timeout" if outcome.status == "timeout" else "crash"
        is_mute = _DEATH.search(outcome.message.partition("\n")[0]) and not _LAST_WORDS.search(outcome.message)
        if is_mute:
            return cls(verdict, _plain(device), "", _ops(module) if module else ())
        return cls(verdict, _plain(device), gist(outcome.message))

    @classmethod
    def of(cls, report: Report, module: Module) -> Cause:
        if report.failure and report.device:
            return cls.of_failure(report.device, report.failure, module)
        culprit = report.finding.culprit if report.finding else None
        device = report.device or (None if culprit is None else report.devices[culprit])
        devices = [device] if device else report.devices
        traits = {trait for tensor in _tensors(module) for trait in _traits(tensor)}
        blamed = " or ".join(dict.fromkeys(map(_plain, devices)))
        return cls("mismatch", blamed, "", _ops(module), tuple(sorted(traits)))

    @property
    def name(self) -> str:
        """Safe as the name of a folder."""
        words = re.findall(r"[a-z0-9_]+", _PATHS_AND_OPTIONS.sub("", str(self)).lower())
        readable = "-".join(word for word in words if word not in ("on", "in", "with"))[:_NAME_LENGTH].rstrip("-")
        return f"{readable}-{hashlib.sha256(str(self).encode(errors='replace')).hexdigest()[:6]}"

    def __str__(self) -> str:
        parts = {" in ": ", ".join(self.ops), " with ": ", ".join(self.traits), ": ": self.message}
        return f"{self.verdict} on {self.device}" + "".join(lead + part for lead, part in parts.items() if part)


def _plain(device: str) -> str:
    return str(DeviceSpec.of(device).without("rewrite"))


def _ops(module: Module) -> tuple[str, ...]:
    """A comparator's or a combiner's ops are left out: any other would usually do."""
    own = (op for op in module.operations() if op.parent and op.parent.name in ("func.func", *CONTROL_FLOW))
    return tuple(sorted({kind(op) for op in own if is_counted(op)}))


def _tensors(module: Module) -> Iterator[TensorType]:
    values = (value for op in module.operations() for value in (*op.operands, *op.results))
    return filter(None, map(tensor_of, values))


def _traits(tensor: TensorType) -> Iterator[str]:
    """What sets a type apart from a small i32 or f32 tensor, which reducing turns it into if it can."""
    family, width = kind_of(tensor.dtype), bit_width(tensor.dtype)
    if family in ("unsigned", "complex"):
        yield family
    if family == "float" and width < 32:
        yield "narrow floats"
    if is_integer(tensor.dtype) and width < 32:
        yield "narrow integers"
    if not tensor.size:
        yield "empty tensors"
