"""Ops whose region is a function of scalars: reductions and sort."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, overload

import ml_dtypes
import numpy as np

from hlo_kit.builder.arguments import axes_of, axis_of
from hlo_kit.builder.emit import Region, emit, mistake
from hlo_kit.builder.ops import elementwise
from hlo_kit.builder.ops.constants import as_value
from hlo_kit.builder.ops.control import PREDICATE, returning
from hlo_kit.builder.value import Operand, Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import DType, TensorType, bit_width, kind_of
from hlo_kit.ir.limits import integer_limits

Axes: TypeAlias = int | Sequence[int] | None


def several(operands: Operand | Sequence[Operand]) -> list[Value]:
    """The operands of a variadic op, which may be given as one tensor or as a list or tuple of them."""
    values = [as_value(operand) for operand in _listed(operands)]
    if not values:
        raise BuildError("at least one input is needed")
    return values


def one_or_several(given: object, results: Sequence[Value]) -> Any:
    """One result where one tensor was given, and a tuple where a list or tuple was."""
    return tuple(results) if isinstance(given, list | tuple) else results[0]


def matching(name: str, values: Sequence[Value], partners: Operand | Sequence[Operand]) -> list[Value]:
    """One of `partners` for each of `values`, in its dtype."""
    given = _listed(partners)
    if len(given) != len(values):
        raise mistake(name, values, f"each input needs one init value or update, and {len(given)} were given")
    converted = [as_value(partner, value.dtype) for value, partner in zip(values, given, strict=True)]
    if [partner.dtype for partner in converted] != [value.dtype for value in values]:
        raise mistake(name, [*values, *converted], "the element types differ: convert one with astype")
    return converted


def combiner(name: str, fn: Callable[..., Any], values: Sequence[Value]) -> Region:
    """A region from one scalar of each input, then another of each, to one of each."""
    scalars = [TensorType((), value.dtype) for value in values]
    return returning(name, fn, scalars * 2, scalars)


def _listed(operands: Any) -> Sequence[Any]:
    return operands if isinstance(operands, list | tuple) else [operands]


@overload
def reduce(inputs: Operand, init_values: Operand, dimensions: Axes, body: Callable[..., Any]) -> Value: ...
@overload
def reduce(
    inputs: Sequence[Operand], init_values: Sequence[Operand], dimensions: Axes, body: Callable[..., Any]
) -> tuple[Value, ...]: ...
def reduce(inputs: Any, init_values: Any, dimensions: Axes, body: Callable[..., Any]) -> Any:
    """`body(*accumulators, *elements)` must be associative and commutative, with `init_values` as its identity."""
    values = several(inputs)
    axes = _reduced_axes(values[0], dimensions)
    shape = tuple(size for axis, size in enumerate(values[0].shape) if axis not in axes)
    results = emit(
        "reduce",
        [*values, *matching("reduce", values, init_values)],
        [TensorType(shape, value.dtype) for value in values],
        [combiner("the body of reduce", body, values)],
        dimensions=axes,
    )
    return one_or_several(inputs, results)


def _reduced_axes(value: Value, dimensions: Axes) -> tuple[int, ...]:
    return tuple(range(value.ndim) if dimensions is None else sorted(axes_of(dimensions, value.ndim)))


def reduce_sum(operand: Operand, axis: Axes = None, *, keepdims: bool = False) -> Value:
    """Booleans count in i32. Floats narrower than f32 add up in f32 and are rounded once."""
    value = as_value(operand)
    kind = kind_of(value.dtype)
    if kind == "float" and bit_width(value.dtype) < 32:
        return reduce_sum(value.astype("f32"), axis, keepdims=keepdims).astype(value.dtype)
    return _fold(value.astype("i32") if kind == "bool" else value, 0, axis, elementwise.add, keepdims)


def reduce_max(operand: Operand, axis: Axes = None, *, keepdims: bool = False) -> Value:
    value = as_value(operand)
    return _fold(value, extremes(value.dtype)[0], axis, elementwise.maximum, keepdims)


def reduce_min(operand: Operand, axis: Axes = None, *, keepdims: bool = False) -> Value:
    value = as_value(operand)
    return _fold(value, extremes(value.dtype)[1], axis, elementwise.minimum, keepdims)


def extremes(dtype: DType) -> tuple[float, float]:
    """The lowest and highest values of a dtype."""
    match kind_of(dtype):
        case "bool":
            return False, True
        case "signed" | "unsigned":
            return integer_limits(dtype)
        case "float" if float(np.array(math.inf).astype(dtype)) != math.inf:
            return float(ml_dtypes.finfo(dtype).min), float(ml_dtypes.finfo(dtype).max)
        case _:
            return -math.inf, math.inf


def _fold(value: Value, identity: float, axis: Axes, combine: Callable[[Value, Value], Value], keepdims: bool) -> Value:
    result, axes = reduce(value, identity, axis, combine), _reduced_axes(value, axis)
    return result.reshape([1 if at in axes else size for at, size in enumerate(value.shape)]) if keepdims else result


@overload
def sort(
    inputs: Operand, comparator: Callable[..., Operand], dimension: int = -1, *, is_stable: bool = True
) -> Value: ...
@overload
def sort(
    inputs: Sequence[Operand], comparator: Callable[..., Operand], dimension: int = -1, *, is_stable: bool = True
) -> tuple[Value, ...]: ...
def sort(inputs: Any, comparator: Callable[..., Operand], dimension: int = -1, *, is_stable: bool = True) -> Any:
    """The bare op; `hk.sort` is faster. `comparator` takes two scalars of the first input, then two of the next, ..."""
    values = several(inputs)
    pairs = [TensorType((), value.dtype) for value in values for _ in range(2)]
    results = emit(
        "sort",
        values,
        [value.type for value in values],
        [returning("the comparator", comparator, pairs, [PREDICATE])],
        dimension=axis_of(dimension, values[0].ndim, "dimension"),
        is_stable=bool(is_stable),
    )
    return one_or_several(inputs, results)
