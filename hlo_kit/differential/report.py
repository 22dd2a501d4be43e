"""The answer of a comparison, as an object, as text and as JSON."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from hlo_kit.differential.closeness import Run
from hlo_kit.differential.findings import Difference, Finding, Site, Verdict
from hlo_kit.runtime import Outcome
from hlo_kit.runtime.tensors import format_tensor

FORMAT_VERSION = 1
_FAULTS = ("mismatch", "flaky", "crash", "timeout")
_INPUT_ELEMENTS_SHOWN = 16
_MOST_SHOWN = 8


@dataclass(frozen=True, repr=False)
class Report:
    verdict: Verdict
    summary: str
    devices: tuple[str, ...]
    versions: tuple[str, ...] = ()
    device: str | None = None
    """The side at fault, where that is known."""
    witness: str | None = None
    """The third device that outvoted it, where the blame rests on a vote."""
    finding: Finding | None = None
    difference: Difference | None = None
    """In the module's results."""
    passes: tuple[str, ...] = ()
    """XLA's passes whose removal, one at a time, cures the difference."""
    finite_share: float | None = None
    inputs: Run = field(default=())
    """The inputs that gave the verdict."""
    generated: str | None = None
    """How the inputs that were not given were made."""
    outcomes: tuple[Outcome, ...] = ()
    changes: tuple[str, ...] = ()
    """What preparation did to the module."""
    notes: tuple[str, ...] = ()

    @property
    def is_fault(self) -> bool:
        return self.verdict in _FAULTS

    @property
    def failure(self) -> Outcome | None:
        """For a crash or a timeout, what came of the module on the device at fault."""
        failed = self.verdict in ("crash", "timeout")
        return self.outcomes[self.devices.index(self.device)] if failed and self.device else None

    @property
    def exit_status(self) -> int:
        return 1 if self.is_fault else 0 if self.verdict in ("agree", "unspecified") else 2

    def to_json(self) -> dict[str, Any]:
        finding = self.finding
        located = finding and {
            **_site_json(finding.site),
            "reason": finding.reason,
            "within": list(finding.within),
            "fused_with": [_site_json(site) for site in finding.fused_with],
            "difference": _difference_json(finding.difference),
        }
        return {
            "version": FORMAT_VERSION,
            "verdict": self.verdict,
            "summary": self.summary,
            "devices": list(self.devices),
            "versions": list(self.versions),
            "device": self.device,
            "witness": self.witness,
            "finding": located,
            "difference": self.difference and _difference_json(self.difference),
            "passes": list(self.passes),
            "finite_share": self.finite_share,
            "generated": self.generated,
            "changes": list(self.changes),
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        return "\n".join(
            [f"{self.verdict}: {self.summary}", *(textwrap.indent(line, "  ") for line in self._details())]
        )

    def __repr__(self) -> str:
        return f"<hlo_kit.Report {self.verdict}: {self.summary}>"

    def _details(self) -> Iterator[str]:
        finding = self.finding
        if finding is not None:
            if finding.place and finding.source:
                yield f"source: {finding.source}"
            yield from (f"in {where}" for where in finding.within)
            yield f"why: {finding.reason}"
            yield from (f"with: {site}" for site in finding.fused_with[-_MOST_SHOWN:])
            if len(finding.fused_with) > _MOST_SHOWN:
                yield f"with: {len(finding.fused_with) - _MOST_SHOWN} earlier ops"
            yield from self._table("the op's result", finding.difference)
        elif self.difference is not None and self.verdict != "agree":
            yield from self._table("result", self.difference)
        if self.device and self.verdict == "mismatch":
            outvoted = f"likely at fault: {self.device}, since {self.witness} gives the other side's result"
            yield outvoted if self.witness else f"at fault: {self.device}"
        if self.passes:
            yield f"cured by disabling the XLA pass {' or '.join(self.passes)}"
        if self.generated:
            yield f"inputs: {self.generated}"
            for position, array in enumerate(self.inputs[:_MOST_SHOWN] if self.is_fault else ()):
                yield f"  {position}: {format_tensor(array, _INPUT_ELEMENTS_SHOWN)}"
        if self.finite_share is not None:
            yield f"finite: {self.finite_share:.1%} of the results' elements"
        yield from (f"note: {note}" for note in self.notes)

    def _table(self, what: str, difference: Difference) -> Iterator[str]:
        share = f"{difference.count} of {difference.type.size} elements"
        yield f"{what} {difference.result} ({difference.type}) differs in {share}:"
        sides = ("one run", "another") if self.verdict == "flaky" else self.devices
        rows = [("index", *sides), *((str(list(position)), *values) for position, values in difference.first)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield from ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _site_json(site: Site) -> dict[str, Any]:
    path, line, column = site.place or (None, None, None)
    return {"op": site.op, "path": path, "line": line, "column": column, "source": site.source}


def _difference_json(difference: Difference) -> dict[str, Any]:
    """Values are strings, since JSON has no NaN and its readers round 64-bit integers."""
    first = [{"index": list(position), "values": list(values)} for position, values in difference.first]
    return {"result": difference.result, "type": str(difference.type), "count": difference.count, "first": first}
