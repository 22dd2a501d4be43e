"""The bare sort op, and the builders `sort`, `argsort` and `top_k`."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from hlo_kit import sorting
from hlo_kit.builder import Value, ops
from hlo_kit.builder.trace import Target
from hlo_kit.differential.suite.builtin.problems import TARGETS, Problem, Recipe, spell
from hlo_kit.differential.suite.builtin.values import FLOATS, NARROW, ORDERED, SORT_SIZES, draw, positions, ranks, small
from hlo_kit.ir import DType

_Shape = tuple[int, ...]
_SHAPES = (((0,), 0), ((1,), 0), ((33,), 0), ((3, 0), 0), ((5, 17), 0), ((5, 17), 1), ((2, 9, 3), 1))
# XLA weighs the rows against their length when it chooses CUB.
_BATCHES = ((8, 128_000), (32, 128_000), (1024, 1024))
# XLA's top-k kernel needs 1,024 columns, and before jaxlib 0.12 a k of at most 16.
_TOP_KS = (((7,), 0), ((7,), 7), ((3, 1023), 16), ((3, 1024), 16), ((3, 1024), 17), ((4, 128_256), 50))


def recipes() -> Iterator[Recipe]:
    for dtype in ORDERED:
        for shape, axis in _SHAPES:
            yield Recipe("sort", dtype, f"stable-{spell(shape)}-axis{axis}", _with_payload, shape, axis)
        yield Recipe("sort", dtype, "descending-101", _with_payload, (101,), 0, True)
        yield Recipe("sort", dtype, "alone-101", _alone, 101)
        yield Recipe("sort", dtype, "two-keys-101", _two_keys, 101)
        for target in TARGETS:
            yield Recipe("argsort", dtype, f"3x67-tuned-{target}", _builders, (3, 67), False, target)
            yield Recipe("argsort", dtype, f"descending-67-tuned-{target}", _builders, (67,), True, target)
    for dtype in NARROW:
        yield Recipe("sort", dtype, "stable-33-axis0", _with_payload, (33,), 0)
    for dtype in FLOATS:
        yield Recipe("sort", dtype, "total-order-101", _with_payload, (101,), 0, False, True)
        yield Recipe("sort", dtype, "total-order-descending-101", _with_payload, (101,), 0, True, True)
    for size in SORT_SIZES:
        yield Recipe("sort", "ui64", f"alone-{size}", _alone, size)
        yield Recipe("sort", "ui32", f"unstable-{size}", _unstable, size)
        yield Recipe("sort", "i32", f"stable-{size}-axis0", _with_payload, (size,), 0)
        yield Recipe("sort", "f32", f"total-order-{size}", _with_payload, (size,), 0, False, True)
        yield Recipe("argsort", "f32", f"{size}-tuned-cuda", _builders, (size,), False, "cuda")
    for shape in _BATCHES:
        yield Recipe("sort", "ui32", f"stable-{spell(shape)}-axis1", _with_payload, shape, 1)
    for target in TARGETS:
        for dtype in ("bf16", "i64", "f64"):
            yield Recipe("argsort", dtype, f"descending-40000-tuned-{target}", _builders, (40_000,), True, target)
        for dtype in ("i32", "bf16", "f32"):
            for shape, k in _TOP_KS:
                yield Recipe("top_k", dtype, f"{k}-of-{spell(shape)}-tuned-{target}", _top_k, shape, k, target)


def _with_payload(
    random: Generator, dtype: DType, shape: _Shape, axis: int, descending: bool = False, total_order: bool = False
) -> Problem:
    """NaN appears only under the total order, without which the comparator would not be an order at all."""
    keys, payload = draw(random, dtype, shape, nan=total_order), positions(shape, axis)
    rank = ranks(keys, total_order=total_order)
    order = np.argsort(-rank if descending else rank, axis, kind="stable")

    def before(a: Value, b: Value, *_: Value) -> Value:
        return ops.compare(a, b, "GT" if descending else "LT", total_order=total_order)

    expected = [np.take_along_axis(keys, order, axis), order.astype(np.int32)]
    return Problem(lambda *operands: ops.sort(operands, before, axis), [keys, payload], expected)


def _alone(random: Generator, dtype: DType, size: int) -> Problem:
    keys = draw(random, dtype, (size,), nan=False)
    keys[keys == 0] = 0  # An unstable sort may put -0 on either side of +0.
    return Problem(lambda x: ops.sort(x, lambda a, b: a < b, is_stable=False), [keys], [keys[np.argsort(ranks(keys))]])


def _unstable(random: Generator, dtype: DType, size: int) -> Problem:
    """With no ties, even an unstable sort has one right answer."""
    keys = random.choice(2**32, size, replace=False).astype(dtype)
    expected = [np.sort(keys), np.argsort(keys).astype(np.int32)]
    inputs = [keys, positions((size,))]
    return Problem(lambda *operands: ops.sort(operands, lambda a, b, *_: a < b, is_stable=False), inputs, expected)


def _two_keys(random: Generator, dtype: DType, size: int) -> Problem:
    inputs = [small(random, dtype, (size,)), draw(random, dtype, (size,), nan=False), positions((size,))]
    order = np.lexsort([ranks(inputs[1]), ranks(inputs[0])])

    def before(a: Value, b: Value, c: Value, d: Value, *_: Value) -> Value:
        return (a < b) | ((a == b) & (c < d))

    return Problem(lambda *operands: ops.sort(operands, before), inputs, [each[order] for each in inputs])


def _builders(random: Generator, dtype: DType, shape: _Shape, descending: bool, target: Target) -> Problem:
    keys = draw(random, dtype, shape)
    order = np.argsort(-ranks(keys) if descending else ranks(keys), kind="stable")

    def both(x: Value) -> tuple[Value, Value]:
        return sorting.sort(x, descending=descending), sorting.argsort(x, descending=descending)

    return Problem(both, [keys], [np.take_along_axis(keys, order, -1), order.astype(np.int32)], target)


def _top_k(random: Generator, dtype: DType, shape: _Shape, k: int, target: Target) -> Problem:
    scores = (random.normal(size=shape) * 100).astype(dtype) if shape[-1] > 100 else draw(random, dtype, shape)
    order = np.argsort(-ranks(scores), kind="stable")[..., :k]
    expected = [np.take_along_axis(scores, order, -1), order.astype(np.int32)]
    return Problem(lambda x: sorting.top_k(x, k), [scores], expected, target)
