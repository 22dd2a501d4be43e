"""A StableHLO module, and the forms in which it is written."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir.attributes import function_type, symbol_name
from hlo_kit.ir.bindings import collected_diagnostics, mlir, new_context, stablehlo, summarize
from hlo_kit.ir.failures import VerifyError
from hlo_kit.ir.files import write_atomically
from hlo_kit.ir.navigation import walk
from hlo_kit.ir.text import Source
from hlo_kit.ir.types import TensorType

Format: TypeAlias = Literal["text", "bytecode", "portable"]

_FORMAT_BY_SUFFIX: dict[str, Format] = {".mlirbc": "bytecode", ".bc": "bytecode", ".vhlo": "portable"}


class Signature(NamedTuple):
    inputs: tuple[TensorType, ...]
    outputs: tuple[TensorType, ...]


class Module:
    """A module with a context of its own.

    An op does not keep its module alive, and touching it afterwards is a segfault: hold the `Module` with its ops.
    `source` is the text that it was read from. A copy has none, since it is made to be changed.
    """

    def __init__(self, mlir_module: mlir.Module, name: str = "<module>", source: Source | None = None) -> None:
        self.mlir = mlir_module
        self.name = name
        self.source = source

    @property
    def context(self) -> mlir.Context:
        return self.mlir.context

    def functions(self) -> dict[str, mlir.Operation]:
        """The top-level functions, by name."""
        operations = (view.operation for view in self.mlir.body.operations)
        return {symbol_name(op): op for op in operations if op.name == "func.func"}

    def operations(self) -> Iterator[mlir.Operation]:
        """Every op at every depth, in the order of the text."""
        yield from walk(self.mlir.operation)

    @property
    def signature(self) -> Signature:
        """The types that `@main` takes and returns."""
        main = self.functions().get("main")
        if main is None:
            raise InputError(f"{self.name} has no function @main")
        declared = function_type(main)
        return Signature(tuple(map(self._tensor, declared.inputs)), tuple(map(self._tensor, declared.results)))

    def _tensor(self, mlir_type: mlir.Type) -> TensorType:
        tensor_type = TensorType.from_mlir(mlir_type)
        if tensor_type is None:
            raise UnsupportedError(f"{self.name}: @main takes or returns {mlir_type}, which no NumPy array can hold")
        return tensor_type

    def copy(self) -> Module:
        """An independent module, with the same locations."""
        bytecode = self.bytecode()
        context = new_context(bytecode)
        context.allow_unregistered_dialects = self.context.allow_unregistered_dialects
        try:
            return Module(mlir.Module.parse(bytecode, context), self.name)
        except mlir.MLIRError as error:
            raise VerifyError(self.name, summarize(error)) from None

    def text(self, *, locations: bool = False) -> str:
        return str(self.mlir.operation.get_asm(enable_debug_info=locations))

    def bytecode(self) -> bytes:
        """MLIR bytecode: compact, but sure to be read only by the StableHLO version that wrote it."""
        buffer = io.BytesIO()
        self.mlir.operation.write_bytecode(buffer)
        return buffer.getvalue()

    def portable(self, version: str | None = None) -> bytes:
        """A portable artifact, which StableHLO `version` and later can read; by default a version 12 weeks old."""
        if version is None:
            twelve_weeks = stablehlo.StablehloCompatibilityRequirement.WEEK_12
            version = stablehlo.get_version_from_compatibility_requirement(twelve_weeks)
        doomed = self.copy()  # Serializing rewrites its module.
        with collected_diagnostics(doomed.context) as reasons:
            try:
                return stablehlo.serialize_portable_artifact(doomed.mlir, version)
            except ValueError as error:
                reason = reasons[0] if reasons else error
                raise InputError(f"{self.name} has no portable form at version {version}: {reason}") from error

    def save(self, path: str | os.PathLike[str], format: Format | None = None, *, version: str | None = None) -> None:
        """Write the module. Without a `format`, `.mlirbc` and `.bc` mean bytecode, `.vhlo` portable, the rest text."""
        write_atomically(path, self.encode(format or _FORMAT_BY_SUFFIX.get(Path(path).suffix, "text"), version=version))

    def encode(self, format: Format, *, version: str | None = None) -> bytes:
        if version is not None and format != "portable":
            raise InputError(f"only a portable artifact has a version, and the format is {format!r}")
        match format:
            case "text":
                return self.text().encode()
            case "bytecode":
                return self.bytecode()
            case "portable":
                return self.portable(version)
        raise InputError(f"format must be 'text', 'bytecode' or 'portable', not {format!r}")

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<hlo_kit.Module {self.name}>"
