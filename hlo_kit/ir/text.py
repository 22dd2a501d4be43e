"""MLIR text as people save it. Each change here keeps every token on its line and in its column."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
STRING_OR_COMMENT = rf"{STRING}|//[^\n]*"

# What web pages, chat clients and word processors put in the place of ASCII. U+DCA0 is Windows-1252's hard space.
_LOOKALIKES = {
    **dict.fromkeys("\u00a0\udca0\u2002\u2003\u2007\u2009\u200b\u202f\u2060\u3000\ufeff", " "),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u2011\u2013\u2212", "-"),
}
_LOOKALIKE = re.compile(rf"{STRING}|[{''.join(_LOOKALIKES)}]")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_FENCE = re.compile(r"^ *```\w*", re.MULTILINE)
_SEPARATOR = re.compile(r"// -----(?:// IR Dump .*|[ \t\r]*)$", re.MULTILINE)
_INERT = re.compile(STRING_OR_COMMENT)
_LOCATION = re.compile(rf"{STRING_OR_COMMENT}|(?<![\w@%#.$])(?<!= )loc\(")
_PARENTHESIS = re.compile(rf"{STRING}|[()]")
_VISIBLE = re.compile(r"[^\n]")
_STEPS = bytes.maketrans(b"([{<)]}>", b"\x01\x01\x01\x01\xff\xff\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"([{<)]}>"))


@dataclass(frozen=True)
class Source:
    """The text of one module: a whole file, or the part of one that starts at `first_line`."""

    name: str
    text: str
    first_line: int = 1

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def last_line(self) -> int:
        return self.first_line + len(self._lines) - 1

    def line(self, number: int) -> str:
        index = number - self.first_line
        return self._lines[index].rstrip("\r") if 0 <= index < len(self._lines) else ""

    def position(self, line: int, column: int) -> tuple[int, int]:
        """From the parser's position, which counts bytes in this part, to the file's, which counts characters."""
        line += self.first_line - 1
        text = self.line(line)
        if not text.isascii():
            column = len(to_bytes(text)[: column - 1].decode(errors="replace")) + 1
        return line, column

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._lines)]

    def offset(self, line: int, column: int) -> int:
        return self._line_starts[line - self.first_line] + column - 1

    def position_at(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._line_starts, offset) - 1
        return self.first_line + index, offset - self._line_starts[index] + 1

    def parts(self) -> Iterator[Source]:
        """The modules between `// -----` lines."""
        first_line = self.first_line
        for text in _SEPARATOR.split(self.text):
            yield Source(self.name, text, first_line)
            first_line += text.count("\n")


encoding_of = json.detect_encoding


def decode(content: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte order mark. Other bytes, as in a Latin-1 comment, are kept."""
    return content.decode(encoding_of(content), errors="surrogateescape")


def to_bytes(text: str) -> bytes:
    """What the parser is given. The bindings abort the process on a message that quotes anything but UTF-8."""
    return text.encode(errors="replace")


def tidy(text: str) -> str:
    """The same text, character for character, without what pasting adds to it."""
    if not text.isascii():
        text = _LOOKALIKE.sub(lambda match: _LOOKALIKES.get(match[0], match[0]), text)
    if "\r" in text:
        text = _LONE_RETURN.sub("\n", text)
    if "```" in text:
        text = _FENCE.sub(lambda match: blank(match[0]), text)
    return text


def blank(text: str) -> str:
    return _VISIBLE.sub(" ", text) if "\n" in text else " " * len(to_bytes(text))


def nesting_depth(text: str) -> int:
    # Splitting is many times faster than the pattern, and does the same where nothing can hide a quote.
    bare = _INERT.sub("", text) if "\\" in text or "//" in text else "".join(text.split('"')[::2])
    code = to_bytes(bare).replace(b"->", b"").replace(b"<= ", b"")
    depths = np.frombuffer(code.translate(_STEPS, _NOT_BRACKETS), np.int8).cumsum(dtype=np.int32)
    # A stray closer must not hide the openers that follow it.
    return int((depths - np.minimum.accumulate(depths).clip(max=0)).max(initial=0))


def without_locations(text: str) -> str:
    """Spaces for each `loc(...)`, which the parser would otherwise take in place of the position in the text."""
    pieces: list[str] = []
    done = 0
    for match in _LOCATION.finditer(text):
        if match[0] != "loc(" or match.start() < done:
            continue
        depth = 0
        for token in _PARENTHESIS.finditer(text, match.start()):
            depth += (token[0] == "(") - (token[0] == ")")
            if not depth:
                break
        pieces += text[done : match.start()], blank(text[match.start() : token.end()])
        done = token.end()
    return "".join((*pieces, text[done:]))
