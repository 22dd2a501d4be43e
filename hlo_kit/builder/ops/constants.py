"""Constants, and the rules by which Python numbers and arrays become values."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hlo_kit.builder.arguments import Shape, axis_of, dtype_of, shape_of
from hlo_kit.builder.arrays import to_numpy
from hlo_kit.builder.emit import emit_one
from hlo_kit.builder.trace import active_trace
from hlo_kit.builder.value import Operand, Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import DType, TensorType, dtype_name, kind_of, to_attribute
from hlo_kit.ir.limits import integer_limits, is_integer

_PYTHON_DEFAULTS = {"b": "i1", "i": "i32", "u": "i32", "O": "i32", "f": "f32", "c": "complex<f32>"}
_GENERALITY = {"bool": 0, "signed": 1, "unsigned": 1, "float": 2, "complex": 3}


def constant(value: Any, dtype: DTypeLike | None = None) -> Value:
    """An array keeps its dtype; Python numbers and lists default to i1, i32, f32 and complex<f32>."""
    trace = active_trace()
    array = _exact_array(value, None if dtype is None else dtype_of(dtype))
    tensor_type = TensorType(array.shape, dtype_of(array.dtype))
    if array.ndim:
        return emit_one("constant", [], tensor_type, value=to_attribute(array, trace.context))
    key, known = (tensor_type, array.tobytes()), trace.scope.constants
    if key not in known:
        known[key] = emit_one("constant", [], tensor_type, value=to_attribute(array, trace.context))
    return known[key]


def full(shape: Shape, fill_value: Operand, dtype: DTypeLike | None = None) -> Value:
    """A tensor of one repeated scalar."""
    scalar = as_value(fill_value, None if dtype is None else dtype_of(dtype))
    if dtype is not None and scalar.dtype != dtype_of(dtype):
        scalar = scalar.astype(dtype)
    tensor_type = TensorType(shape_of(shape), scalar.dtype)
    if tensor_type == scalar.type:
        return scalar
    key, known = (id(scalar), tensor_type), active_trace().scope.constants
    if key not in known:
        known[key] = emit_one("broadcast_in_dim", [scalar], tensor_type, broadcast_dimensions=())
        known[id(scalar)] = scalar  # While it lives, no other value can take its id.
    return known[key]


def iota(shape: Shape, dtype: DTypeLike = "i32", iota_dimension: int = 0) -> Value:
    """Each element's index along one dimension."""
    tensor_type = TensorType(shape_of(shape), dtype_of(dtype))
    axis = axis_of(iota_dimension, len(tensor_type.shape), "iota_dimension")
    return emit_one("iota", [], tensor_type, iota_dimension=axis)


def as_value(operand: Any, python_dtype: DType | None = None) -> Value:
    """A value as it is, or else a constant. Python numbers, which have no dtype of their own, take `python_dtype`."""
    if isinstance(operand, Value):
        active_trace().scope.check_visible(operand)
        return operand
    return constant(operand, None if hasattr(operand, "dtype") else python_dtype)


def as_values(operands: Sequence[Any]) -> list[Value]:
    """Python numbers take the dtype of the first operand that has one, or else of the most general among them."""
    typed = next((operand.dtype for operand in operands if hasattr(operand, "dtype")), None)
    if typed is None:
        defaults = (_default_dtype(to_numpy(operand)) for operand in operands)
        typed = max(defaults, key=lambda dtype: _GENERALITY[kind_of(dtype)], default=None)
    return [as_value(operand, typed) for operand in operands]


def _default_dtype(numbers: NDArray[Any]) -> DType:
    return dtype_of(_PYTHON_DEFAULTS.get(numbers.dtype.kind, numbers.dtype))


def _exact_array(value: Any, dtype: DType | None) -> NDArray[Any]:
    """`value` in `dtype`, refusing any change to it other than the rounding of a float."""
    given = to_numpy(value)
    if dtype is None and not hasattr(value, "dtype"):
        dtype = _default_dtype(given)
    if dtype is None or given.dtype == dtype:
        return given
    kind = kind_of(dtype)
    given_kind = "signed" if given.dtype == object else kind_of(dtype_of(given.dtype))
    if (
        given.size
        and _GENERALITY[given_kind] > _GENERALITY[kind]
        and not (kind == "bool" and np.isin(given, (0, 1)).all())
    ):
        raise BuildError(f"the {given_kind} constant {value!r} cannot be {dtype_name(dtype)}: convert with astype")
    if given.size and is_integer(dtype):
        least, greatest = integer_limits(dtype)
        if int(given.min()) < least or int(given.max()) > greatest:
            raise BuildError(f"the constant {value!r} does not fit {dtype_name(dtype)}")
    with np.errstate(over="ignore"):
        return given.astype(dtype)
