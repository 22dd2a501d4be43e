"""Dense constants, between MLIR attributes and NumPy arrays, bit for bit."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hlo_kit.ir.bindings import mlir
from hlo_kit.ir.types import DType, TensorType, is_extension, kind_of

_LITERAL = re.compile(r"[^\s\[\](),]+")


def to_attribute(array: NDArray[Any], context: mlir.Context) -> mlir.Attribute:
    tensor_type = TensorType.of(array)
    flat = np.ascontiguousarray(array, tensor_type.dtype).reshape(-1)
    if is_extension(flat.dtype):
        flat = flat.view(f"u{flat.itemsize}")
    return mlir.DenseElementsAttr.get(flat, type=tensor_type.to_mlir(context), context=context)


def to_array(attribute: mlir.Attribute) -> NDArray[Any] | None:
    """None where there are no values to read, as for elided weights. A splat is a read-only view of one element."""
    if not isinstance(attribute, mlir.DenseElementsAttr):
        return None
    tensor_type = TensorType.from_mlir(attribute.type)
    if tensor_type is None:
        return None
    dtype = tensor_type.dtype
    if not tensor_type.size:
        return np.empty(tensor_type.shape, dtype)
    if not attribute.is_splat and not is_extension(dtype) and kind_of(dtype) != "complex":
        try:
            return np.array(memoryview(attribute)).view(dtype).reshape(tensor_type.shape)
        except (BufferError, ValueError):
            pass  # Which dtypes the bindings export differs by version; the text has them all.
    flat = _from_text(str(attribute).removeprefix("dense<").partition("> : ")[0], dtype)
    return np.broadcast_to(flat[0], tensor_type.shape) if flat.size == 1 else flat.reshape(tensor_type.shape)


def _from_text(body: str, dtype: DType) -> NDArray[Any]:
    if body.startswith('"0x'):
        return np.frombuffer(bytes.fromhex(body[3:-1]), dtype)
    literals = _LITERAL.findall(body)
    match kind_of(dtype):
        case "bool":
            return np.array([literal == "true" for literal in literals])
        case "signed" | "unsigned":
            return np.array([int(literal) for literal in literals], dtype)
        case "float":
            return _floats(literals, dtype)
        case "complex":
            return _floats(literals, np.finfo(dtype).dtype).view(dtype)


def _floats(literals: list[str], dtype: DType) -> NDArray[Any]:
    """MLIR prints a float in decimal where that reads back exactly, and otherwise its bits in hexadecimal."""
    values = np.array([0.0 if literal.startswith("0x") else float(literal) for literal in literals]).astype(dtype)
    for position, literal in enumerate(literals):
        if literal.startswith("0x"):
            values.view(f"u{dtype.itemsize}")[position] = int(literal, 16)
    return values
