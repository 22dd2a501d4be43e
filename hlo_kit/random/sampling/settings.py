"""The samplers' arguments: what is known while building is checked, and the rest is given a meaning."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import INTEGERS
from hlo_kit.builder.arrays import to_numpy
from hlo_kit.errors import BuildError
from hlo_kit.ir import bit_width, dtype_name, kind_of
from hlo_kit.ir.limits import is_integer
from hlo_kit.random.parameters import check_broadcasts
from hlo_kit.sorting.top_k import LONGEST_ROW

_Rule = tuple[str, Callable[[NDArray[Any]], Any]]
_FRACTION: _Rule = ("from 0 to 1", lambda p: (p >= 0) & (p <= 1))
_RULES: dict[str, _Rule] = {
    "temperature": ("finite and at least 0", lambda t: np.isfinite(t) & (t >= 0)),
    "top_k": ("at least -1", lambda k: k >= -1),
    "top_p": _FRACTION,
    "min_p": _FRACTION,
}


class Settings(NamedTuple):
    """Each value is a scalar or has one entry a row. None means that the step is known to change nothing."""

    temperature: Value | None
    greedy: Value | None
    top_k: Value | int | None
    """From 1 to the vocabulary's size. An integer is below that size."""
    top_p: Value | None
    min_p: Value | None
    min_p_first: bool


def as_rows(name: str, given: Operand) -> tuple[Value, tuple[int, ...]]:
    """`[*batch, vocabulary]` as `[rows, vocabulary]`, and the batch's shape."""
    value = ops.as_value(given)
    if dtype_name(value.dtype) not in ("f32", "bf16", "f16"):
        raise BuildError(f"{name} must be f32, bf16 or f16, not {value.type}")
    if not value.ndim or not 1 <= value.shape[-1] <= LONGEST_ROW:
        raise BuildError(f"{name} must have 1 to {LONGEST_ROW} tokens along its last axis, not {value.type}")
    return value.reshape(math.prod(value.shape[:-1]), value.shape[-1]), value.shape[:-1]


def settings_of(
    batch: tuple[int, ...],
    vocabulary: int,
    temperature: Any = 1.0,
    top_k: Any = None,
    top_p: Any = None,
    min_p: Any = None,
    min_p_first: Any = False,
) -> Settings:
    check_flag("min_p_first", min_p_first)
    given = {"temperature": temperature, "top_k": top_k, "top_p": top_p, "min_p": min_p}
    heat, count, nucleus, least = (_per_row(name, parameter, batch) for name, parameter in given.items())
    if heat is not None and _always(heat, lambda t: t == 0):
        heat, count = None, np.array(1)
    if count is not None and _always(count, lambda k: k == 1):
        nucleus = least = None
    heat_value = None if _always(heat, lambda t: t == 1) else _as_f32(heat)
    keeps_any_count = vocabulary == 1 or _always(count, lambda k: (k <= 0) | (k >= vocabulary))
    return Settings(
        temperature=heat_value,
        greedy=None if heat_value is None or _always(heat, lambda t: t > 1e-37) else ~_is_positive(heat_value),
        top_k=None if keeps_any_count else _count(count, vocabulary),
        top_p=None if _always(nucleus, lambda p: p == 1) else _fraction(nucleus, 1.0),
        min_p=None if _always(least, lambda p: p == 0) else _fraction(least, 0.0),
        min_p_first=bool(min_p_first),
    )


def check_flag(name: str, given: Any) -> None:
    if not isinstance(given, bool | np.bool_):
        raise BuildError(f"{name} must be True or False, not {given!r}")


def rows_drawn(sample_indices: Operand, rows: int) -> tuple[Value, Value]:
    """The flat i32 row of each draw, and whether it is a row at all. Where it is not, the row is 0."""
    indices = ops.as_value(sample_indices)
    if not is_integer(indices.dtype):
        raise BuildError(f"sample_indices must be integers, not {indices.type}")
    wide = _widened(indices.reshape(indices.size))
    exists = (wide >= 0) & (wide < rows)
    return ops.clamp(0, ops.select(exists, wide, 0).astype("i32"), max(rows - 1, 0)), exists


def _per_row(name: str, given: Any, batch: tuple[int, ...]) -> Value | NDArray[Any] | None:
    """A scalar, or a flat vector with one entry a row."""
    if given is None:
        return None
    parameter = given if isinstance(given, Value) else _checked(name, given)
    if isinstance(parameter, Value) and kind_of(parameter.dtype) not in (*INTEGERS, *["float"] * (name != "top_k")):
        raise BuildError(f"{name} must be {_kind(name)}, not {parameter.type}")
    if parameter.shape == (*batch, 1):
        parameter = parameter.reshape(batch)
    check_broadcasts(name, parameter, batch)
    if parameter.size == 1:
        return parameter.reshape(())
    broadcast = (
        ops.broadcast_to(parameter, batch) if isinstance(parameter, Value) else np.broadcast_to(parameter, batch)
    )
    return broadcast.reshape(math.prod(batch))


def _checked(name: str, given: Any) -> NDArray[Any]:
    array = to_numpy(min(given, LONGEST_ROW) if name == "top_k" and type(given) is int else given, name)
    if array.dtype.kind not in ("iu" if name == "top_k" else "iufV"):
        raise BuildError(f"{name} must be {_kind(name)}, or one for each row, not {given!r}")
    array = array.astype(np.float64)
    wanted, holds = _RULES[name]
    if not holds(array).all():
        raise BuildError(f"{name} must be {wanted}, not {array[~holds(array)][0]:g}")
    return array


def _kind(name: str) -> str:
    return "an integer" if name == "top_k" else "a number"


def _always(parameter: Any, holds: Callable[[NDArray[Any]], Any]) -> bool:
    """Whether it is absent, or known to satisfy `holds` in every row."""
    return parameter is None or (not isinstance(parameter, Value) and bool(np.all(holds(parameter))))


def _as_f32(parameter: Any) -> Value:
    return parameter.astype("f32") if isinstance(parameter, Value) else ops.constant(parameter, "f32")


def _is_positive(x: Value) -> Value:
    """Read from the bits, since only some devices take a denormal for zero."""
    bits = ops.bitcast_convert(x, "i32")
    return (bits > 0) & (bits <= 0x7F800000)


def _fraction(parameter: Any, off: float) -> Value:
    value = _as_f32(parameter)
    return ops.select(value != value, off, value)


def _count(top_k: Any, vocabulary: int) -> Value | int:
    if not isinstance(top_k, Value):
        counts = np.where(top_k <= 0, vocabulary, np.minimum(top_k, vocabulary)).astype(np.int32)
        return int(counts.flat[0]) if np.ptp(counts) == 0 else ops.constant(counts)
    wide = _widened(top_k)
    return ops.select(wide <= 0, vocabulary, ops.minimum(wide, vocabulary)).astype("i32")


def _widened(integers: Value) -> Value:
    return integers if bit_width(integers.dtype) >= 32 else integers.astype("i32")
