"""The stable order of several keys along the last axis, in the form that each target sorts fastest.

Both forms sort by one word of the keys' bits at a time. Each pass is stable, so passes from the least significant word
up give the lexicographic order.
"""

from collections.abc import Sequence

from hlo_kit.builder import Value, current_target, ops
from hlo_kit.sorting.order import Ordinal
from hlo_kit.sorting.packed import by_packed_passes
from hlo_kit.sorting.positions import positions_of
from hlo_kit.sorting.words import even_words

# Below this row length XLA's CUDA compiler uses no radix sort, and one comparison sort beats several.
SHORTEST_RADIX_ROW = 16_384


def arrange(keys: Sequence[Ordinal], indices: Value | None = None) -> Value:
    """The positions that sort `keys`, or the `indices` at those positions."""
    shape = keys[0].value.shape
    if shape[-1] <= 1 or 0 in shape:
        return positions_of(shape) if indices is None else indices
    if current_target() == "cuda":
        return _by_radix_passes(keys, indices)
    return by_packed_passes(keys) if indices is None else ops.take_along_axis(indices, by_packed_passes(keys))


def _by_radix_passes(keys: Sequence[Ordinal], indices: Value | None) -> Value:
    """XLA hands a sort to CUB only if it has one 32- or 64-bit key and at most one payload."""
    shape = keys[0].value.shape
    words = [word.value for word in even_words(keys, 64)]
    if len(words) == 1 or shape[-1] < SHORTEST_RADIX_ROW:
        payload = positions_of(shape) if indices is None else indices
        return ops.sort([*reversed(words), payload], _by_all_but_the_last)[-1]
    order = None
    for word in words:
        order = ops.sort([_at(word, order), positions_of(shape) if order is None else order], _by_all_but_the_last)[-1]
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
