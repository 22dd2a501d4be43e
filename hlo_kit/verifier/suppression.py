"""Comments that silence findings: `// hlo-lint: ignore[rule]` and `// hlo-lint: ignore-file[rule]`."""

import re
from collections import defaultdict

from hlo_kit.errors import InputError
from hlo_kit.ir import Place, ReadError
from hlo_kit.ir.text import STRING, Source
from hlo_kit.verifier.diagnostics import Diagnostic
from hlo_kit.verifier.rule import rules_named

_DIRECTIVE = re.compile(rf"{STRING}|//[^\n]*?hlo-lint: *(?P<verb>[\w-]+) *(?:\[(?P<rules>[^\]\n]*)\])?|//[^\n]*")
_WHOLE_FILE = 0


def without_suppressed(diagnostics: list[Diagnostic], source: Source) -> list[Diagnostic]:
    """A comment covers its own line or, if it stands alone, the next line of code."""
    if "hlo-lint:" not in source.text:
        return diagnostics
    silenced: dict[int, set[str]] = defaultdict(set)
    for match in _DIRECTIVE.finditer(source.text):
        if match["verb"] not in ("ignore", "ignore-file"):
            continue
        line, column = source.position_at(match.start())
        try:
            rules = rules_named("ALL" if match["rules"] is None else match["rules"])
        except InputError as error:
            raise ReadError(Place(source.name, line, column), str(error)) from None
        while match["verb"] == "ignore" and source.line(line).lstrip().startswith("//"):
            line += 1
        silenced[line if match["verb"] == "ignore" else _WHOLE_FILE] |= rules
    return [found for found in diagnostics if found.rule not in silenced[found.line] | silenced[_WHOLE_FILE]]
