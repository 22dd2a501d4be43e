"""Computing a long vector as a matrix, which XLA's CPU vectorizes whatever its length.

XLA splits a kernel's first dimension among the cores. Where they do not divide it, a bounds check lands in the loop
over that dimension. If that is the only loop it stays scalar, and Threefry runs 12 times slower. So it does under a
short last dimension that is no whole number of vectors.
"""

import math
from collections.abc import Callable

from hlo_kit.builder import Value, current_target, ops
from hlo_kit.sorting.fusion import apart

_WIDTH = 64
_SHORTEST_SPLIT = 4096


def is_tiled(shape: tuple[int, ...]) -> bool:
    size = math.prod(shape)
    if current_target() != "cpu" or size < _SHORTEST_SPLIT:
        return False
    innermost = [length for length in shape if length > 1][-1]
    return innermost == size or (innermost % 8 > 0 and innermost < 2 * _WIDTH)


def in_tiles(compute: Callable[[tuple[int, ...]], Value], shape: tuple[int, ...]) -> Value:
    """`compute(shape)`, each of whose elements must depend on its flat index alone."""
    if not is_tiled(shape):
        return compute(shape)
    size = math.prod(shape)
    tiles = apart(lambda: compute((-(-size // _WIDTH), _WIDTH)))
    return tiles.reshape(-1)[:size].reshape(shape)


def retiled(compute: Callable[[], Value], length: int) -> Value:
    """The vector that `compute` makes elementwise. XLA fuses that code into a gather, and so runs it in tiles."""
    return in_tiles(lambda tiles: _filling(compute(), tiles), (length,))


def lengthened(vector: Value) -> Value:
    """At a length that most numbers of cores divide, for code that takes no matrix."""
    missing = -vector.size % _WIDTH if is_tiled(vector.shape) else 0
    return _filling(vector, (vector.size + missing,)) if missing else vector


def _filling(vector: Value, shape: tuple[int, ...]) -> Value:
    """With its last element repeated as often as `shape` needs."""
    return ops.take(vector, ops.minimum(ops.iota(math.prod(shape)), vector.size - 1).reshape(shape))
