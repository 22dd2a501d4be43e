"""Which cases to run, and which are known to fail."""

import ast
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from hlo_kit.differential.suite.cases import Result
from hlo_kit.errors import InputError
from hlo_kit.ir.reading import read_file
from hlo_kit.ir.text import decode, tidy
from hlo_kit.runtime import DeviceSpec

_WORD = re.compile(r"[^\s()]+")
_ENTRY = re.compile(r"(.+?)(?:\s+on\s+(\S+?)(?:\s*(<|>=)\s*(\d[\d.]*))?)?")
_OPERATORS = ("and", "or", "not")
_HELP = "join parts of names with and, or, not and parentheses, as in 'sort and not f64'"


def name_filter(expression: str) -> Callable[[str], bool]:
    """As pytest's `-k`: a word matches the names that contain it, in either case."""
    if not expression.strip():
        return lambda _: True
    quoted = _WORD.sub(lambda word: word[0] if word[0] in _OPERATORS else repr(word[0].lower() + " "), expression)

    def holds(node: ast.expr, name: str) -> bool:
        match node:
            case ast.Constant(str(word)) if " " not in word[:-1]:  # Python would join two words that lack an operator.
                return word[:-1] in name
            case ast.UnaryOp(ast.Not(), operand):
                return not holds(operand, name)
            case ast.BoolOp(operator, operands):
                answers = [holds(operand, name) for operand in operands]
                return all(answers) if isinstance(operator, ast.And) else any(answers)
        raise SyntaxError

    try:
        tree = ast.parse(quoted.strip(), mode="eval").body
        holds(tree, "")
    except (SyntaxError, RecursionError):
        raise InputError(f"cannot read -k {expression!r}: {_HELP}") from None
    return lambda name: holds(tree, name.lower())


class ExpectedFailures:
    """Files that list cases, one a line: `PATTERN`, `PATTERN on DEVICE` or `PATTERN on DEVICE<0.12`, and `# why`.

    With `must_fail`, a case that is listed by its own name and passes is a failure, so that the list stays true.
    """

    def __init__(self, paths: Iterable[str | Path], *, must_fail: bool) -> None:
        self._entries = [entry for path in paths for entry in _read_entries(path)]
        self._must_fail = must_fail

    def judge(self, result: Result, version: str) -> Result:
        """A listed failure is skipped. `version` is that of the result's device."""
        listed = [
            each for each in self._entries if each.covers(result.device, version) and each.names(result.case.name)
        ]
        if listed and result.verdict == "failed":
            return replace(result, verdict="skipped", reason="expected failure")
        if self._must_fail and result.verdict == "passed" and any(each.is_exact(result.case.name) for each in listed):
            return replace(result, verdict="failed", reason="unexpected pass", message="take it off the list")
        return result


class _Entry(NamedTuple):
    pattern: str
    device: str | None
    relation: str | None
    version: str | None

    def names(self, name: str) -> bool:
        """A file can be listed without its folders, and stands for all of its parts."""
        glob = self.pattern.replace("[", "[[]").replace("?", "[?]")
        return any(fnmatchcase(name, start + glob + end) for start in ("", "*/") for end in ("", "::*"))

    def is_exact(self, name: str) -> bool:
        return f"/{name}".endswith(f"/{self.pattern}")

    def covers(self, device: str, version: str) -> bool:
        if self.device not in (None, device, DeviceSpec.of(device).name):
            return False
        return self.version is None or (_numbers(version) < _numbers(self.version)) == (self.relation == "<")


def _read_entries(path: str | Path) -> list[_Entry]:
    try:
        lines = tidy(decode(read_file(path))).splitlines()
    except UnicodeError as error:
        raise InputError(f"{path} is not text") from error
    entries = (_ENTRY.fullmatch(re.sub(r"(^|\s)#.*", "", line).strip()) for line in lines)
    return [_Entry(*entry.groups()) for entry in entries if entry]


def _numbers(version: str) -> list[int]:
    found = re.search(r"\d+(\.\d+)*", version)
    return [int(number) for number in found[0].split(".")] if found else []
