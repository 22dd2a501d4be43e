"""Tensors as IREE's tools spell them: `2x2xi32=[1 2][3 4]`, `4xf32=0.5`, `@x.npy`, `4xf32=@x.bin`."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir import DType, TensorType, dtype_name, kind_of
from hlo_kit.ir.files import user_path, write_atomically
from hlo_kit.ir.reading import read_file
from hlo_kit.runtime.inputs import first_misfit, from_numbers, overflow_hint
from hlo_kit.runtime.protocol import Array
from hlo_kit.runtime.tensor_files import load_npy, save_npy
from hlo_kit.runtime.wire import as_bytes

_LITERAL = re.compile(r"[^\s\[\],]+")
_SIGNED = re.compile(r"si(?=\d+>?\s*$)")
_TRUTH = {"0": False, "1": True, "false": False, "true": True}


def parse_tensor(spelling: str, wanted: TensorType | None = None) -> Array:
    """One value fills the tensor, and none means zeros. `wanted` gives an element type that `.npy` cannot name."""
    if spelling.startswith("@"):
        return load_npy(user_path(spelling[1:]), wanted.dtype if wanted else None)
    head, _, body = spelling.partition("=")
    try:
        tensor_type = TensorType.of(_SIGNED.sub("i", head))
    except InputError:
        raise InputError(f"{_excerpt(spelling)} is not a tensor, such as '2xi32=1 2', 4xf32=0.5 or @x.npy") from None
    if not tensor_type.is_static:
        raise InputError(f"{_excerpt(spelling)} needs a number for each size")
    if body.startswith("@"):
        return _load_raw(user_path(body[1:]), tensor_type)
    literals = _LITERAL.findall(body.replace("\N{MINUS SIGN}", "-"))
    if len(literals) > 1 and len(literals) != tensor_type.size:
        raise InputError(f"{tensor_type} takes {tensor_type.size} values, or one for all, but got {len(literals)}")
    values = _parse_elements(literals or ["0" if tensor_type.size else "1"], tensor_type.dtype)  # f8E8M0FNU has no 0.
    try:
        # A filled tensor is a view of one element, so that a mistyped size is refused before it is allocated.
        return values.reshape(tensor_type.shape) if len(values) > 1 else np.broadcast_to(values[0], tensor_type.shape)
    except ValueError as error:
        raise InputError(f"{tensor_type} is too large") from error


def format_tensor(array: Array, limit: int | None = None) -> str:
    """The spelling that `parse_tensor` reads back. Past `limit` elements it ends in `...` instead."""
    words = [format_element(element) for element in array.flat[:limit]]
    strides = [math.prod(array.shape[axis:]) for axis in range(1, array.ndim)]
    pieces = []
    for index, word in enumerate(words):
        opened = sum(index % stride == 0 for stride in strides)
        closed = sum((index + 1) % stride == 0 for stride in strides)
        pieces.append(("[" * opened or " " * (index > 0)) + word + "]" * closed)
    return f"{TensorType.of(array)}={''.join(pieces)}{' ...' if len(words) < array.size else ''}"


def write_tensor(path: str, array: Array) -> None:
    """Raw bytes for a `.bin` file, else `.npy`."""
    target = user_path(path)
    if target.suffix == ".bin":
        write_atomically(target, as_bytes(array).tobytes())
    else:
        save_npy(target, array)


def _load_raw(path: Path, tensor_type: TensorType) -> Array:
    if path.suffix == ".npy":
        array = load_npy(path, tensor_type.dtype)
        if (array.shape, array.dtype) != (tensor_type.shape, tensor_type.dtype):
            raise InputError(f"{path} does not hold a {tensor_type}")
        return array
    content = read_file(path)
    if len(content) != tensor_type.nbytes:
        raise InputError(f"{path} has {len(content)} bytes, and {tensor_type} takes {tensor_type.nbytes}")
    return np.frombuffer(content, tensor_type.dtype).reshape(tensor_type.shape)


def _parse_elements(literals: list[str], dtype: DType) -> Array:
    numbers = [_parse_number(literal, dtype) for literal in literals]
    values = from_numbers(numbers, dtype)
    if values is None:
        culprit = first_misfit(numbers, dtype)
        hint = overflow_hint(numbers[culprit], dtype)
        raise InputError(f"{_excerpt(literals[culprit])} is not a value of type {dtype_name(dtype)}{hint}")
    return values


def _parse_number(literal: str, dtype: DType) -> complex | None:
    is_hexadecimal = "x" in literal.lower()
    try:
        match kind_of(dtype):
            case "bool":
                return _TRUTH.get(literal.lower())
            case "signed" | "unsigned":
                return int(literal, 16 if is_hexadecimal else 10)
            case "float":
                return float.fromhex(literal) if is_hexadecimal else float(literal)
            case "complex":
                return complex(literal)
    except (OverflowError, ValueError):
        return None


def format_element(element: Any) -> str:
    match kind_of(element.dtype):
        case "float":
            # NumPy prints its own floats as briefly as reads back exactly, and f32 holds all of the others.
            text = str(element if isinstance(element, np.floating) else np.float32(element))
            return "-nan" if text == "nan" and np.signbit(element) else text.removesuffix(".0")
        case "complex":
            return str(element).strip("()")
        case _:
            return str(int(element))


def _excerpt(text: str) -> str:
    return repr(text if len(text) < 60 else text[:57] + "...")
