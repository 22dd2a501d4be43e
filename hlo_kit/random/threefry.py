"""The Threefry-2x32 block cipher with 20 rounds (Salmon et al., "Parallel Random Numbers: As Easy as 1, 2, 3")."""

from collections.abc import Sequence

import numpy as np

from hlo_kit.builder import Operand, Value, current_target, function, ops
from hlo_kit.builder.ops.shapes import broadcast_together

_ROTATIONS = ((13, 15, 26, 6), (17, 29, 16, 24))
_KEY_PARITY = 0x1BD11BDA
_GROUPS = 5

# Unrolled rounds fuse into one vectorized loop, which is what makes bulk bits fast. For a few blocks a loop runs as
# fast on a CPU and compiles faster; on a GPU each of its passes would be a kernel launch.
_MOST_BLOCKS_IN_A_LOOP = 8


@function
def threefry(key_high: Value, key_low: Value, count_high: Operand, count_low: Operand) -> tuple[Value, Value]:
    """The two ui32 words of each block. The four operands broadcast together."""
    schedule = (key_high, key_low, key_high ^ key_low ^ _KEY_PARITY)
    x0, x1 = broadcast_together("threefry", [key_high + count_high, key_low + count_low])
    rolled = x0.size <= _MOST_BLOCKS_IN_A_LOOP and current_target() == "cpu"
    return (_rolled if rolled else _unrolled)(x0, x1, schedule)


def _unrolled(x0: Value, x1: Value, schedule: tuple[Value, ...]) -> tuple[Value, Value]:
    for group in range(1, _GROUPS + 1):
        x0, x1 = _group(x0, x1, _ROTATIONS[(group - 1) % 2], schedule[group % 3], schedule[(group + 1) % 3] + group)
    return x0, x1


def _rolled(x0: Value, x1: Value, schedule: tuple[Value, ...]) -> tuple[Value, Value]:
    def step(group: Value, x0: Value, x1: Value, k0: Value, k1: Value, k2: Value) -> tuple[Value, ...]:
        is_odd = (group & 1) == 1
        rotations = [ops.select(is_odd, np.uint32(odd), np.uint32(even)) for odd, even in zip(*_ROTATIONS, strict=True)]
        return *_group(x0, x1, rotations, k1, k2 + group), k1, k2, k0

    x0, x1, *_ = ops.for_(np.uint32(1), np.uint32(_GROUPS + 1), step, x0, x1, *schedule)
    return x0, x1


def _group(x0: Value, x1: Value, rotations: Sequence[int | Value], k0: Value, k1: Value) -> tuple[Value, Value]:
    """Four rounds, then a key injection."""
    for distance in rotations:
        x0 = x0 + x1
        x1 = ((x1 << distance) | (x1 >> (32 - distance))) ^ x0
    return x0 + k0, x1 + k1
