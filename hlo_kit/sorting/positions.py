"""Positions along the last axis."""

from collections.abc import Sequence

from hlo_kit.builder import Value, ops


def positions_of(shape: Sequence[int]) -> Value:
    return ops.iota(shape, "i32" if shape[-1] <= 2**31 else "i64", -1)


def position_width(length: int) -> int:
    """The bits that hold any position in a row."""
    return (length - 1).bit_length()


def follow_to_ends(links: Value) -> Value:
    """Where each chain of positions ends, at one that links to itself. A pass doubles the distance covered."""

    def further(links: Value) -> Value:
        return ops.take_along_axis(links, links)

    # IREE's compiler crashes if the body keeps whether it moved.
    ends: Value = ops.while_(lambda links: (further(links) != links).max(), further, links)
    return ends
