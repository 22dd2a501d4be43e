"""What users give in place of a value or a type: numbers, lists, and the arrays and typed keys of NumPy and JAX."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hlo_kit.builder import trees
from hlo_kit.builder.value import Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType


def is_array(given: Any) -> bool:
    """Whether it is an array of any library. NumPy's scalars count as numbers."""
    return hasattr(given, "shape") and hasattr(given, "__array__") and not isinstance(given, Value | np.generic | type)


def key_data(given: Any) -> Any:
    """A typed JAX key as its key data, and anything else as it is."""
    return _jax().random.key_data(given) if is_typed_key(given) else given


def type_of(spec: Any) -> TensorType:
    """As `TensorType.of`, with a typed JAX key standing for its key data."""
    return TensorType.of(_jax().eval_shape(key_data, spec) if is_typed_key(spec) else spec)


def to_numpy(given: Any, name: str = "a constant") -> NDArray[Any]:
    """Numbers that are known while building. Python integers are kept as objects where NumPy would round them."""
    if _jax() and isinstance(given, _jax().core.Tracer):
        raise BuildError(f"{name} is being traced by JAX: pass it as an argument of the function that hk.to_jax gives")
    if is_typed_key(given):
        with _jax().ensure_compile_time_eval():
            return np.asarray(key_data(given))
    leaves = trees.leaves(given)
    if any(isinstance(leaf, Value) for leaf in leaves):
        raise BuildError(f"{name} cannot be a list of values: join them with hk.ops.stack, or pass each by itself")
    try:
        array = np.asarray(given)
    except ValueError:
        raise BuildError(f"{name} must have rows of one length, not {given!r}") from None
    if array.dtype.kind in "Of" and isinstance(given, int | list | tuple) and all(type(leaf) is int for leaf in leaves):
        if max(map(abs, leaves), default=0) > sys.float_info.max:
            raise BuildError(f"{name} is too large for any element type")
        return np.asarray(given, object)
    if array.dtype.kind not in "biufcV":
        raise BuildError(f"{name} must be a value, an array or a number, not {given!r}")
    return array


def is_typed_key(given: Any) -> bool:
    dtype = getattr(given, "dtype", None)
    return bool(_jax()) and issubclass(getattr(dtype, "type", object), _jax().dtypes.prng_key)


def _jax() -> Any:
    """None until someone else imports it: that takes a second, and before it nothing can be one of JAX's."""
    return sys.modules.get("jax")
