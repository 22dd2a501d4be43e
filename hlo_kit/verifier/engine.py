"""Run the rules on a module, or on a file's content, and place what they find in its text."""

import os
import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir import Module, Place, ReadError, VerifyError, parse, place_of, reading, source_of
from hlo_kit.ir.editing import walk
from hlo_kit.ir.places import parsed_position
from hlo_kit.ir.text import STRING_OR_COMMENT, Source
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.diagnostics import Diagnostic, Edit
from hlo_kit.verifier.rule import Finding, Fix, Names, Rule, choose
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
        found = _lint_module(module, rules)
        source = module.source if isinstance(module, reading.ParsedModule) else None
        return found if source is None else without_suppressed(found, source)
    if not isinstance(module, str | os.PathLike):
        raise InputError(f"lint takes a module or a path, not {type(module).__name__}")
    found, failures = lint_content(reading.read_file(module), os.fspath(module), rules)
    if failures:
        raise failures[0]
    return found


def lint_content(content: bytes, name: str, rules: list[Rule]) -> tuple[list[Diagnostic], list[ReadError]]:
    """The findings in a file, and why each module of it that could not be read could not."""
    if reading.is_bytecode(content) or reading.is_dump(content):
        try:
            return _lint_module(parse(content, name), rules), []
        except VerifyError as error:
            return list(_rejection(error, Source(name, ""), rules)), []
    source = reading.as_source(content, name)
    parts = list(source.parts())
    found, failures = _lint_parts(parts, rules)
    if len(parts) > 1 and _is_rejected(found, failures) and not _is_rejected(*(whole := _lint_parts([source], rules))):
        found, failures = whole  # The dashes were only a comment.
    return without_suppressed(found, source), failures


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
    text = _Text(analysis, {op for _, op, _ in findings})
    return sorted((text.diagnostic(*found) for found in findings), key=lambda d: (d.line, d.column, d.rule))


class _Text:
    """Finds ops in the module's text. That can take a second parse, so it waits until there is something to report."""

    def __init__(self, analysis: Analysis, reported: set[Op]) -> None:
        self.reported = reported
        self.module = analysis.module
        self.operations = analysis.operations
        self.own = self.module.source if isinstance(self.module, reading.ParsedModule) else None

    @cached_property
    def source(self) -> Source:
        return self.own or Source(self.module.name, self.module.text())

    @cached_property
    def numbers(self) -> dict[Op, int]:
        # Ops hash by their structure, so a table of all of them could be full of collisions.
        return {op: number for number, op in enumerate(self.operations) if op in self.reported}

    @cached_property
    def positioned(self) -> tuple[Module, list[Op]]:
        """The same ops in the same order, each with its position in the text as its location."""
        if self.own and "loc(" not in self.own.text:
            return self.module, self.operations
        twin = reading.parse_source(self.source, own_locations=False)
        return twin, list(twin.operations())

    def position(self, number: int) -> tuple[int, int]:
        op = self.positioned[1][number]
        line, column = self.source.position(*parsed_position(op.location) or (1, 1))
        # The one-line form of reduce gives the position of its operands.
        return line, column - len(op.name) * self.source.line(line).endswith(op.name, 0, column - 1)

    def diagnostic(self, rule: Rule, op: Op, finding: Finding) -> Diagnostic:
        place, snippet = None if self.own else place_of(op), ""
        if place is None or place.path != self.module.name:
            place = Place(self.module.name, *self.position(self.numbers[op]))
            snippet = self.source.line(place.line)
        edit = next(filter(None, (self.edit(op, fix) for fix in finding.fixes)), None) if self.own else None
        return Diagnostic(
            *place, rule.name, rule.severity, finding.summary, finding.evidence, rule.help, source_of(op), snippet, edit
        )

    def edit(self, op: Op, fix: Fix) -> Edit | None:
        number = self.numbers[op]
        following = number + len(walk(op)) + 1
        start = self.source.offset(*self.position(number))
        end = (
            self.source.offset(*self.position(following)) if following < len(self.operations) else len(self.source.text)
        )
        for match in re.compile(rf"{fix.after}(?P<it>{fix.pattern})|{STRING_OR_COMMENT}").finditer(
            self.source.text, start, end
        ):
            if match["it"] is not None:
                return Edit(*self.source.position_at(match.start("it")), len(match["it"]), fix.text, fix.safe)
        return None
