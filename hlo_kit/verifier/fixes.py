"""Apply edits to a file's content, and leave every other byte as it was."""

import codecs
import io
from typing import NamedTuple

from hlo_kit.errors import InputError
from hlo_kit.ir import reading
from hlo_kit.ir.text import decode, encoding_of
from hlo_kit.verifier.diagnostics import Diagnostic
from hlo_kit.verifier.engine import lint_content
from hlo_kit.verifier.rule import Rule, choose


class Fixed(NamedTuple):
    content: bytes
    edits: int


def fix(content: bytes, name: str, diagnostics: list[Diagnostic], *, unsafe: bool = False) -> Fixed:
    edits = {found.edit[:2]: found.edit for found in diagnostics if found.edit and (found.edit.safe or unsafe)}
    if not edits:
        return Fixed(content, 0)
    source, text = reading.as_source(content, name), decode(content)
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits.values()):
        start = source.offset(edit.line, edit.column)
        pieces += text[done:start], edit.text
        done = start + edit.length
    fixed = _encode_like(content, "".join((*pieces, text[done:])))
    only_validity = choose("invalid-module")
    if _faults(fixed, name, only_validity) > _faults(content, name, only_validity):
        raise InputError(f"{name} is left as it was, since its fixes would make it invalid; please report this")
    return Fixed(fixed, len(edits))


def _faults(content: bytes, name: str, rules: list[Rule]) -> int:
    rejected, unreadable = lint_content(content, name, rules)
    return len(rejected) + len(unreadable)


def _encode_like(original: bytes, text: str) -> bytes:
    """Python writes a byte order mark in this machine's order alone."""
    encoding: str = encoding_of(original)
    if original.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        encoding, text = f"{encoding}-be", f"\ufeff{text}"
    return text.encode(encoding, errors="surrogateescape")


def as_diff(old: bytes, new: bytes, name: str) -> str:
    """A unified diff that `patch` and `git apply` can take."""
    from difflib import unified_diff

    before, after = (io.StringIO(decode(content)).readlines() for content in (old, new))
    lines = unified_diff(before, after, name, name)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
