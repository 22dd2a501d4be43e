"""The parameters of distributions, each of which is a number, an array or a value."""

from typing import Any

import numpy as np

from hlo_kit.builder import Value
from hlo_kit.errors import BuildError


def check_broadcasts(name: str, parameter: Any, shape: tuple[int, ...]) -> None:
    own = parameter.shape if isinstance(parameter, Value) else np.shape(parameter)
    if len(own) > len(shape) or any(size not in (1, full) for size, full in zip(own[::-1], shape[::-1], strict=False)):
        raise BuildError(f"{name} has the shape {own}, which does not broadcast to the shape {shape}")


def is_static(*parameters: Any) -> bool:
    """Whether they are all known while building, and so can be checked."""
    return not any(isinstance(parameter, Value) for parameter in parameters)
