"""Steering what XLA folds, fuses, stores and gathers. None of these changes a value."""

from collections.abc import Callable
from typing import TypeVar

from hlo_kit.builder import Value, current_target, ops

_Result = TypeVar("_Result")


def opaque(constant: Value) -> Value:
    """XLA cannot fold what is made from this. Version 0.10 takes seconds to fold a reduction with several inputs."""
    return ops.optimization_barrier(constant)[0]


def stored(x: Value) -> Value:
    """Unsigned `x`, computed once. XLA would otherwise compute it again wherever a broadcast repeats it."""
    if current_target() == "cuda":
        return ops.optimization_barrier(x)[0]
    # XLA's CPU fuses across barriers, but never repeats a reduction.
    return ops.select(ops.iota((*x.shape, 2), "i32", -1) == 0, x[..., None], 0).sum(-1)


def apart(compute: Callable[[], Value]) -> Value:
    """`compute()`, in kernels that XLA's CPU cannot fuse with their users. Version 0.10 does so across a barrier."""
    results = []

    def always() -> Value:
        results.append(compute())
        return results[0]

    return either(opaque(ops.constant(True)), always, lambda: ops.full(results[0].shape, 0, results[0].dtype))


def either(
    predicate: Value, if_true: Callable[..., _Result], if_false: Callable[..., _Result], *operands: Value
) -> _Result:
    """`ops.if_`, as a `case`. Versions 0.10 and 0.11 of XLA gather the sharded results of an `if`."""
    result: _Result = ops.case((~predicate).astype("i32"), [if_true, if_false], *operands)
    return result


def anew(x: Value, state: Value | None) -> tuple[Value, Value]:
    """`x` and an i32 zero, both new to XLA for each `state`, so that nothing made from them is kept in memory.

    XLA stores any part of a pass's terms that a loop repeats or another pass shares. Add the zero to positions.
    """
    zero = ops.constant(0)
    if state is not None:
        x, zero, _ = ops.optimization_barrier(x, zero, state)
    return x, zero
