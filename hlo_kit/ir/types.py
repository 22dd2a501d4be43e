"""Tensor types, between MLIR's spelling, MLIR's objects and NumPy's dtypes."""

from __future__ import annotations

import math
import operator
import re
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias

import ml_dtypes
import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir.bindings import mlir

DType: TypeAlias = np.dtype[Any]
Kind: TypeAlias = Literal["bool", "signed", "unsigned", "float", "complex"]

DYNAMIC = -1
"""The size of a dimension that MLIR spells `?`."""

_SMALL_FLOATS = (
    *("f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E3M4", "f8E4M3", "f8E4M3FN", "f8E4M3FNUZ"),
    *("f8E4M3B11FNUZ", "f8E5M2", "f8E5M2FNUZ", "f8E8M0FNU"),
)
DTYPES: dict[str, DType] = {
    "i1": np.dtype(bool),
    **{f"i{width}": np.dtype(f"int{width}") for width in (2, 4, 8, 16, 32, 64)},
    **{f"ui{width}": np.dtype(f"uint{width}") for width in (2, 4, 8, 16, 32, 64)},
    **{name: np.dtype(f"float{name[1]}_{name[2:].lower()}") for name in _SMALL_FLOATS},
    "bf16": np.dtype(ml_dtypes.bfloat16),
    **{f"f{width}": np.dtype(f"float{width}") for width in (16, 32, 64)},
    "complex<f32>": np.dtype(np.complex64),
    "complex<f64>": np.dtype(np.complex128),
}
_NAMES = {dtype: name for name, dtype in DTYPES.items()}
_KINDS: dict[str, Kind] = {"i": "signed", "u": "unsigned", "f": "float", "b": "float", "c": "complex"}
_SPELLING = re.compile(r"((?:(?:\d+|\?)x)*)(.+)")


def as_dtype(spec: Any) -> DType:
    """The dtype for an MLIR element type's name or anything that NumPy takes. `"i8"` is MLIR's: 8 bits, not bytes."""
    if isinstance(spec, str):
        if spec in DTYPES:
            return DTYPES[spec]
        # NumPy's short codes count bytes, so its "f8" or "u8" would be misread by someone who writes MLIR.
        named = [dtype for dtype in _NAMES if dtype.name == spec]
        if named:
            return named[0]
    elif spec is not None:
        try:
            dtype: DType = np.dtype(spec).newbyteorder("=")
        except TypeError:
            pass
        else:
            if dtype in _NAMES:
                return DTYPES[_NAMES[dtype]]
    raise InputError(f"{spec!r} is not a StableHLO element type, such as i1, i32, ui32, bf16 or f32")


def dtype_name(dtype: DType) -> str:
    """MLIR's spelling of a dtype."""
    return _NAMES[dtype]


def is_extension(dtype: DType) -> bool:
    """Whether this is one of ml_dtypes' types, which neither `.npy` nor the buffer protocol can name."""
    return dtype.type.__module__ != "numpy"


@cache
def kind_of(dtype: DType) -> Kind:
    """Unlike `dtype.kind`, this is right for bf16, the 8-bit floats and the 4-bit integers."""
    return "bool" if dtype == np.bool_ else _KINDS[_NAMES[dtype][0]]


@cache
def bit_width(dtype: DType) -> int:
    match kind_of(dtype):
        case "bool":
            return 1
        case "signed" | "unsigned":
            return int(ml_dtypes.iinfo(dtype).bits)
        case "float":
            return int(ml_dtypes.finfo(dtype).bits)
        case "complex":
            return 8 * dtype.itemsize


@dataclass(frozen=True, slots=True)
class TensorType:
    """A shape and a dtype. It prints as MLIR spells it: `2x3xf32`."""

    shape: tuple[int, ...]
    dtype: DType

    @classmethod
    def of(cls, spec: Any) -> TensorType:
        """From MLIR's spelling, with or without `tensor<>`, or from anything with `.shape` and `.dtype`."""
        if isinstance(spec, TensorType):
            return spec
        if isinstance(spec, str):
            return cls._parse(spec)
        if isinstance(spec, type) or not (hasattr(spec, "shape") and hasattr(spec, "dtype")):
            raise InputError(f"{spec!r} is not a tensor type: give a string such as '2x3xf32', or an array")
        return cls(tuple(map(operator.index, spec.shape)), as_dtype(spec.dtype))

    @classmethod
    def _parse(cls, spelling: str) -> TensorType:
        bare = "".join(spelling.split())
        if bare.startswith("tensor<") and bare.endswith(">"):
            bare = bare[len("tensor<") : -1]
        match = _SPELLING.fullmatch(bare)
        if match is None or match[2] not in DTYPES:
            raise InputError(f"{spelling!r} is not a tensor type, such as 'f32', '2xui32' or '4x8xbf16'")
        sizes = match[1].split("x")[:-1]
        return cls(tuple(DYNAMIC if size == "?" else int(size) for size in sizes), DTYPES[match[2]])

    @classmethod
    def from_mlir(cls, mlir_type: mlir.Type) -> TensorType | None:
        """None for what NumPy cannot hold: tokens, tuples, unranked and quantized tensors."""
        if not isinstance(mlir_type, mlir.RankedTensorType):
            return None
        dtype = DTYPES.get(str(mlir_type.element_type))
        return None if dtype is None else cls(tuple(max(size, DYNAMIC) for size in mlir_type.shape), dtype)

    def to_mlir(self, context: mlir.Context) -> mlir.Type:
        return mlir.Type.parse(f"tensor<{self}>", context)

    def admits(self, shape: tuple[int, ...]) -> bool:
        """Whether a tensor of this type can have that shape."""
        sizes = zip(self.shape, shape, strict=True)
        return len(shape) == len(self.shape) and all(own in (size, DYNAMIC) for own, size in sizes)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    def __str__(self) -> str:
        return "".join("?x" if size == DYNAMIC else f"{size}x" for size in self.shape) + dtype_name(self.dtype)

    def __repr__(self) -> str:
        return f"TensorType.of({str(self)!r})"
