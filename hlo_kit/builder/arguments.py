"""Checks of the static arguments that builders share. Each error names its argument."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from hlo_kit.errors import BuildError, InputError
from hlo_kit.ir import DType, as_dtype, dtype_name, kind_of

Shape: TypeAlias = int | Sequence[int]

INTEGERS = ("signed", "unsigned")


def integer(name: str, given: Any, minimum: int | None = None) -> int:
    try:
        number = operator.index(given)
    except TypeError:
        raise BuildError(f"{name} must be a Python integer, not {given!r}") from None
    if minimum is not None and number < minimum:
        raise BuildError(f"{name} must be at least {minimum}, not {number}")
    return number


def integers(name: str, given: Any, minimum: int | None = None) -> tuple[int, ...]:
    """A sequence of integers; a lone one counts as a sequence of one."""
    several = isinstance(given, Iterable) and getattr(given, "ndim", 1) != 0
    return tuple(integer(name, item, minimum) for item in (given if several else (given,)))


def shape_of(given: Any, name: str = "shape") -> tuple[int, ...]:
    return integers(name, given, 0)


def axis_of(given: Any, rank: int, name: str = "axis") -> int:
    axis = integer(name, given)
    if not -rank <= axis < rank:
        raise BuildError(f"{name} {axis} is out of range for a tensor of rank {rank}")
    return axis % rank


def axes_of(given: Any, rank: int, name: str = "axis") -> tuple[int, ...]:
    axes = tuple(axis_of(axis, rank, name) for axis in integers(name, given))
    if len(set(axes)) != len(axes):
        raise BuildError(f"{name} {list(axes)} names a dimension twice")
    return axes


def dtype_of(given: Any, *kinds: str, name: str = "dtype") -> DType:
    """A dtype, of one of `kinds` if any are named."""
    try:
        dtype = as_dtype(given)
    except InputError as error:
        raise BuildError(f"{name}: {error}") from None
    if kinds and kind_of(dtype) not in kinds:
        raise BuildError(f"{name} must be {' or '.join(kinds)}, not {dtype_name(dtype)}")
    return dtype


def one_of(name: str, given: Any, choices: Sequence[str]) -> None:
    if not isinstance(given, str) or given not in choices:
        raise BuildError(f"{name} must be {' or '.join(map(repr, choices))}, not {given!r}")
