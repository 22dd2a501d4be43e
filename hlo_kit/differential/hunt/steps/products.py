"""Dots and convolutions, of numbers small enough that every sum is exact, even at a GPU's default precision."""

import math

from hlo_kit.builder import ops
from hlo_kit.builder.emit import emit_one
from hlo_kit.differential.hunt.draft import ANY_KIND, REAL, Draft, Term
from hlo_kit.differential.hunt.spans import TRUTH, Span, around_zero, exact_span
from hlo_kit.differential.hunt.steps.reductions import choose_window
from hlo_kit.ir import DType, TensorType, bit_width, mlir, stablehlo

_EXACT_IN_BF16 = 256


def dot(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND, min_rank=1)
    axes = draft.shuffled(range(len(x.shape)))
    batched = draft.rng.randrange(len(axes)) if draft.chance(0.4) else 0
    paired = min(batched + draft.one_of(0, 1, 1, 1, 1, 2), len(axes))
    free = draft.shape(draft.one_of(0, 1, 1, 2), 64)
    sizes = [*(x.shape[axis] for axis in axes[:paired]), *free]
    order = draft.shuffled(range(len(sizes)))
    places = [order.index(at) for at in range(paired)]
    draft.require_small([*sizes[:batched], *(x.shape[axis] for axis in axes[paired:]), *free])
    dtype, factors = _result_and_factors(draft, x, math.prod(sizes[batched:paired]))
    pair = [draft.fit(x, factors).value, draft.partner([sizes[at] for at in order], x.dtype, factors).value]
    contracting, batching = (axes[batched:paired], places[batched:]), (axes[:batched], places[:batched])
    if draft.chance(0.5):
        pair, contracting, batching = pair[::-1], contracting[::-1], batching[::-1]
    draft.add(ops.dot_general(pair[0], pair[1], contracting, batching, dtype=dtype), exact_span(dtype))


def convolution(draft: Draft) -> None:
    x = draft.subject(*REAL, min_rank=3)
    rank = len(x.shape)
    image, kernel, output = (draft.one_of(list(range(rank)), draft.shuffled(range(rank))) for _ in range(3))
    batch, features, *space = (x.shape[axis] for axis in image)
    draft.require(features and batch)
    feature_groups = draft.one_of(1, *(count for count in (2, 3, features) if features % count == 0))
    batch_groups = batch if feature_groups == 1 and draft.chance(0.2) else 1
    filters = feature_groups * batch_groups * draft.rng.randint(1, 3)
    taps = [draft.rng.randint(1, 3) for _ in space]
    window = choose_window(draft, space)
    kernel_sizes = [features // feature_groups, filters, *taps]
    output_sizes = [batch // batch_groups, filters, *window.positions(space, taps)]
    draft.require(all(output_sizes) or not all(space))
    draft.require_small(output_sizes)
    dtype, factors = _result_and_factors(draft, x, kernel_sizes[0] * math.prod(taps))
    weights = draft.partner([kernel_sizes[kernel.index(axis)] for axis in range(rank)], x.dtype, factors)
    result = emit_one(
        "convolution",
        [draft.fit(x, factors).value, weights.value],
        TensorType(tuple(output_sizes[output.index(axis)] for axis in range(rank)), dtype),
        dimension_numbers=stablehlo.ConvDimensionNumbers.get(
            image[0], image[1], image[2:], kernel[0], kernel[1], kernel[2:], output[0], output[1], output[2:]
        ),
        window_strides=window.strides,
        padding=window.padding_attribute(),
        lhs_dilation=window.base_dilations,
        rhs_dilation=window.window_dilations,
        window_reversal=mlir.DenseBoolArrayAttr.get([draft.chance(0.15) for _ in space]),
        feature_group_count=feature_groups,
        batch_group_count=batch_groups,
    )
    draft.add(result, exact_span(dtype))


def _result_and_factors(draft: Draft, x: Term, terms: int) -> tuple[DType, Span]:
    """The result's type, and where factors must lie for a sum of so many products to fit the operands' type too."""
    if x.kind == "bool":
        return x.dtype, TRUTH
    wider = draft.dtype(x.kind)
    widens = bit_width(wider) > bit_width(x.dtype) and exact_span(wider).holds(exact_span(x.dtype))
    reach = math.isqrt(exact_span(x.dtype).high // max(terms * (2 if x.kind == "complex" else 1), 1))
    draft.require(reach)
    return wider if widens else x.dtype, around_zero(min(reach, _EXACT_IN_BF16), x.dtype)
