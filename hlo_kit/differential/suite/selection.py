"""Which cases to run, and which are known to fail."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase

from hlo_kit.differential.suite.cases import Result
from hlo_kit.errors import InputError
from hlo_kit.ir.reading import read_file
from hlo_kit.ir.text import decode, tidy

_WORD = re.compile(r"[^\s()]+")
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
    """A list of cases, one a line: a name or a pattern with `*`, then perhaps `on DEVICE`, then perhaps `# why`."""

    def __init__(self, path: str) -> None:
        try:
            lines = tidy(decode(read_file(path))).splitlines()
        except UnicodeError as error:
            raise InputError(f"{path} is not text") from error
        entries = (re.sub(r"(^|\s)#.*", "", line).strip() for line in lines)
        self._entries = [entry.partition(" on ") for entry in entries if entry]

    def judge(self, result: Result) -> Result:
        """A listed failure is skipped. A case that is listed by its own name and passes fails, so the list stays true."""
        patterns = [
            pattern.strip()
            for pattern, _, device in self._entries
            if device.strip() in ("", result.device) and _names(pattern.strip(), result.case.name)
        ]
        if patterns and result.verdict == "failed":
            return replace(result, verdict="skipped", reason="expected failure")
        if result.verdict == "passed" and any("*" not in pattern for pattern in patterns):
            return replace(result, verdict="failed", reason="unexpected pass", message="take it off the list")
        return result


def _names(pattern: str, name: str) -> bool:
    """A file can be listed without its folders, and stands for all of its parts."""
    glob = pattern.replace("[", "[[]")
    return any(fnmatchcase(name, start + glob + end) for start in ("", "*/") for end in ("", "::*"))
