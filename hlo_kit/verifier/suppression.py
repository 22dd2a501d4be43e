"""Comments that silence findings: `// hlo-lint: ignore[rule]` and `// hlo-lint: ignore-file[rule]`."""

import re
import sys
from collections import defaultdict

from hlo_kit.errors import InputError
from hlo_kit.ir import Place, ReadError
from hlo_kit.ir.text import STRING, STRING_OR_COMMENT, Source
from hlo_kit.verifier.diagnostics import Diagnostic
from hlo_kit.verifier.rule import rules_named

_DIRECTIVE = re.compile(rf"{STRING}|//[^\n]*?hlo-lint: *(?P<verb>[\w-]+) *(?:\[(?P<rules>[^\]\n]*)\])?|//[^\n]*")
_INERT = re.compile(STRING_OR_COMMENT)
_LATE_REGION = re.compile(r"\s*(?:cond *\{|do *\{|reducer *\()")


def without_suppressed(diagnostics: list[Diagnostic], source: Source) -> tuple[list[Diagnostic], list[ReadError]]:
    """The findings that no comment covers, and the comments that name no rule.

    A comment covers the op on its own line or, if it stands alone, on the next line of code, with its regions.
    """
    if "hlo-lint:" not in source.text:
        return diagnostics, []
    silenced: dict[str, list[range]] = defaultdict(list)
    mistakes = []
    for match in _DIRECTIVE.finditer(source.text):
        if match["verb"] not in ("ignore", "ignore-file"):
            continue
        line, column = source.position_at(match.start())
        lines = _lines_of_op(source, line) if match["verb"] == "ignore" else range(sys.maxsize)
        try:
            for name in rules_named("ALL" if match["rules"] is None else match["rules"]):
                silenced[name].append(lines)
        except InputError as error:
            mistakes.append(ReadError(Place(source.name, line, column), str(error)))
    kept = [found for found in diagnostics if not any(found.line in lines for lines in silenced[found.rule])]
    return kept, mistakes


def _lines_of_op(source: Source, first: int) -> range:
    while first < source.last_line and not _INERT.sub("", source.line(first)).strip():
        first += 1
    depth = 0
    for line in range(first, source.last_line):
        code = _INERT.sub("", source.line(line))
        depth += code.count("{") + code.count("(") - code.count("}") - code.count(")")
        if depth <= 0 and not _LATE_REGION.match(source.line(line + 1)):
            return range(first, line + 1)
    return range(first, source.last_line + 1)
