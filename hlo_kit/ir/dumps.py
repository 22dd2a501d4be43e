"""XLA's own forms of a module, HLO text and protocol buffers, converted to StableHLO."""

import re
from collections import Counter
from collections.abc import Callable

from hlo_kit.errors import InputError
from hlo_kit.ir.attributes import call_target
from hlo_kit.ir.bindings import mlir, new_context, summarize
from hlo_kit.ir.editing import insert, replace
from hlo_kit.ir.module import Module
from hlo_kit.ir.places import record_origin, record_position
from hlo_kit.ir.text import to_bytes

_HLO_TEXT = re.compile(r"(?:\s|//[^\n]*+|/\*.*?\*/)*+(?:HloModule|ENTRY)\s", re.DOTALL)
_INSTRUCTION = re.compile(r"[ \t]*(?:ROOT[ \t]+)?(%?)([\w.\-]+) = ")
_ELIDED = re.compile(r"\bconstant\([{\s]*\.\.\.[{}.,\s]*\)")
_ELIDED_IN_TUPLE = re.compile(r'\bconstant\([^"]*\.\.\.')
_LOG_PREFIX = re.compile(r"^(error|[A-Z_]+): |^F\d{4} .*?\] ")
_STAND_IN = "hlo_kit.elided"
_FIELD_1, _FIELD_2 = b"\x0a", b"\x12"


def is_hlo_text(text: str) -> bool:
    return _HLO_TEXT.match(text) is not None


def from_hlo_text(text: str, name: str) -> Module:
    """A constant that the dump left out stays elided. Left to itself, XLA would read it as zeros."""
    lines = _ELIDED.sub(f'custom-call(), custom_call_target="{_STAND_IN}"', text).split("\n")
    for number, line in enumerate(lines, 1):
        if _ELIDED_IN_TUPLE.search(line):
            raise InputError(f"{name}:{number}: this constant is elided; dump again with --xla_dump_large_constants")
    module = _converted(_text_to_bytecode, to_bytes("\n".join(map(_named, lines))), name)
    positions = _positions(text)
    for op in module.operations():
        if position := positions.get(_instruction_name(op.location)):
            record_position(op, *position)
        if call_target(op) == _STAND_IN:
            value = mlir.Attribute.parse(f"dense_resource<__elided__> : {op.result.type}", module.context)
            replace(op, [insert("stablehlo.constant", op, (), [op.result.type], {"value": value}).result])
    record_origin(module.mlir, name, 1)
    return module


def hlo_proto_in(content: bytes) -> bytes | None:
    """The `HloModuleProto` that `content` is, or wraps as an `HloProto` or `HloSnapshot` does; else None.

    Each wrapper holds the next in field 1. The module itself has its name there, and its entry's name in field 2.
    """
    for _ in range(3):
        if not content.startswith(_FIELD_1):
            break
        start, length = _varint(content, 1)
        field = content[start : start + length]
        if not field.startswith(_FIELD_1):
            return content if content.startswith(_FIELD_2, start + length) else None
        content = field
    return None


def from_hlo_proto(proto: bytes, name: str) -> Module:
    return _converted(_proto_to_bytecode, proto, name)


def _text_to_bytecode(text: bytes, name: str) -> bytes:
    from jaxlib import _hlo  # type: ignore[attr-defined]

    return _proto_to_bytecode(_hlo.hlo_module_from_text(text.decode()).as_serialized_hlo_module_proto(), name)


def _proto_to_bytecode(proto: bytes, _name: str) -> bytes:
    from jaxlib import _jax

    return bytes(_jax.mlir.hlo_to_stablehlo(proto))


def _converted(convert: Callable[[bytes, str], bytes], content: bytes, name: str) -> Module:
    """XLA's converter aborts on some damaged protos, and on some mistakes in text that people have edited."""
    from hlo_kit.ir.isolation import CrashError, convert_apart

    try:
        return Module(mlir.Module.parse(convert_apart(convert, content, name), new_context()), name)
    except CrashError as error:
        raise _failure(str(error), name) from None
    except mlir.MLIRError as error:
        raise _failure(summarize(error), name) from None


def _failure(complaint: str, name: str) -> InputError:
    if syntax := re.search(r"^was parsing (\d+):(\d+): error: (.*)", complaint, re.MULTILINE):
        return InputError(f"{name}:{syntax[1]}:{syntax[2]}: {syntax[3]}")
    reason = _LOG_PREFIX.sub("", complaint.strip().partition("\n")[0]).strip(" :") or "its converter crashed"
    return InputError(f"{name}: XLA cannot convert this HLO to StableHLO: {reason}")


def _varint(content: bytes, start: int) -> tuple[int, int]:
    """Where a protocol buffer's integer ends, and its value."""
    value = 0
    for count, byte in enumerate(content[start : start + 10]):
        value |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return start + count + 1, value
    return len(content), 0


def _named(line: str) -> str:
    """An op's location is named for its op_name, or else its instruction. Start both with the instruction's name."""
    instruction = _INSTRUCTION.match(line)
    return line.replace('op_name="', f'op_name="{instruction[2]} ', 1) if instruction else line


def _positions(text: str) -> dict[str | None, tuple[int, int]]:
    """Line and column by instruction. A name that several computations use says nothing."""
    matches = ((number, _INSTRUCTION.match(line)) for number, line in enumerate(text.split("\n"), 1))
    found = [(match[2], (number, match.start(1) + 1)) for number, match in matches if match]
    uses = Counter(name for name, _ in found)
    return {name: position for name, position in found if uses[name] == 1}


def _instruction_name(location: mlir.Location) -> str | None:
    first = location.locations[0] if isinstance(location, mlir.FusedLoc) else location
    return first.name_str.partition(" ")[0] if isinstance(first, mlir.NameLoc) else None
