"""Reading MLIR bytecode, and portable artifacts, which are the bytecode of the VHLO dialect."""

from hlo_kit.ir.attributes import attribute
from hlo_kit.ir.bindings import collected_diagnostics, mlir, reading_context, stablehlo, summarize
from hlo_kit.ir.failures import ReadError, VerifyError
from hlo_kit.ir.module import Module
from hlo_kit.ir.names import with_sound_names
from hlo_kit.ir.types import TensorType, bit_width

_MAGIC = b"ML\xefR"


def is_bytecode(content: bytes) -> bool:
    return content.startswith(_MAGIC)


def from_foreign_bytecode(content: bytes, name: str) -> Module:
    """For bytes that may have been damaged since they were written."""
    from hlo_kit.ir.isolation import CrashError, convert_apart

    try:
        return from_bytecode(convert_apart(_rewritten, content, name), name)
    except CrashError:
        raise ReadError(name, "damaged bytecode: it crashes or hangs MLIR's reader") from None


def from_bytecode(content: bytes, name: str) -> Module:
    """For bytes straight from a writer. Damaged ones can end the process."""
    if b"StableHLO_v" in content[:32]:
        return from_vhlo(content, name)
    try:
        module = Module(mlir.Module.parse(content, reading_context(content)), name)
    except mlir.MLIRError as error:
        # The reader's complaints are about the file as a whole, and the verifier's about an op.
        if any(str(diagnostic.location) != 'loc("-":0:0)' for diagnostic in error.error_diagnostics):
            raise VerifyError(name, summarize(error)) from None
        raise ReadError(name, f"damaged bytecode, or from another version of MLIR: {summarize(error)}") from None
    except (ValueError, MemoryError) as error:
        raise ReadError(name, "damaged bytecode: it claims a size that cannot be") from error
    return from_vhlo(content, name) if is_vhlo(module) else module


def is_vhlo(module: Module) -> bool:
    return any(view.operation.name.startswith("vhlo.") for view in module.mlir.body.operations)


def from_vhlo(content: bytes, name: str) -> Module:
    context = reading_context(content)
    with collected_diagnostics(context) as reasons:
        try:
            return Module(stablehlo.deserialize_portable_artifact(context, content), name)
        except ValueError as error:
            reader = f"StableHLO {stablehlo.get_current_version()}"
            raise ReadError(name, f"{reader} cannot read this VHLO: {reasons[0] if reasons else error}") from None


def _rewritten(content: bytes, name: str) -> bytes:
    """The reader lets some damage through, so this also does what would then crash the caller: print the module."""
    module = from_bytecode(content, name)
    if _constant_bits(module) > 8 * len(content):
        raise ReadError(name, "damaged bytecode: its constants claim more values than it holds")
    text = str(module.mlir.operation.get_asm(enable_debug_info=True, large_elements_limit=100, large_resource_limit=0))
    if with_sound_names(text, name) != text:
        module.mlir = mlir.Module.parse(module.text(), module.context)
    return module.bytecode()


def _constant_bits(module: Module) -> int:
    values = {attribute(op, "value") for op in module.operations()}
    dense = (value for value in values if isinstance(value, mlir.DenseElementsAttr) and not value.is_splat)
    return sum(each.size * bit_width(each.dtype) for value in dense if (each := TensorType.from_mlir(value.type)))
