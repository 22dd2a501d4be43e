"""Run the rules on a module, or on a file's content, and place what they find in its text."""

import os
from collections.abc import Iterator

import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir import Module, Place, ReadError, VerifyError, parse, reading
from hlo_kit.ir.bytecode import is_bytecode
from hlo_kit.ir.text import Source
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.diagnostics import Diagnostic
from hlo_kit.verifier.placing import Placer
from hlo_kit.verifier.rule import Names, Rule, choose
from hlo_kit.verifier.suppression import without_suppressed


def lint(
    module: Module | str | os.PathLike[str], *, select: Names | None = None, ignore: Names = ()
) -> list[Diagnostic]:
    """The errors and warnings of a module or a file, in the order of its text.

    `select` and `ignore` take rules, families, `"DEFAULT"` and `"ALL"`. The lines of a module that has no text of its
    own, since it was built or read from bytecode, are those of `module.text()`.
    """
    rules = choose(select, ignore)
    if isinstance(module, Module):
        found, failures = _lint_module(module, rules), list[ReadError]()
        if module.source is not None:
            found, failures = without_suppressed(found, module.source)
    elif isinstance(module, str | os.PathLike):
        found, failures = lint_content(reading.read_file(module), os.fspath(module), rules)
    else:
        raise InputError(f"lint takes a module or a path, not {type(module).__name__}")
    if failures:
        raise failures[0]
    return found


def lint_content(content: bytes, name: str, rules: list[Rule]) -> tuple[list[Diagnostic], list[ReadError]]:
    """The findings in a file, and why each module of it that could not be read could not."""
    if is_bytecode(content) or reading.is_dump(content):
        try:
            return _lint_module(parse(content, name), rules), []
        except VerifyError as error:
            return list(_rejection(error, Source(name, ""), rules)), []
    source = reading.as_source(content, name)
    parts = list(source.parts())
    found, failures = _lint_parts(parts, rules)
    if len(parts) > 1 and _is_rejected(found, failures) and not _is_rejected(*(whole := _lint_parts([source], rules))):
        found, failures = whole  # The dashes were only a comment.
    found, mistakes = without_suppressed(found, source)
    return found, failures + mistakes


def _lint_parts(parts: list[Source], rules: list[Rule]) -> tuple[list[Diagnostic], list[ReadError]]:
    found: list[Diagnostic] = []
    failures: list[ReadError] = []
    empty = 0
    for part in parts:
        try:
            module = reading.parse_source(part, transient=True)
            empty += not len(module.mlir.body.operations) and "module" not in part.text
            found += _lint_module(module, rules)
        except VerifyError as error:
            found += _rejection(error, part, rules)
        except ReadError as error:
            failures.append(error)
    return found, [ReadError(parts[0].name, "there is no module in it")] if empty == len(parts) else failures


def _is_rejected(found: list[Diagnostic], failures: list[ReadError]) -> bool:
    return bool(failures) or any(diagnostic.rule == "invalid-module" for diagnostic in found)


def _rejection(error: VerifyError, source: Source, rules: list[Rule]) -> Iterator[Diagnostic]:
    place = error.place if isinstance(error.place, Place) else Place(source.name, source.first_line, 1)
    for rule in rules:
        if rule.name == "invalid-module":
            summary, snippet = "MLIR's verifier rejects this", source.line(place.line)
            yield Diagnostic(*place, rule.name, rule.severity, summary, error.reason, rule.help, snippet=snippet)


def _lint_module(module: Module, rules: list[Rule]) -> list[Diagnostic]:
    analysis = Analysis(module)
    with np.errstate(all="ignore"):
        findings = [
            (rule, finding.op or op, finding)
            for rule in rules
            for op in analysis.named(*rule.ops)
            if (finding := rule.check(op, analysis))
        ]
    placer = Placer(analysis, {op for _, op, _ in findings})
    return sorted((placer.diagnostic(*found) for found in findings), key=lambda d: (d.line, d.column, d.rule))
