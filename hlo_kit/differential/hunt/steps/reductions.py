"""Steps with a region of scalars: reductions, windows and sorts."""

import math
from collections.abc import Sequence

import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.builder.ops.reductions import extremes
from hlo_kit.builder.ops.windows import Window
from hlo_kit.differential.hunt.draft import ANY_KIND, INTEGER, ORDERED, REAL, Draft, Term
from hlo_kit.differential.hunt.spans import ANY_FLOAT, Span, exact_span, finite_span, full_span
from hlo_kit.differential.hunt.steps.combiners import choose_combiner, side_by_side


def reduce(draft: Draft) -> None:
    terms = [draft.subject(*ANY_KIND, min_rank=1)]
    shape = terms[0].shape
    if draft.chance(0.15):
        terms.append(draft.partner(shape, draft.dtype(*ANY_KIND)))
    axes = draft.some_of(range(len(shape)), 0 if draft.chance(0.1) else 1)
    combiners = [choose_combiner(draft, term, math.prod(shape[axis] for axis in axes)) for term in terms]
    results = ops.reduce(
        [draft.fit(term, combiner.operands).value for term, combiner in zip(terms, combiners, strict=True)],
        [combiner.identity for combiner in combiners],
        axes,
        side_by_side(combiners),
    )
    for result, combiner in zip(results, combiners, strict=True):
        draft.add(result, combiner.results)


def arg_extremum(draft: Draft) -> None:
    """The best element and its place, the lowest place among equals."""
    x, dtype = draft.subject(*REAL, min_rank=1), draft.dtype(*INTEGER)
    axis, places = draft.rng.randrange(len(x.shape)), exact_span(dtype)
    draft.require(x.shape[axis] <= places.high)
    largest = draft.chance(0.5)

    def better(a: Value, a_at: Value, b: Value, b_at: Value) -> tuple[Value, Value]:
        first = (a > b if largest else a < b) | ((a == b) & (a_at < b_at))
        return ops.select(first, a, b), ops.select(first, a_at, b_at)

    inputs = [draft.fit(x, finite_span(x.dtype)).value, ops.iota(x.shape, dtype, axis)]
    best, place = ops.reduce(inputs, [extremes(x.dtype)[not largest], places.high], axis, better)
    draft.add(best, full_span(x.dtype))
    draft.add(place, places)


def reduce_window(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND, min_rank=1)
    rank = len(x.shape)
    if draft.chance(0.3):  # A running total, as front ends write it.
        axis = draft.rng.randrange(rank)
        sizes = [max(size, 1) if at == axis else 1 for at, size in enumerate(x.shape)]
        window = Window(rank, None, [draft.one_of((size - 1, 0), (0, size - 1)) for size in sizes])
    else:
        sizes = [draft.one_of(1, 1, 2, 3, max(size, 1)) for size in x.shape]
        window = choose_window(draft, x.shape)
    shape = window.positions(x.shape, sizes)
    draft.require(all(shape) or not all(x.shape) or draft.chance(0.1))
    draft.require_small(shape)
    draft.require(math.prod(shape) * math.prod(sizes) <= 16 * draft.max_elements)
    combiner = choose_combiner(draft, x, math.prod(sizes))
    result = ops.reduce_window(
        draft.fit(x, combiner.operands).value,
        combiner.identity,
        sizes,
        combiner.combine,
        window_strides=window.strides,
        padding=[(low, high) for low, high in window.padding],
        base_dilations=window.base_dilations,
        window_dilations=window.window_dilations,
    )
    draft.add(result, combiner.results)


def choose_window(draft: Draft, shape: Sequence[int]) -> Window:
    """Each of strides, padding and the two dilations is used by some windows and not by others."""

    def factors() -> list[int] | None:
        return [draft.one_of(1, 2, 3) for _ in shape] if draft.chance(0.3) else None

    edges = draft.one_of((0,), (0, 1, 2), (0, 1, 2), (0, 1, -1))
    padding = [(draft.one_of(*edges), draft.one_of(*edges)) for _ in shape]
    # The verifier lets negative padding remove more than there is, but the spec's `pad` has no such result.
    draft.require(all(size + sum(pair) >= 0 for size, pair in zip(shape, padding, strict=True)))
    return Window(len(shape), factors(), padding, factors(), factors())


def select_and_scatter(draft: Draft) -> None:
    """The operand has no ties, between which the choice would be open, and every window holds some of it."""
    like = draft.subject(*REAL, min_rank=1)
    count = like.value.size
    draft.require(0 < count <= exact_span(like.dtype).high)
    sizes = [min(draft.one_of(1, 2, 3), size) for size in like.shape]
    strides = [draft.one_of(1, 2, 3) for _ in sizes]
    padding = [(draft.rng.randrange(size), draft.rng.randrange(size)) for size in sizes]
    combiner = choose_combiner(draft, like, math.prod(sizes))
    shape = Window(len(sizes), strides, padding).positions(like.shape, sizes)
    result = ops.select_and_scatter(
        draft.given(np.array(draft.shuffled(range(count)), like.dtype).reshape(like.shape)),
        draft.partner(shape, like.dtype, combiner.operands).value,
        combiner.identity,
        sizes,
        draft.one_of(Value.__ge__, Value.__le__, Value.__gt__),
        combiner.combine,
        window_strides=strides,
        padding=padding,
    )
    draft.add(result, combiner.results)


def sort(draft: Draft) -> None:
    x = draft.subject(*ORDERED, min_rank=1)
    total_order = x.kind == "float" and draft.chance(0.15)
    keys = [draft.leaf(x.shape, x.dtype, ANY_FLOAT) if total_order else _without_nan(draft, x)]
    if draft.chance(0.2) and not total_order:
        keys.append(_without_nan(draft, draft.partner(x.shape, draft.dtype(*ORDERED))))
    payloads = [draft.partner(x.shape, draft.dtype(*ANY_KIND)) for _ in range(draft.one_of(0, 0, 1, 1, 2))]
    terms = keys + payloads
    order = draft.shuffled(range(len(terms))) if draft.chance(0.25) else list(range(len(terms)))
    descending, swapped = draft.chance(0.4), draft.chance(0.2)
    by_low_bits = x.kind in INTEGER and draft.chance(0.15)

    def before(*scalars: Value) -> Value:
        verdict = None
        for key in reversed(range(len(keys))):
            at = 2 * order.index(key)
            a, b = scalars[at + swapped], scalars[at + 1 - swapped]
            if by_low_bits and not key:
                a, b = a & 3, b & 3
            strictly = ops.compare(a, b, "GT" if descending else "LT", total_order=total_order)
            verdict = strictly if verdict is None else strictly | ((a == b) & verdict)
        assert verdict is not None
        return verdict

    ties_show = bool(payloads) or by_low_bits or any(key.kind == "float" for key in keys)
    axis = draft.rng.randrange(-len(x.shape), len(x.shape))
    results = ops.sort([terms[at].value for at in order], before, axis, is_stable=ties_show or draft.chance(0.5))
    for result, at in zip(results, order, strict=True):
        draft.add(result, terms[at].span)


def _without_nan(draft: Draft, term: Term) -> Term:
    return draft.fit(term, Span(-8, 8, whole=False)) if term.span == ANY_FLOAT else term
