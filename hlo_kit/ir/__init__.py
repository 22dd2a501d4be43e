"""The one door to jaxlib's MLIR bindings: contexts, types, constants, reading and writing."""

from hlo_kit.ir.bindings import mlir, new_context, stablehlo
from hlo_kit.ir.constants import to_array, to_attribute
from hlo_kit.ir.failures import ReadError, VerifyError
from hlo_kit.ir.module import Module, Signature
from hlo_kit.ir.places import Place, place_of, source_of
from hlo_kit.ir.reading import load, parse
from hlo_kit.ir.types import DType, TensorType, as_dtype, bit_width, dtype_name, kind_of

__all__ = [
    "DType",
    "Module",
    "Place",
    "ReadError",
    "Signature",
    "TensorType",
    "VerifyError",
    "as_dtype",
    "bit_width",
    "dtype_name",
    "kind_of",
    "load",
    "mlir",
    "new_context",
    "parse",
    "place_of",
    "source_of",
    "stablehlo",
    "to_array",
    "to_attribute",
]
