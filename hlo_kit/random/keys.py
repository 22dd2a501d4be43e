"""Keys and raw bits, equal to JAX's under both of its layouts. A key is `2xui32`: JAX's key data."""

import math
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, get_args, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import Shape, dtype_of, one_of, shape_of
from hlo_kit.builder.ops.shapes import common_shape
from hlo_kit.errors import BuildError
from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.ir.limits import is_integer
from hlo_kit.random.parameters import as_in_jax
from hlo_kit.random.threefry import threefry
from hlo_kit.random.tiles import in_tiles, is_tiled

Layout: TypeAlias = Literal["partitionable", "legacy"]
"""How blocks map to elements: as in today's JAX, or as in JAX before 0.5 and in Nx."""

_WORD = np.dtype(np.uint32)


@overload
def key(seed: Value, *, layout: Layout = "partitionable") -> Value: ...
@overload
def key(seed: Any, *, layout: Layout = "partitionable") -> NDArray[np.uint32]: ...
def key(seed: Any, *, layout: Layout = "partitionable") -> Value | NDArray[np.uint32]:
    """`[high, low]` of a seed from 0 to 2**64 - 1, or of each in a batch: NumPy for numbers, traced for a value."""
    _check_layout(layout)
    if isinstance(seed, Value):
        words = _integer_value("seed", seed)
        return _as_keys((words if bit_width(words.dtype) == 64 else words.astype(_WORD)).astype("ui64"))
    seeds = np.asarray(seed, object)
    if not all(isinstance(item, int | np.integer) and 0 <= item < 2**64 for item in seeds.flat):
        raise BuildError(f"seed must be an integer from 0 to 2**64 - 1, not {seed!r}")
    wide = seeds.astype(np.uint64)
    return np.stack([wide >> np.uint64(32), wide], -1).astype(np.uint32)


def threefry2x32(key: Operand, count: Operand) -> Value:
    """Encrypt ui32 counters, pairing the first half with the second, as `jax.extend.random.threefry_2x32` does."""
    words, counters = key_words(key), ops.as_value(count, _WORD)
    if counters.dtype != _WORD:
        raise BuildError(f"count must be ui32, not {counters.type}")
    flat = counters.reshape(-1)
    halves = (ops.pad(flat, 0, [0], [1]) if flat.size % 2 else flat).reshape(2, (flat.size + 1) // 2)
    # The LLVM in jaxlib 0.10 takes exponential time to vectorize the rounds if it sees that the counters are a
    # broadcast. That version looks through a barrier, but not through a reduction.
    first, second = (ops.select(ops.iota(halves.shape) == half, halves, 0).sum(0) for half in (0, 1))
    return ops.concatenate(threefry(*words, first, second))[: flat.size].reshape(counters.shape)


def split(key: Operand, num: Shape = 2, *, layout: Layout = "partitionable") -> Value:
    """`num` new keys, as `[*num, 2]`."""
    _check_layout(layout)
    shape = shape_of(num, "num")
    if layout == "legacy":
        return _derived(ops.concatenate(_legacy_halves(key, 2 * math.prod(shape))).reshape(*shape, 2))
    return _derived(_as_keys(bits(key, shape, "ui64")) if is_tiled(shape) else ops.stack(_blocks(key, shape), -1))


def fold_in(key: Operand, data: Operand, *, layout: Layout = "partitionable") -> Value:
    """A new key from a key and the low 32 bits of an integer. Batches of keys and of data broadcast together."""
    _check_layout(layout)
    word = _integer_value("data", ops.as_value(data, _WORD)).astype(_WORD)
    high, low = key_words(key, batched=True)
    common_shape("fold_in", [high, word])
    return _derived(ops.stack(threefry(high, low, 0, word), -1))


def bits(
    key: Operand, shape: Shape = (), dtype: DTypeLike | None = "ui32", *, layout: Layout = "partitionable"
) -> Value:
    """Uniform ui8, ui16, ui32 or ui64."""
    _check_layout(layout)
    sizes, wanted = shape_of(shape), dtype_of(as_in_jax(dtype, "ui32"), "unsigned")
    width = bit_width(wanted)
    if width < 8:
        raise BuildError(f"dtype must have 8 bits or more, not {dtype_name(wanted)}")
    if layout == "partitionable":
        fold = join if width == 64 else ops.xor
        return in_tiles(lambda tiles: fold(*_blocks(key, tiles)).astype(wanted), sizes)
    size = math.prod(sizes)
    count = -(-size * width // 32)
    halves = _legacy_halves(key, count)
    if width == 64:
        return join(*halves).reshape(sizes)
    words = ops.concatenate(halves)
    if width < 32:
        words = (words[:, None] >> np.arange(0, 32, width, dtype=np.uint32)).astype(wanted).reshape(-1)
    return words[:size].reshape(sizes)


def from_bits(draw: Callable[[tuple[int, ...]], Value], shape: tuple[int, ...], layout: Layout) -> Value:
    """`draw(shape)`, an elementwise function of `bits`, as one kernel. Legacy bits depend on the size asked for."""
    return in_tiles(draw, shape) if layout == "partitionable" else draw(shape)


def key_words(key: Operand, *, batched: bool = False) -> tuple[Value, Value]:
    """The high and low words of a key, or with `batched` of `[..., 2]` keys."""
    value = ops.as_value(key)
    if value.dtype != _WORD or (value.shape[-1:] if batched else value.shape) != (2,):
        wanted = "2xui32, or a batch of them" if batched else "2xui32"
        raise BuildError(f"key must be {wanted}, as from hk.random.key, not {value.type}")
    return value[..., 0], value[..., 1]


def join(high: Value, low: Value) -> Value:
    """Two ui32 words as one ui64."""
    return (high.astype("ui64") << 32) | low.astype("ui64")


def _as_keys(joined: Value) -> Value:
    return ops.stack([(joined >> 32).astype(_WORD), joined.astype(_WORD)], -1)


def _derived(keys: Value) -> Value:
    """XLA would fuse the rounds into each user of a key, and a chain of 32 splits would compile for 13 seconds."""
    return ops.optimization_barrier(keys)[0]


def _blocks(key: Operand, shape: tuple[int, ...]) -> tuple[Value, Value]:
    """One block for each element, counted by its flat index."""
    words, size = key_words(key), math.prod(shape)
    if size <= 2**32:
        return threefry(*words, 0, ops.iota(size, _WORD).reshape(shape))
    index = ops.iota(size, "ui64").reshape(shape)
    return threefry(*words, (index >> 32).astype(_WORD), index.astype(_WORD))


def _legacy_halves(key: Operand, count: int) -> tuple[Value, Value]:
    """`threefry2x32` of `0..count-1`, with counters that XLA can compute where it needs them."""
    if count >= 2**32 - 1:
        raise BuildError(f'layout="legacy" gives fewer than 2**32 - 1 words a key, and the shape needs {count}')
    half = (count + 1) // 2
    first = ops.iota(half, _WORD)
    second = first + half
    return threefry(*key_words(key), first, ops.select(second == count, 0, second) if count % 2 else second)


def _integer_value(name: str, value: Value) -> Value:
    if not is_integer(value.dtype):
        raise BuildError(f"{name} must be an integer, not {value.type}")
    return value


def _check_layout(layout: Layout) -> None:
    one_of("layout", layout, get_args(Layout))
