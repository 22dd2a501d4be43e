"""Reading modules: telling their forms apart, and parsing text."""

import itertools
import os
import re
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from hlo_kit.errors import InputError
from hlo_kit.ir import dumps
from hlo_kit.ir.bindings import mlir, reading_context, summarize
from hlo_kit.ir.bytecode import from_foreign_bytecode, from_vhlo, is_bytecode, is_vhlo
from hlo_kit.ir.dump_folders import module_file_in
from hlo_kit.ir.failures import ReadError, VerifyError
from hlo_kit.ir.module import Module
from hlo_kit.ir.names import with_sound_names
from hlo_kit.ir.places import Place, parsed_position, record_origin, record_position
from hlo_kit.ir.text import Source, decode, nesting_depth, tidy, to_bytes, without_locations

MOST_BYTES = 2**31
"""XLA passes modules as protocol buffers, which end here too."""
MOST_NESTING = 256
"""MLIR's parser recurses, and overflows the stack at about 3,000 regions."""

_SMALL_TEXT = 2**18
_MODULES_A_CONTEXT = 256
_transients = itertools.count()
_UNKNOWN_DIALECT = re.compile(r"Dialect `(\w+)' not found for custom op")
_OLD_SPELLING = re.compile(r'= *dense<[^<>"]*> *: *tensor<(\d+x)?i(64|1)> *[,}]|#stablehlo<"')
_SYNTAX_ERROR = "\n#hlo_kit_end = unit" * 2


def module_or_file(given: object, expected: str = "a module or a path") -> Module:
    """A module as it is, or the one at a path. For anything else, the error says what the caller `expected`."""
    if isinstance(given, Module):
        return given
    if isinstance(given, str | os.PathLike):
        return load(given)
    hint = "; hk.build makes a module from a function" if callable(given) else ""
    raise InputError(f"expected {expected}, not a {type(given).__name__}{hint}")


def load(path: str | os.PathLike[str]) -> Module:
    """Read a file of text or bytecode, a portable artifact, or an XLA dump or its folder."""
    if os.path.isdir(path):  # noqa: PTH112 (pathlib's raises where a folder above is closed to the user)
        path = module_file_in(Path(path), load)
    return parse(read_file(path), os.fspath(path))


def parse(content: str | bytes, name: str = "<module>") -> Module:
    """Read a module from memory."""
    if not isinstance(content, str | bytes):
        raise InputError(f"a module is read from a str or bytes, not from {type(content).__name__}")
    if isinstance(content, bytes) and is_bytecode(content):
        return from_foreign_bytecode(content, name)
    if isinstance(content, bytes) and (proto := dumps.hlo_proto_in(content)):
        return dumps.from_hlo_proto(proto, name)
    source = as_source(content, name)
    if dumps.is_hlo_text(source.text):
        return dumps.from_hlo_text(source.text, name)
    try:
        return _with_places(parse_source(source))
    except ReadError as error:
        if "redefinition of" in error.reason and len(parts := list(source.parts())) > 1:
            return _side_by_side(parts, name)
        raise


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, os.fspath(path), os.fstat(file.fileno()).st_size)
    except OSError as error:
        if "\n" in os.fspath(path):
            raise InputError("expected a path, not several lines of text; hk.parse reads a module's text") from None
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from error


def read_stream(stream: BinaryIO, name: str, size: int = 0) -> bytes:
    """All of a stream. `size` is its length, or 0 where that is not known, as for a pipe."""
    chunks: list[bytes] = []
    total = 0
    while max(size, total) <= MOST_BYTES:
        if not (chunk := stream.read(max(size - total, 2**16))):
            return b"".join(chunks)
        chunks.append(chunk)
        total += len(chunk)
    raise ReadError(name, f"larger than the limit of {MOST_BYTES // 2**30} GiB")


def is_dump(content: bytes) -> bool:
    """Whether this is HLO, as text or as a protocol buffer."""
    try:
        return dumps.hlo_proto_in(content) is not None or dumps.is_hlo_text(tidy(decode(content)))
    except UnicodeError:
        return False


def as_source(content: str | bytes, name: str) -> Source:
    try:
        return Source(name, tidy(content if isinstance(content, str) else decode(content)))
    except UnicodeError as error:
        raise ReadError(name, "neither MLIR text nor bytecode") from error


