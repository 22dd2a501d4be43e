"""Reading modules: text, bytecode and portable artifacts."""

import os
from pathlib import Path

from hlo_kit.errors import InputError
from hlo_kit.ir.bindings import mlir, new_context, stablehlo, summarize
from hlo_kit.ir.module import Module

_BYTECODE_MAGIC = b"ML\xefR"


def load(path: str | os.PathLike[str]) -> Module:
    """Read a file of text or bytecode, or a portable artifact."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from error
    return parse(content, os.fspath(path))


def parse(content: str | bytes, name: str = "<module>") -> Module:
    """Read a module from memory."""
    context = new_context()
    try:
        if isinstance(content, bytes) and content.startswith(_BYTECODE_MAGIC) and b"StableHLO_v" in content[:32]:
            return Module(stablehlo.deserialize_portable_artifact(context, content), name)
        return Module(mlir.Module.parse(content, context), name)
    except mlir.MLIRError as error:
        raise InputError(f"{name}: {summarize(error)}") from error
