"""MLIR's names are any bytes, but its bindings abort the process on handing Python one that is not UTF-8."""

import re

from hlo_kit.ir.failures import ReadError
from hlo_kit.ir.text import STRING_OR_COMMENT, to_bytes, without_locations

_HIGH_BYTE = re.compile(r"\\[89A-Fa-f][0-9A-Fa-f]")
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2})|\\.")
_STRING = re.compile(STRING_OR_COMMENT)
_LOCATION_ALIAS = re.compile(r"^#\S+ = loc\(.*", re.MULTILINE)
_BEFORE_DATA = re.compile(r'(?:(?<!name)(?<!name )=|[<\[]|",)\s*$')


def with_sound_names(text: str, name: str) -> str:
    """The text, less its locations if one of those is at fault. Data, such as a `backend_config`, can be any bytes."""
    if not (unsound := _unsound_strings(text)):
        return text
    bare = without_locations(_LOCATION_ALIAS.sub("", text))
    remaining = _unsound_strings(bare)
    for string in remaining:
        if not _BEFORE_DATA.search(bare, max(string.start() - 80, 0), string.start()):
            raise ReadError(name, f"the name {string[0][:80]} is damaged: it is not UTF-8")
    return text if len(remaining) == len(unsound) else bare


def _unsound_strings(text: str) -> list[re.Match[str]]:
    if "\\" not in text or not _HIGH_BYTE.search(text):  # The first test is many times the faster.
        return []
    return [string for string in _STRING.finditer(text) if string[0][0] == '"' and not _is_utf8(string[0])]


def _is_utf8(literal: str) -> bool:
    try:
        _ESCAPE.sub(lambda escape: bytes([int(escape[1] or b"20", 16)]), to_bytes(literal)).decode()
    except UnicodeDecodeError:
        return False
    return True