def parse_source(source: Source, *, own_locations: bool = True, transient: bool = False) -> Module:
    """One pass of the parser. An op with a `loc(...)` has that as its location, unless `own_locations` is off.

    A `transient` module is only looked at and then dropped, so it may share its context with others.
    """
    if nesting_depth(source.text) > MOST_NESTING:
        raise ReadError(source.name, f"brackets and regions nest deeper than the limit of {MOST_NESTING}")
    text = with_sound_names(source.text if own_locations else without_locations(source.text), source.name)
    respelled: set[str] = set()
    while True:
        try:
            parsed = mlir.Module.parse(content := to_bytes(text), _context_for(content, transient))
            break
        except mlir.MLIRError as error:
            if (retry := _respell(text, summarize(error), respelled)) == text:
                raise _explain(error, source, text) from None
            text = retry
        except (ValueError, MemoryError) as error:
            raise ReadError(source.name, "it claims a size that is too large for MLIR to hold") from error
    if respelled - {""} and "func" not in text:
        raise ReadError(source.name, "this is not a StableHLO module: it has no function")
    module = Module(parsed, source.name, source)
    if "vhlo.func" in text and is_vhlo(module):
        module.mlir = from_vhlo(module.bytecode(), source.name).mlir
    return module


def _respell(text: str, complaint: str, done: set[str]) -> str:
    """The text with what the parser complained of spelled another way, or unchanged if there is no other way."""
    from difflib import get_close_matches

    from hlo_kit.ir import respelling

    if "alias" in complaint and (bare := without_locations(text)) != text:
        return bare  # An excerpt often lacks the `#loc` lines at the foot of its file.
    unknown = _UNKNOWN_DIALECT.search(complaint)
    cause = unknown[1] if unknown else ""
    if cause in done or get_close_matches(cause, ["stablehlo", "func"], cutoff=0.8):
        return text
    done.add(cause)
    if cause:
        return respelling.with_generic_ops(text, cause)
    return respelling.with_current_spellings(text) if _OLD_SPELLING.search(text) else text


def _explain(error: mlir.MLIRError, source: Source, text: str) -> ReadError:
    # The bindings verify as they parse. With a syntax error added at the end they never get that far, so text that then
    # fails only there is well formed.
    text = without_locations(text)
    reason, position = _first_failure(text) or (summarize(error), None)
    last_reason, _ = _first_failure(text + _SYNTAX_ERROR) or ("", None)
    well_formed = "hlo_kit_end" in last_reason and not reason.startswith(("use of undeclared", "unregistered op"))
    place = Place(source.name, *source.position(*position)) if position and position[0] else source.name
    return (VerifyError if well_formed else ReadError)(place, reason.partition(" (tried '")[0])


def _first_failure(text: str) -> tuple[str, tuple[int, int] | None] | None:
    try:
        mlir.Module.parse(content := to_bytes(text), reading_context(content))
    except mlir.MLIRError as error:
        first = next(iter(error.error_diagnostics), None)
        if first is None:
            return str(error), None
        location = mlir.Location.from_attr(first.location.attr, first.location.context)  # Gives it its subclass.
        return first.message.strip(), parsed_position(location)
    return None


def _with_places(module: Module) -> Module:
    assert module.source is not None
    if "loc(" in module.source.text:
        bare = parse_source(module.source, own_locations=False)
        for op, twin in zip(module.operations(), bare.operations(), strict=True):
            if position := parsed_position(twin.location):
                record_position(op, *position)
    record_origin(module.mlir, module.name, module.source.first_line)
    return module


def _side_by_side(parts: list[Source], name: str) -> Module:
    """Parts whose names clash, as nested modules, among which `--entry` chooses."""
    padded = (Source(name, "\n" * (part.first_line - 1) + part.text) for part in parts)
    contents = [_with_places(parse_source(part)).bytecode() for part in padded]
    context = reading_context(b"".join(contents))
    whole = mlir.Module.create(mlir.Location.unknown(context))
    for content in contents:
        part = mlir.Module.parse(content, context)
        if "sym_name" in part.operation.attributes:
            del part.operation.attributes["sym_name"]
        part.operation.clone(mlir.InsertionPoint(whole.body))
    record_origin(whole, name, 1)
    return Module(whole, name)


def _context_for(content: bytes, transient: bool) -> mlir.Context:
    if transient and len(content) < _SMALL_TEXT and b"quant" not in content and b"affine" not in content:
        return _shared_context(next(_transients) // _MODULES_A_CONTEXT)
    return reading_context(content)


@lru_cache(maxsize=1)
def _shared_context(_generation: int) -> mlir.Context:
    """Making a context costs more than parsing a small module. Replacing it now and then frees its constants."""
    return reading_context(b"")
