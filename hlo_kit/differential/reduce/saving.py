"""A reduced case on disk, and the Markdown report that goes beside it."""

import os
import platform
import re
import shlex
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from hlo_kit.differential.cases import with_inputs
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.report import Report
from hlo_kit.ir.files import write_atomically
from hlo_kit.runtime import Array, Outcome
from hlo_kit.runtime.tensors import format_tensor

_ELEMENTS_SHOWN = 300
_CHARACTERS_SHOWN = 4000


def save_case(case: Case, path: str | os.PathLike[str], repeats: int | None = None) -> None:
    """One file, which holds the inputs too."""
    (with_inputs(case.module, case.inputs or (), repeats=repeats) if case.inputs or repeats else case.module).save(path)


def report_path(path: str | os.PathLike[str]) -> Path:
    out = Path(path)
    return out.with_name(f"{out.name if out.suffix == '.md' else out.stem}.md")


def save_comparison(case: Case, report: Report, path: str | os.PathLike[str], options: Sequence[str] = ()) -> None:
    """Write the report on the case saved at `path`. `options` are those that `diff` needs besides `--on`."""
    command = shlex.join(["hlo-kit", "diff", Path(path).name, "--on", ",".join(report.devices), *options])
    sections = {"Verdict": str(report), **_case_sections(case)}
    for position, (device, outcome) in enumerate(zip(report.devices, report.outcomes, strict=True)):
        sections[f"Results of the {('first', 'second')[position]} device"] = "\n".join(
            [f"{device}:", *_results(outcome)]
        )
    versions = [f"{device}: {version}" for device, version in zip(report.devices, report.versions, strict=True)]
    title = report.verdict.capitalize() + (f" in {_span(report.finding.op)}" if report.finding else "")
    _write(path, f"{title} on {' and '.join(map(_span, report.devices))}", sections, versions, command)


def save_script_report(case: Case, script: str, output: str, path: str | os.PathLike[str]) -> None:
    sections = {**_case_sections(case), "Output of the test": output[-_CHARACTERS_SHOWN:]}
    _write(path, f"A reduced case for {_span(script)}", sections, [], f"{script} {shlex.quote(Path(path).name)}")


def _case_sections(case: Case) -> dict[str, str]:
    text = case.module.mlir.operation.get_asm(large_elements_limit=_ELEMENTS_SHOWN)
    return {"Module": str(text), "Inputs": "\n".join(_tensors(case.inputs or ())) or "none"}


def _results(outcome: Outcome) -> Iterator[str]:
    yield from _tensors(outcome.outputs)
    first = [array.tobytes() for array in outcome.outputs]
    for number, run in enumerate(outcome.runs, 1):
        if [array.tobytes() for array in run] != first:
            yield f"and in run {number} of {len(outcome.runs)}:"
            yield from _tensors(run)
            break
    if outcome.status != "ok":
        yield f"{outcome.status}: {outcome.message[:_CHARACTERS_SHOWN]}".rstrip(": ")


def _tensors(arrays: Sequence[Array]) -> list[str]:
    return [format_tensor(array, _ELEMENTS_SHOWN) for array in arrays]


def _write(
    path: str | os.PathLike[str], title: str, sections: dict[str, str], versions: list[str], command: str
) -> None:
    own = [f"{package} {metadata.version(package)}" for package in ("hlo-kit", "jaxlib")]
    machine = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    sections = {**sections, "Versions": "\n".join([*versions, *own, machine]), "To reproduce": command}
    parts = [f"# {title}", f"{_span(Path(path).name)} holds the module and its inputs in full."]
    for heading, text in sections.items():
        fence = _backticks(text, 3)
        parts.append(f"## {heading}\n\n{fence}{'mlir' if heading == 'Module' else 'text'}\n{text.rstrip()}\n{fence}")
    write_atomically(report_path(path), ("\n\n".join(parts) + "\n").encode(errors="replace"))


def _span(text: str) -> str:
    fence, line = _backticks(text, 1), " ".join(text.splitlines())
    return f"{fence} {line} {fence}" if len(fence) > 1 else f"`{line}`"


def _backticks(text: str, least: int) -> str:
    """More of them than the text has in a row, so that it cannot end its own code block."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
