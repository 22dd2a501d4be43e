"""Checking inputs against a signature. PJRT checks only their size in bytes, and would run an i32 array as f32."""

import math
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from numbers import Number
from typing import Any

import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir import DType, TensorType, as_dtype, kind_of
from hlo_kit.ir.limits import epsilon, is_inexact, largest_finite
from hlo_kit.runtime.protocol import Array

_INTEGERS = ("signed", "unsigned")
_TAKES = {
    "bool": ("bool",),
    **dict.fromkeys(_INTEGERS, _INTEGERS),
    "float": (*_INTEGERS, "float"),
    "complex": (*_INTEGERS, "float", "complex"),
}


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
        try:
            is_deleted = given.is_deleted()
        except TypeError:
            raise InputError("a module cannot run on what JAX is tracing; inside jax.jit, use hk.to_jax") from None
        if is_deleted:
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
    elif (array := from_numbers(given, wanted.dtype)) is None:
        raise InputError(f"input {position} must be {wanted}, which cannot hold {_culprit(given, wanted.dtype)}")
    if not fits(array, wanted):
        raise InputError(f"input {position} must be {wanted}, but is {_describe(array)}")
    return array


def from_numbers(given: Any, dtype: DType) -> Array | None:
    """Python numbers, in lists or not, as an array. A float may round; None if a value changes in any other way."""
    kind = kind_of(dtype)
    try:
        values = np.asarray(given, dtype=object)
        samples = dict(zip(map(type, values.flat), values.flat, strict=True))
        if any(_kind_of_number(sample) not in _TAKES[kind] for sample in samples.values()):
            return None
        if not is_inexact(dtype):
            array = np.asarray(given, dtype)
            return array if array.tolist() == values.tolist() else None
        wide = values.astype(complex if kind == "complex" else float)
    except (OverflowError, TypeError, ValueError):
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        array = wide.astype(dtype)
        exact, rounded = (each.astype(wide.dtype).reshape(-1).view(float) for each in (wide, array))
    # The narrowest floats have no infinity or no NaN, and give NaN or their largest number instead.
    near = np.isfinite(rounded) & (np.abs(exact) <= largest_finite(dtype) * (1 + epsilon(dtype) / 2))
    return array if (near | (exact == rounded) | (np.isnan(exact) & np.isnan(rounded))).all() else None


def first_misfit(numbers: Sequence[Any], dtype: DType) -> int:
    """Where the first number is that `from_numbers` refuses. Halving takes a few calls, where each is slow to start."""
    start, end = 0, len(numbers)
    while end - start > 1:
        middle = (start + end) // 2
        start, end = (start, middle) if from_numbers(numbers[start:middle], dtype) is None else (middle, end)
    return start


def overflow_hint(number: Any, dtype: DType) -> str:
    """The end of a message that refuses a number, if its size is the reason."""
    if not (isinstance(number, int | float) and kind_of(dtype) == "float" and abs(number) > largest_finite(dtype)):
        return ""
    infinity = -math.inf if number < 0 else math.inf
    instead = "" if from_numbers(infinity, dtype) is None else f"; for an infinity, give {infinity}"
    return f": the type's largest finite number is {largest_finite(dtype):g}{instead}"


def _culprit(given: Any, dtype: DType) -> str:
    with suppress(ValueError):  # Ragged lists, or an integer that is too long to print.
        numbers = np.asarray(given, dtype=object).ravel().tolist()
        if numbers and isinstance(number := numbers[first_misfit(numbers, dtype)], Number):
            return reprlib.repr(number) + overflow_hint(number, dtype)
    return f"this {type(given).__name__}"


def _kind_of_number(number: Any) -> str:
    if type(number) is int:
        return "signed"
    dtype = np.asarray(number).dtype
    return {"g": "float", "G": "complex"}.get(dtype.char) or kind_of(as_dtype(dtype))  # MLIR has no long double.


def _describe(array: Any) -> str:
    try:
        return str(TensorType.of(array))
    except InputError:
        return f"an array of {array.dtype}"
