"""Reductions of unsigned terms along one axis or all, in forms that XLA fuses with the code that makes the terms.

XLA's CPU fuses a reduction with one input only if that axis is 32 long at most. Otherwise it writes every term to
memory first, which is five times slower. A reduction with several inputs it fuses and vectorizes at any length.
"""

from collections.abc import Callable
from typing import TypeAlias

from hlo_kit.builder import Value, current_target, ops
from hlo_kit.sorting.fusion import opaque

Combine: TypeAlias = Callable[[Value, Value], Value]
"""`ops.add` or `ops.maximum`: zero must be its identity."""
Reduction: TypeAlias = Callable[[Value], Value]

LONGEST_FUSED_ALONE = 32


def reduce_together(*parts: tuple[Value, Combine], axis: int | None = -1) -> tuple[Value, ...]:
    """Each tensor of terms by its own `Combine`, all in one pass."""
    terms, combines = zip(*parts, strict=True)

    def body(*scalars: Value) -> list[Value]:
        return [combine(*scalars[at :: len(parts)]) for at, combine in enumerate(combines)]

    return ops.reduce(terms, [0] * len(parts), axis, body)


def summed(terms: Value) -> Value:
    return _alone(terms, ops.add, -1)


def highest(terms: Value, axis: int | None = -1) -> Value:
    return _alone(terms, ops.maximum, axis)


def _alone(terms: Value, combine: Combine, axis: int | None) -> Value:
    length = terms.size if axis is None else terms.shape[axis]
    if length <= LONGEST_FUSED_ALONE or current_target() == "cuda":
        return ops.reduce(terms, 0, axis, combine)
    # XLA drops an input whose result is not used.
    zeros = ops.broadcast_to(opaque(ops.constant(0, terms.dtype)), terms.shape)
    result, nothing = reduce_together((terms, combine), (zeros, ops.maximum), axis=axis)
    return result | nothing
