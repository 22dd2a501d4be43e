"""Checking inputs against a signature. PJRT checks only their size in bytes, and would run an i32 array as f32."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir import TensorType, kind_of
from hlo_kit.runtime.protocol import Array

# NumPy's kind codes for the Python numbers that each kind of element takes.
_TAKES = {"bool": "b", "signed": "iu", "unsigned": "iu", "float": "iuf", "complex": "iufc"}


def check_inputs(inputs: Sequence[Any], types: Sequence[TensorType]) -> list[Any]:
    """One NumPy or JAX array for each type. Arrays are never converted; Python numbers and lists take the type."""
    if len(inputs) != len(types):
        takes = f"{len(types)} input(s) ({', '.join(map(str, types))})" if types else "no inputs"
        raise InputError(f"@main takes {takes}, but got {len(inputs)}")
    return [_check(given, wanted, position) for position, (given, wanted) in enumerate(zip(inputs, types, strict=True))]


def fits(array: Array, wanted: TensorType) -> bool:
    return array.dtype == wanted.dtype and wanted.admits(array.shape)


def as_array(given: Any) -> Any:
    """A JAX array stays where it is; anything else becomes a NumPy array in this machine's byte order."""
    if hasattr(given, "is_deleted"):
        if given.is_deleted():
            raise InputError("an input is a JAX array that has been deleted or donated")
        if isinstance(given.dtype, np.dtype):
            return given
        import jax

        return jax.random.key_data(given)
    array = np.asarray(given)
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def _check(given: Any, wanted: TensorType, position: int) -> Any:
    if hasattr(given, "dtype"):
        array = as_array(given)
    elif (array := _from_python(given, wanted)) is None:
        raise InputError(f"input {position} must be {wanted}, which cannot hold this {type(given).__name__}")
    if not fits(array, wanted):
        raise InputError(f"input {position} must be {wanted}, but is {_describe(array)}")
    return array


def _from_python(given: Any, wanted: TensorType) -> Array | None:
    kind = kind_of(wanted.dtype)
    try:
        values = np.asarray(given, dtype=object)
        if any(np.asarray(value).dtype.kind not in _TAKES[kind] for value in values.flat):
            return None
        array = np.asarray(given, wanted.dtype)
    except (OverflowError, TypeError, ValueError):
        return None
    return array if kind in ("float", "complex") or array.tolist() == values.tolist() else None


def _describe(array: Any) -> str:
    try:
        return str(TensorType.of(array))
    except InputError:
        return f"an array of {array.dtype}"
