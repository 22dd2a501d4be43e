"""The stable order of several keys along the last axis, in the form that each target sorts fastest.

Both forms sort by one word of the keys' bits at a time, least significant first. Each pass is stable, so the result is
the lexicographic order.
"""

import functools
from collections.abc import Sequence

from hlo_kit.builder import Value, current_target, ops
from hlo_kit.sorting.order import Ordinal, unsigned
from hlo_kit.sorting.words import BitString, even_words

# Below this row length XLA's CUDA compiler uses no radix sort, and one comparison sort beats several.
SHORTEST_RADIX_ROW = 16_384


def arrange(keys: Sequence[Ordinal], indices: Value | None = None) -> Value:
    """The positions that sort `keys`, or the `indices` at those positions."""
    shape = keys[0].value.shape
    if shape[-1] <= 1 or 0 in shape:
        return _positions(shape) if indices is None else indices
    return (_by_radix_passes if current_target() == "cuda" else _by_packed_passes)(keys, indices)


def ascending(x: Value) -> Value:
    """Sort one integer tensor with a plain compare: the only kind of sort that XLA's CPU runs without a callback."""
    return ops.sort(x, lambda a, b: a < b)


def _by_packed_passes(keys: Sequence[Ordinal], indices: Value | None) -> Value:
    """Each word carries its position in its low bits, so a pass sorts one tensor. A word not in use gets none."""
    shape = keys[0].value.shape
    position_width = (shape[-1] - 1).bit_length()
    room, most = 64 - position_width, sum(key.width for key in keys)

    def sorting(word: Ordinal, order: Value | None = None) -> Value:
        dtype = unsigned(word.width + position_width)
        packed = (_at(word.value, order).astype(dtype) << position_width) | ops.iota(shape, dtype, -1)
        step = (ascending(packed) & ((1 << position_width) - 1)).astype(_index_dtype(shape))
        return step if order is None else ops.take_along_axis(order, step)

    if most <= room:
        order = sorting(even_words(keys, room)[0])
    else:
        used = BitString.in_use(keys)
        order = sorting(used.word(0, room))
        for low in range(room, most, room):
            next_pass = functools.partial(sorting, used.word(low, min(room, most - low)))
            order = ops.if_(used.starts[-1] > low, next_pass, lambda order: order, order)
    return order if indices is None else ops.take_along_axis(indices, order)


def _by_radix_passes(keys: Sequence[Ordinal], indices: Value | None) -> Value:
    """XLA hands a sort to CUB only if it has one 32- or 64-bit key and at most one payload."""
    shape = keys[0].value.shape
    words = [word.value for word in even_words(keys, 64)]
    if len(words) == 1 or shape[-1] < SHORTEST_RADIX_ROW:
        payload = _positions(shape) if indices is None else indices
        return ops.sort([*reversed(words), payload], _by_all_but_the_last)[-1]
    order = None
    for word in words:
        order = ops.sort([_at(word, order), _positions(shape) if order is None else order], _by_all_but_the_last)[-1]
    assert order is not None
    return order if indices is None else ops.take_along_axis(indices, order)


def lexicographic(*pairs: Value) -> Value:
    """A comparator on two scalars of each integer key."""
    keys = list(zip(pairs[::2], pairs[1::2], strict=True))
    before = keys[-1][0] < keys[-1][1]
    for a, b in reversed(keys[:-1]):
        before = (a < b) | ((a == b) & before)
    return before


def _by_all_but_the_last(*pairs: Value) -> Value:
    return lexicographic(*pairs[:-2])


def _at(x: Value, order: Value | None) -> Value:
    return x if order is None else ops.take_along_axis(x, order)


def _positions(shape: Sequence[int]) -> Value:
    return ops.iota(shape, _index_dtype(shape), -1)


def _index_dtype(shape: Sequence[int]) -> str:
    return "i32" if shape[-1] <= 2**31 else "i64"
