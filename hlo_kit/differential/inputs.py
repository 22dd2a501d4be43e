"""Seeded inputs for the arguments that the user does not give."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import ml_dtypes
import numpy as np

from hlo_kit.differential.roles import Role, roles_of
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import DType, Module, TensorType, kind_of
from hlo_kit.runtime import Array, check_inputs

Kind: TypeAlias = Literal["tame", "ties", "specials", "extremes", "positive"]

KINDS: tuple[Kind, ...] = ("tame", "ties", "specials", "extremes")
"""In the order that they are tried. `positive` is the second try for a module that tame values drive to NaN."""
MEMORY_BUDGET = 1 << 30

_TIES = (0.0, -0.0, 1.0, -1.0, 0.5, 2.0, -2.5, 1.5)
_MODEL_WEIGHT_BYTES = 8 << 20
_HUGE_BYTES = 128 << 20
_SMALL_INTEGER = 100
_SHORT_LOOP = 8


class Inputs:
    """The sets of inputs for a module. `given` may stop short, and a `None` in it is generated."""

    def __init__(self, module: Module, given: Sequence[Any] = (), *, budget: int = MEMORY_BUDGET) -> None:
        self._types, outputs = module.signature
        if len(given) > len(self._types):
            check_inputs(given, self._types)
        self._given = {
            position: np.asarray(_checked(value, position, self._types))
            for position, value in enumerate(given)
            if value is not None
        }
        self.generated = [position for position in range(len(self._types)) if position not in self._given]
        needed = sum(tensor.nbytes for tensor in (*(self._types[position] for position in self.generated), *outputs))
        if needed > budget:
            raise UnsupportedError(
                f"{module.name}: the generated inputs and the outputs would take {needed / 2**30:.3g} GiB, and the "
                f"memory budget is {budget / 2**30:.3g} GiB; raise it with --memory"
            )
        self._roles = roles_of(module) if self.generated else []
        weights = sum(self._types[position].nbytes for position in self.generated if self._roles[position].fan_in > 1)
        # One NaN among a model's weights leaves nothing to compare, and each set of huge inputs takes minutes.
        self.kinds = KINDS[:1] if weights > _MODEL_WEIGHT_BYTES or needed > _HUGE_BYTES else KINDS

    def draw(self, kind: Kind = "tame", seed: int = 0) -> list[Array]:
        if seed < 0:
            raise InputError(f"the seed must be 0 or more, not {seed}")
        arrays = dict(self._given)
        for position in self.generated:
            random = np.random.default_rng([seed, position, *kind.encode()])
            arrays[position] = _draw(self._types[position], self._roles[position], kind, random)
        return [arrays[position] for position in range(len(self._types))]


def generate(module: Module, given: Sequence[Any] = (), *, kind: Kind = "tame", seed: int = 0) -> list[Array]:
    """One array for each argument of a prepared module."""
    return Inputs(module, given).draw(kind, seed)


def _checked(value: Any, position: int, types: Sequence[TensorType]) -> Any:
    """Stand-ins that take no memory fill the places ahead of it, so that an error names the right position."""
    stand_ins = [np.broadcast_to(np.zeros((), tensor.dtype), tensor.shape) for tensor in types[:position]]
    return check_inputs([*stand_ins, value], types[: position + 1])[-1]


def _draw(tensor: TensorType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    size, dtype = tensor.size, tensor.dtype
    if role.ends_loop:  # A huge bound, a NaN or a step of zero would keep the loop going, through no device's fault.
        kind = "positive" if size == 1 else "tame" if kind in ("specials", "extremes") else kind
    match kind_of(dtype):
        case "bool":
            flat = random.random(size) < (0.9 if kind == "ties" else 0.5)
        case "signed" | "unsigned" if role.limit is not None or role.limits:
            return _indices(tensor, role, kind, random)
        case "signed" | "unsigned":
            flat = _integers(size, dtype, role, kind, random)
        case "float":
            flat = _floats(size, dtype, role, kind, random)
        case "complex":
            # No standard says what complex arithmetic makes of infinities or of parts that overflow when squared.
            flat = _floats(2 * size, np.finfo(dtype).dtype, role, "ties" if kind == "ties" else "tame", random)
            flat = flat.view(dtype)
    return flat.reshape(tensor.shape)


def _floats(size: int, dtype: DType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    work = np.float64 if dtype == np.float64 else np.float32
    if kind == "ties":
        return _sprinkle(random.choice(np.array(_TIES, work), size), np.array(_TIES[:2], work), random).astype(dtype)
    if kind == "positive":
        return ((0.25 + random.random(size, work) / 2) / role.fan_in).astype(dtype)
    values = 0.5 + random.random(size, work) if role.positive else random.standard_normal(size, work)
    values /= math.sqrt(role.fan_in)
    limits = ml_dtypes.finfo(dtype)
    large, small = float(limits.max), float(limits.smallest_normal)
    # The last bit of a huge angle is worth many turns, so its sine means nothing.
    huge = () if role.angle else (large, -large, math.sqrt(large), 1 / float(limits.eps))
    edges = {
        "specials": (math.nan, -0.0, 0.0, math.inf, -math.inf, -math.nan),
        "extremes": (*huge, small, -small, -math.sqrt(small), 100.0, -100.0),
    }
    with np.errstate(all="ignore"):
        return _sprinkle(values, np.array(edges.get(kind, ()), work), random).astype(dtype)


def _integers(size: int, dtype: DType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    limits = ml_dtypes.iinfo(dtype)
    work = np.uint64 if kind_of(dtype) == "unsigned" else np.int64
    low, high = int(limits.min), int(limits.max)
    if role.ends_loop and size == 1:
        low, high = 1, min(high, _SHORT_LOOP)
    elif kind != "extremes":
        span = 2 if kind == "ties" else _SMALL_INTEGER
        low, high = max(low, 1 if kind == "positive" else -span), min(high, span)
    values: Array = random.integers(low, high, size, work, endpoint=True)
    if kind == "specials":
        edges = {int(limits.min), int(limits.max), int(limits.max) // 2 + 1, 0, max(int(limits.min), -1), 1}
        values = _sprinkle(values, np.array(sorted(edges), work), random)
    if role.divisor:
        values[values == 0] = 1
        if low < 0:
            values[values == -1] = -2  # The smallest integer over -1 overflows, which some devices trap.
    return values.astype(dtype)


def _indices(tensor: TensorType, role: Role, kind: Kind, random: np.random.Generator) -> Array:
    """Index vectors are drawn as positions in the grid that they span, which makes order and uniqueness easy."""
    most = min(role.limit or math.inf, int(ml_dtypes.iinfo(tensor.dtype).max) + 1 - role.counts_from_one)
    limits = [int(min(limit, most)) for limit in role.limits or (most,)]
    count, cells = tensor.size // len(limits), math.prod(limits)
    if role.unique and count <= cells:
        positions = random.choice(cells, count, replace=False)
    elif role.unique:  # There are too few for all, as where each row of a batch indexes a table of its own.
        positions = np.resize(random.permutation(cells), count)
    else:
        positions = random.integers(0, min(cells, 3) if kind == "ties" else cells, count)
        if kind in ("specials", "extremes"):
            positions = _sprinkle(positions, np.array([0, cells - 1]), random)
    if role.ascending:
        positions.sort()
    vectors = (np.stack(np.unravel_index(positions, limits), axis=-1) + role.counts_from_one).astype(tensor.dtype)
    if not role.limits:
        return vectors.reshape(tensor.shape)
    batch = [size for axis, size in enumerate(tensor.shape) if axis != role.axis]
    return np.ascontiguousarray(np.moveaxis(vectors.reshape(*batch, len(limits)), -1, role.axis))


def _sprinkle(values: Array, edges: Array, random: np.random.Generator) -> Array:
    """Put edge values in a quarter of a small tensor and thinly in a large one, each at least once if it fits."""
    if edges.size and values.size:
        count = min(values.size, max(edges.size, min(values.size // 4, 4 * math.isqrt(values.size))))
        values[random.choice(values.size, count, replace=False)] = np.resize(random.permutation(edges), count)
    return values
