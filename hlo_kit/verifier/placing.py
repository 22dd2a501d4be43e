"""Turn a finding about an op into a diagnostic at a place in the module's text."""

import re
from functools import cached_property

from hlo_kit.ir import Module, Place, place_of, reading, source_of
from hlo_kit.ir.navigation import walk
from hlo_kit.ir.places import parsed_position
from hlo_kit.ir.text import STRING_OR_COMMENT, Source
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.diagnostics import Diagnostic, Edit
from hlo_kit.verifier.rule import Finding, Fix, Rule


class Placer:
    """Finds ops in the module's text. That can take a second parse, so it waits until there is something to report."""

    def __init__(self, analysis: Analysis, reported: set[Op]) -> None:
        self.reported = reported
        self.module = analysis.module
        self.operations = analysis.operations
        self.own = self.module.source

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
