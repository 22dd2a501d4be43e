"""Diagnostics as text, JSON, SARIF and GitHub's workflow commands."""

import json
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from hlo_kit.verifier.diagnostics import Diagnostic
from hlo_kit.verifier.rule import all_rules

_JSON_FIELDS = ("path", "line", "column", "rule", "severity", "message")


def _text(diagnostics: Sequence[Diagnostic]) -> str:
    return "".join(f"{found}\n\n" for found in diagnostics)


def _json(diagnostics: Sequence[Diagnostic]) -> str:
    return json.dumps([{key: getattr(found, key) for key in _JSON_FIELDS} for found in diagnostics], indent=2) + "\n"


def _github(diagnostics: Sequence[Diagnostic]) -> str:
    def data(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    def command(found: Diagnostic) -> str:
        level = "notice" if found.severity == "note" else found.severity
        text = f"{found.message}\nhelp: {found.help}"
        path = data(found.path).replace(":", "%3A").replace(",", "%2C")
        return f"::{level} file={path},line={found.line},col={found.column},title={found.rule}::{data(text)}\n"

    return "".join(map(command, diagnostics))


def _sarif(diagnostics: Sequence[Diagnostic]) -> str:
    from urllib.parse import quote

    def result(found: Diagnostic) -> dict[str, object]:
        path = Path(found.path)
        uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
        region = {"startLine": found.line, "startColumn": found.column}
        return {
            "ruleId": found.rule,
            "level": found.severity,
            "message": {"text": found.message},
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        }

    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.title},
            "fullDescription": {"text": " ".join(rule.explanation.split())},
            "help": {"text": rule.help},
            "defaultConfiguration": {"level": rule.severity},
        }
        for rule in all_rules().values()
    ]
    run = {
        "tool": {"driver": {"name": "hlo-lint", "version": import_module("hlo_kit").__version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(result, diagnostics)),
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


FORMATS: dict[str, Callable[[Sequence[Diagnostic]], str]] = {
    "text": _text,
    "json": _json,
    "sarif": _sarif,
    "github": _github,
}
