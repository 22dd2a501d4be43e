"""The parameters of distributions, each of which is a number, an array or a value."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hlo_kit.builder import Value
from hlo_kit.builder.arrays import to_numpy
from hlo_kit.errors import BuildError


def shape_of_parameter(name: str, parameter: Any) -> tuple[int, ...]:
    return (parameter if isinstance(parameter, Value) else to_numpy(parameter, name)).shape


def check_broadcasts(name: str, parameter: Any, shape: tuple[int, ...]) -> None:
    own = shape_of_parameter(name, parameter)
    if len(own) > len(shape) or any(size not in (1, full) for size, full in zip(own[::-1], shape[::-1], strict=False)):
        raise BuildError(f"{name} has the shape {own}, which does not broadcast to the shape {shape}")


def is_static(*parameters: Any) -> bool:
    """Whether they are all known while building, and so can be checked."""
    return not any(isinstance(parameter, Value) for parameter in parameters)


def real_numbers(name: str, parameter: Any) -> NDArray[np.float64]:
    """A static parameter, to be checked."""
    array = to_numpy(parameter, name)
    if array.dtype.kind == "c":
        raise BuildError(f"{name} must be real, not {parameter!r}")
    return array.astype(np.float64)


def as_in_jax(dtype: DTypeLike | None, default: str) -> DTypeLike:
    """JAX takes None for the default dtype, and with x64 off, Python's `float` and `int` for 32 bits."""
    return default if dtype is None else "f32" if dtype is float else "i32" if dtype is int else dtype
