"""A keyed permutation of `range(n)` that each position computes alone, with no sort.

The positions fill a grid row by row, and the last row may be short. A round rotates every row by a keyed hash of its
number, then every column likewise. This is a Feistel network that adds its halves, each modulo its own line's length:
rotations are bijections, so no output falls outside the range, and rows are even in length, so odd permutations occur.
"""

import math

import numpy as np

from hlo_kit.builder import Operand, Value, current_target, ops
from hlo_kit.errors import BuildError
from hlo_kit.random.keys import Layout, bits
from hlo_kit.random.tiles import in_tiles

_LONGEST = 2**31
_ROUNDS_A_BATCH = 4
# Odd multipliers with good avalanche, from Chris Wellons's public-domain hash prospector.
_MULTIPLIERS = (0xED5AD4BB, 0xAC4C1B51, 0x31848BAB)


def bijection(key: Operand, shape: tuple[int, ...], axis: int, layout: Layout, rounds: int | None = None) -> Value:
    """i32 indices that hold an independent permutation along `axis` for each position of the other axes."""
    length = shape[axis]
    if length > _LONGEST or math.prod(shape) > 2 * _LONGEST:
        raise BuildError(f'method="bijection" shuffles up to 2**31 items, and 2**32 elements in all, not {shape}')
    column_bits = max((length - 1).bit_length() // 2, 1)
    width = 1 << column_bits
    full_rows, extra = divmod(length, width)
    rounds = _rounds(length, width) if rounds is None else rounds
    is_one_lane = math.prod(shape) == length
    round_keys = bits(key, (rounds, 4), layout=layout)

    def shuffle_once(number: Value, index: Value) -> Value:
        k0, k1, k2, k3 = ops.dynamic_slice(round_keys, [number, 0], [1, 4])[0]
        # Lines of different lanes hash differently, since each lane is at least as long as any line of its grid.
        lane = 0 if is_one_lane else _lane(shape, axis) * length
        row, column = index >> column_bits, index & (width - 1)
        column = _rotate(column, ops.select(row < full_rows, np.uint32(width), extra), _hash(row + lane, k0, k1))
        row = _rotate(row, (column < extra).astype("ui32") + full_rows, _hash(column + lane, k2, k3))
        return (row << column_bits) | column

    # A GPU launches a kernel for each pass of a loop, so there a pass holds several rounds.
    batch = math.gcd(rounds, _ROUNDS_A_BATCH) if current_target() == "cuda" else 1

    def shuffle_batch(number: Value, index: Value) -> Value:
        for offset in range(batch):
            index = shuffle_once(number * batch + offset, index)
        return index

    def shuffled(positions: Value) -> Value:
        index: Value = ops.for_(0, rounds // batch, shuffle_batch, positions)
        return index.astype("i32")

    if is_one_lane:
        return in_tiles(lambda tiles: shuffled(ops.iota(math.prod(tiles), "ui32").reshape(tiles)), shape)
    return shuffled(ops.iota(shape, "ui32", axis))


def _rounds(length: int, width: int) -> int:
    """Enough to make the chance that two items keep their distance less than 2**-32 of a uniform pair's.

    Two items of a line keep it for as long as the lines across it rotate alike: once in `side` times a round.
    """
    side = max(min(length // width, width), 2)
    needed = -(-(32 + length.bit_length()) // (side.bit_length() - 1))
    return max(2, -(-needed // _ROUNDS_A_BATCH)) * _ROUNDS_A_BATCH


def _lane(shape: tuple[int, ...], axis: int) -> Value:
    lanes = (*shape[:axis], 1, *shape[axis + 1 :])
    return ops.iota(math.prod(lanes), "ui32").reshape(lanes)


def _hash(line: Value, first_key: Value, second_key: Value) -> Value:
    """16 pseudorandom bits."""
    x = (line ^ first_key) * _MULTIPLIERS[0]
    x = ((x ^ (x >> 15)) + second_key) * _MULTIPLIERS[1]
    return ((x ^ (x >> 15)) * _MULTIPLIERS[2]) >> 16


def _rotate(position: Value, length: Value, fraction: Value) -> Value:
    moved = position + ((fraction * length) >> 16)
    return ops.select(moved < length, moved, moved - length)
