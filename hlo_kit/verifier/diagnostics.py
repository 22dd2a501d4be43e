"""What the verifier reports."""

from typing import Literal, NamedTuple, TypeAlias

Severity: TypeAlias = Literal["error", "warning", "note"]


class Edit(NamedTuple):
    """Text to put in place of `length` characters. It is `safe` if it keeps the module's meaning."""

    line: int
    column: int
    length: int
    text: str
    safe: bool


class Diagnostic(NamedTuple):
    """Where, what, how we know, and what to do. Lines and columns count from 1, and columns count characters."""

    path: str
    line: int
    column: int
    rule: str
    severity: Severity
    summary: str
    evidence: str = ""
    help: str = ""
    source: str | None = None
    """What the op's own `loc(...)` says, such as the Python line that made it."""
    snippet: str = ""
    edit: Edit | None = None

    @property
    def message(self) -> str:
        """The summary, the evidence and the source on one line."""
        text = f"{self.summary}: {self.evidence}" if self.evidence else self.summary
        return f"{text} (from {self.source})" if self.source else text

    def __str__(self) -> str:
        lines = [f"{self.path}:{self.line}:{self.column}: {self.severity}[{self.rule}]: {self.summary}"]
        margin = " " * (len(str(self.line)) + 2)
        if self.snippet:
            shown, caret = _excerpt(self.snippet, self.column - 1)
            lines += f"  {self.line} | {shown}", f"{margin} | {' ' * caret}^"
        remarks = self.evidence, self.source and f"from {self.source}", self.help and f"help: {self.help}"
        lines += (f"{margin} = {remark}" for remark in remarks if remark)
        return "\n".join(map(printable, lines))

    def __repr__(self) -> str:
        return f"<{self.path}:{self.line}:{self.column}: {self.severity}[{self.rule}]: {self.message}>"


def printable(text: str) -> str:
    """A module's text must not be able to steer the terminal that shows it."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c == "\t" else "?" for c in text)


def _excerpt(line: str, caret: int, width: int = 110) -> tuple[str, int]:
    if caret > width // 2:
        line, caret = "... " + line[caret - width // 4 :], width // 4 + 4
    return (line if len(line) <= width else line[: width - 4] + " ..."), caret
