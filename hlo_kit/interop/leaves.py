"""One array among a JAX function's arguments, between JAX's form of it and the module's."""

from dataclasses import dataclass
from typing import Any

import jax
import numpy as np

from hlo_kit.builder.arrays import is_typed_key, key_data
from hlo_kit.errors import InputError
from hlo_kit.ir import TensorType
from hlo_kit.ir.types import DYNAMIC
from hlo_kit.runtime import Array


@dataclass(frozen=True)
class Leaf:
    aval: Any

    @property
    def type(self) -> TensorType:
        """A typed key is its key data, and a symbolic dimension is dynamic."""
        plain = jax.eval_shape(jax.random.key_data, self.aval) if is_typed_key(self.aval) else self.aval
        return TensorType(tuple(size if isinstance(size, int) else DYNAMIC for size in plain.shape), plain.dtype)

    def to_input(self, given: Any) -> Array | None:
        """None where only a type is given. As in JAX, a 64-bit value narrows unless x64 is on."""
        if isinstance(given, jax.ShapeDtypeStruct):
            return None
        if isinstance(given, jax.Array) and given.is_deleted():
            raise InputError("an argument is a JAX array that has been deleted or donated")
        array = to_numpy(given)
        narrows = jax.dtypes.canonicalize_dtype(array.dtype) == self.type.dtype
        return np.asarray(given, self.type.dtype) if narrows and array.dtype != self.type.dtype else array

    def to_argument(self, array: Array) -> Any:
        if is_typed_key(self.aval):
            return jax.random.wrap_key_data(jax.numpy.asarray(array), impl=self.aval.dtype._impl)
        # Only a Python number makes a weakly typed array, which then promotes as it did under jit.
        return jax.numpy.asarray(array.item() if self.aval.weak_type and not array.ndim else array)


def to_numpy(value: Any) -> Array:
    return np.asarray(key_data(value))
