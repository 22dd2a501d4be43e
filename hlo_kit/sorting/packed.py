"""The stable order of keys on a CPU: each pass sorts one tensor, of words with their positions in their low bits."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hlo_kit.builder import Value, ops
from hlo_kit.sorting.fusion import either
from hlo_kit.sorting.order import Ordinal, unsigned
from hlo_kit.sorting.positions import follow_to_ends, position_width, positions_of
from hlo_kit.sorting.reductions import highest
from hlo_kit.sorting.words import BitString, even_words


def ascending(x: Value) -> Value:
    """Sort one integer tensor with a plain compare: the only kind of sort that XLA's CPU runs without a callback."""
    return ops.sort(x, lambda a, b: a < b)


def by_packed_passes(keys: Sequence[Ordinal]) -> Value:
    taken, most = position_width(keys[0].value.shape[-1]), sum(key.width for key in keys)
    room = 64 - taken
    if most <= room:
        return _sorted(even_words(keys, room)[0]).order
    used = BitString.in_use(keys)
    if most - room <= room - taken:
        return _top_word_first(used, room, most - room)

    def next_pass(word: Ordinal, order: Value) -> Value:
        return ops.take_along_axis(order, _sorted(Ordinal(ops.take_along_axis(word.value, order), word.width)).order)

    order = _sorted(used.word(0, room)).order
    for low in range(room, most, room):
        word = used.word(low, min(room, most - low))
        order = either(used.length > low, partial(next_pass, word), lambda order: order, order)
    return order


class _Sorted(NamedTuple):
    words: Value
    order: Value


def _sorted(word: Ordinal) -> _Sorted:
    positions = positions_of(word.value.shape)
    taken = position_width(positions.shape[-1])
    dtype = unsigned(word.width + taken)
    packed = ascending((word.value.astype(dtype) << taken) | ops.iota(positions.shape, dtype, -1))
    return _Sorted(packed >> taken, (packed & ((1 << taken) - 1)).astype(positions.dtype))


def _top_word_first(used: BitString, room: int, rest_width: int) -> Value:
    """The top word often settles the order. If not, each run of ties is numbered and sorted by the rest of its bits."""
    words, order = _sorted(used.word(ops.maximum(used.length - room, 0), room))
    rest = ops.take_along_axis(used.word(0, rest_width).value, order)
    is_tied = words[..., 1:] == words[..., :-1]
    is_wrong = highest((is_tied & (rest[..., 1:] < rest[..., :-1])).astype("ui32"), None) > 0
    # One tensor for the branch takes less memory than two.
    dtype, none = unsigned(rest_width + 1), [0] * order.ndim
    marked = (rest.astype(dtype) << 1) | ops.pad(is_tied.astype(dtype), 0, [*none[1:], 1], none)

    def within_ties(order: Value) -> Value:
        firsts = follow_to_ends(positions_of(order.shape) - (marked & 1).astype(order.dtype))
        keys = [Ordinal(firsts.astype("ui32"), 64 - room), Ordinal(marked >> 1, rest_width)]
        return ops.take_along_axis(order, _sorted(even_words(keys, room)[0]).order)

    return either(is_wrong, within_ties, lambda order: order, order)
