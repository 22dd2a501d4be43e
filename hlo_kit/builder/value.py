"""A tensor inside `hk.build`, and its Python operators."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, TypeAlias, Union

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hlo_kit.builder.trace import Scope
from hlo_kit.errors import BuildError
from hlo_kit.ir import DType, TensorType, kind_of, mlir

Operand: TypeAlias = Union["Value", NDArray[Any], np.generic, bool, int, float, complex]
"""A value, or something that becomes a constant."""


class Value:
    """The result of an op. Operators follow NumPy and broadcast as it does, but never change a dtype unasked."""

    __slots__ = ("mlir", "scope", "type")
    __array_ufunc__ = None  # Makes `array + value` call `__radd__`.

    def __init__(self, mlir_value: mlir.Value[Any], tensor_type: TensorType, scope: Scope) -> None:
        self.mlir = mlir_value
        self.type = tensor_type
        self.scope = scope

    @property
    def shape(self) -> tuple[int, ...]:
        return self.type.shape

    @property
    def dtype(self) -> DType:
        return self.type.dtype

    @property
    def ndim(self) -> int:
        return len(self.type.shape)

    @property
    def size(self) -> int:
        return self.type.size

    @property
    def T(self) -> Value:
        return ops.transpose(self, range(self.ndim)[::-1])

    def astype(self, dtype: DTypeLike) -> Value:
        return ops.convert(self, dtype)

    def reshape(self, *shape: int | Sequence[int]) -> Value:
        return ops.reshape(self, shape[0] if len(shape) == 1 else shape)  # type: ignore[arg-type]

    def sum(self, axis: int | Sequence[int] | None = None, *, keepdims: bool = False) -> Value:
        return ops.reduce_sum(self, axis, keepdims=keepdims)

    def max(self, axis: int | Sequence[int] | None = None, *, keepdims: bool = False) -> Value:
        return ops.reduce_max(self, axis, keepdims=keepdims)

    def min(self, axis: int | Sequence[int] | None = None, *, keepdims: bool = False) -> Value:
        return ops.reduce_min(self, axis, keepdims=keepdims)

    def __repr__(self) -> str:
        return f"Value({self.type})"

    def __len__(self) -> int:
        if not self.shape:
            raise BuildError(f"a scalar {self.type} has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Value]:
        return (self[position] for position in range(len(self)))

    def __getitem__(self, index: Any) -> Value:
        return subscript(self, index)

    def _unknown(self, *_: object, **__: object) -> NoReturn:
        raise BuildError(
            f"the contents of a {self.type} value are not known until the module runs, so Python cannot use them: "
            "branch with hk.ops.select or hk.ops.if_, and give sizes as Python numbers"
        )

    __bool__ = __int__ = __float__ = __index__ = __array__ = _unknown
    __hash__ = object.__hash__

    def __neg__(self) -> Value:
        return ops.negate(self)

    def __abs__(self) -> Value:
        return self if kind_of(self.dtype) in ("bool", "unsigned") else ops.abs(self)

    def __invert__(self) -> Value:
        return ops.not_(self)

    def __add__(self, other: Operand) -> Value:
        return ops.add(self, other)

    def __radd__(self, other: Operand) -> Value:
        return ops.add(other, self)

    def __sub__(self, other: Operand) -> Value:
        return ops.subtract(self, other)

    def __rsub__(self, other: Operand) -> Value:
        return ops.subtract(other, self)

    def __mul__(self, other: Operand) -> Value:
        return ops.multiply(self, other)

    def __rmul__(self, other: Operand) -> Value:
        return ops.multiply(other, self)

    def __truediv__(self, other: Operand) -> Value:
        return ops.divide(self._inexact(), other)

    def __rtruediv__(self, other: Operand) -> Value:
        return ops.divide(other, self._inexact())

    def _inexact(self) -> Value:
        if kind_of(self.dtype) not in ("float", "complex"):
            raise BuildError(f"/ needs floats, not {self.type}: use astype, // to floor, or hk.ops.divide to truncate")
        return self

    def __floordiv__(self, other: Operand) -> Value:
        return ops.floor_divide(self, other)

    def __rfloordiv__(self, other: Operand) -> Value:
        return ops.floor_divide(other, self)

    def __mod__(self, other: Operand) -> Value:
        return ops.mod(self, other)

    def __rmod__(self, other: Operand) -> Value:
        return ops.mod(other, self)

    def __pow__(self, other: Operand) -> Value:
        return ops.power(self, other)

    def __rpow__(self, other: Operand) -> Value:
        return ops.power(other, self)

    def __matmul__(self, other: Operand) -> Value:
        return ops.matmul(self, other)

    def __rmatmul__(self, other: Operand) -> Value:
        return ops.matmul(other, self)

    def __and__(self, other: Operand) -> Value:
        return ops.and_(self, other)

    def __or__(self, other: Operand) -> Value:
        return ops.or_(self, other)

    def __xor__(self, other: Operand) -> Value:
        return ops.xor(self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __lshift__(self, other: Operand) -> Value:
        return ops.shift_left(self, other)

    def __rlshift__(self, other: Operand) -> Value:
        return ops.shift_left(other, self)

    def __rshift__(self, other: Operand) -> Value:
        return ops.shift_right(self, other)

    def __rrshift__(self, other: Operand) -> Value:
        return ops.shift_right(other, self)

    def __eq__(self, other: Operand) -> Value:  # type: ignore[override]
        return ops.compare(self, other, "EQ")

    def __ne__(self, other: Operand) -> Value:  # type: ignore[override]
        return ops.compare(self, other, "NE")

    def __lt__(self, other: Operand) -> Value:
        return ops.compare(self, other, "LT")

    def __le__(self, other: Operand) -> Value:
        return ops.compare(self, other, "LE")

    def __gt__(self, other: Operand) -> Value:
        return ops.compare(self, other, "GT")

    def __ge__(self, other: Operand) -> Value:
        return ops.compare(self, other, "GE")


# The ops take and return `Value`, so they can only load once it exists.
from hlo_kit.builder import ops  # noqa: E402
from hlo_kit.builder.subscripts import subscript  # noqa: E402
