"""Checks of the static arguments that builders share. Each error names its argument."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from hlo_kit.errors import BuildError, InputError
from hlo_kit.ir import DType, as_dtype, dtype_name, kind_of

Shape: TypeAlias = int | Sequence[int]

INTEGERS = ("signed", "unsigned")

_LARGEST = 2**63 - 1


def integer(name: str, given: Any, minimum: int = -_LARGEST, maximum: int = _LARGEST) -> int:
    try:
        number = operator.index(given)
    except TypeError:
        raise BuildError(f"{name} must be a Python integer, not {given!r}") from None
    if number > maximum:
        raise BuildError(f"{name} must be at most {maximum}, not {number}")
    if number < minimum:
        raise BuildError(f"{name} must be at least {minimum}, not {number}")
    return number


def listed(given: Any) -> list[Any]:
    """The items of a sequence; a lone item counts as a sequence of one."""
    return list(given) if isinstance(given, Iterable) and getattr(given, "ndim", 1) != 0 else [given]


def integers(name: str, given: Any, minimum: int = -_LARGEST) -> tuple[int, ...]:
    return tuple(integer(name, item, minimum) for item in listed(given))


def per_dimension(
    name: str, given: Any, rank: int, minimum: int = -_LARGEST, default: int | None = None
) -> tuple[int, ...]:
    """One integer for each dimension. MLIR's type inference reads past the end of a list that is too short."""
    numbers = (default,) * rank if given is None and default is not None else integers(name, given, minimum)
    if len(numbers) != rank:
        raise BuildError(f"{name} must have one entry for each of {rank} dimensions, not {list(numbers)}")
    return numbers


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
