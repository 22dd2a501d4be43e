"""Computing a long vector as a matrix, which XLA's CPU vectorizes whatever its length.

XLA splits a kernel's first dimension among the cores. Where they do not divide it, a bounds check lands in the loop
over that dimension. If that is the only loop it stays scalar, and Threefry runs 12 times slower.
"""

import math
from collections.abc import Callable

from hlo_kit.builder import Value, current_target, ops

_WIDTH = 64
_SHORTEST_SPLIT = 4096


def is_tiled(shape: tuple[int, ...]) -> bool:
    size = math.prod(shape)
    return current_target() == "cpu" and size >= _SHORTEST_SPLIT and size in shape


def in_tiles(compute: Callable[[tuple[int, ...]], Value], shape: tuple[int, ...]) -> Value:
    """`compute(shape)`, each of whose elements must depend on its flat index alone."""
    if not is_tiled(shape):
        return compute(shape)
    size = math.prod(shape)
    (tiles,) = ops.optimization_barrier(compute((-(-size // _WIDTH), _WIDTH)))
    return tiles.reshape(-1)[:size].reshape(shape)
