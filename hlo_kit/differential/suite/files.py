"""Cases from files of self-checking modules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from hlo_kit.differential.suite.cases import Case, Trial
from hlo_kit.differential.suite.lifting import lift_checks
from hlo_kit.errors import InputError
from hlo_kit.ir import load, parse
from hlo_kit.ir.bytecode import is_bytecode
from hlo_kit.ir.reading import as_source, read_file
from hlo_kit.ir.text import Source

_SUFFIXES = (".mlir", ".mlirbc", ".bc", ".vhlo")
_SYMBOL = re.compile(r"^\s*(?:module|func\.func)(?: \w+)? @([\w.$-]+)", re.MULTILINE)
_CODE = re.compile(r"^[ \t]*(?!//)\S", re.MULTILINE)
_FIRST_CONSTANT = re.compile(r"dense<[^>]*> *: *tensor<(?:[\d?]+x)*(complex<\w+>|\w+)>")
# Upstream names its files OP_DTYPE_SHAPE, and lowering/ names them OP-STORY.
_AFTER_OP = re.compile(r"(?<=.)(?:-.*|_(?:b?float|u?int|bool|complex)\d*(?:_.*)?)$")


def find_cases(paths: Iterable[str]) -> list[Case]:
    """A case for each module in these files, and in the module files under these folders."""
    files = dict.fromkeys(file for path in paths for file in _files_at(Path(path)))
    return [case for file in files for case in cases_in(file, file.as_posix())]


def cases_in(file: Path, name: str) -> Iterator[Case]:
    """A file split by `// -----` lines gives `NAME::FUNCTION` for each part, or `NAME::NUMBER` where that repeats."""
    op = _AFTER_OP.sub("", file.name.partition(".")[0])
    read = partial(load, file)  # Again when its turn comes, so that a large folder is never in memory at once.
    try:
        content = read_file(file)
        if not file.is_file():  # A pipe cannot be read twice.
            read = partial(parse, content, name)
        parts = [] if is_bytecode(content) else list(as_source(content, name).parts())
    except InputError:
        parts = []  # The case reports the error when it is loaded.
    parts = [part for part in parts if _CODE.search(part.text)]
    if len(parts) < 2:
        yield Case(name, op, _dtype_in(parts[0]) if parts else "other", lambda: lift_checks(read()))
        return
    symbols = [found[1] if (found := _SYMBOL.search(part.text)) else "" for part in parts]
    counts = Counter(symbols)
    for number, (part, symbol) in enumerate(zip(parts, symbols, strict=True), 1):
        label = symbol if symbol and counts[symbol] == 1 else number
        yield Case(f"{name}::{label}", op, _dtype_in(part), partial(_load_part, part))


def _load_part(part: Source) -> list[Trial]:
    return lift_checks(parse("\n" * (part.first_line - 1) + part.text, part.name))


def _dtype_in(part: Source) -> str:
    found = _FIRST_CONSTANT.search(part.text)
    return found[1] if found else "other"


def _files_at(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"cannot read {path}: No such file or directory")
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*") if file.suffix in _SUFFIXES and not file.is_dir())
    if not files:
        raise InputError(f"{path} holds no file whose name ends in {', '.join(_SUFFIXES)}")
    return files
