"""Steps that read or write at computed indices, in range or not: the spec says what happens either way."""

import math
from dataclasses import dataclass

import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.differential.hunt.draft import ANY_KIND, INTEGER, Draft, Shape, Term
from hlo_kit.differential.hunt.spans import Span, exact_span
from hlo_kit.differential.hunt.steps.combiners import choose_combiner, side_by_side
from hlo_kit.ir import DType, as_dtype


def dynamic_slice(draft: Draft) -> None:
    x = _indexed(draft)
    sizes = [_part_of(draft, size) for size in x.shape]
    draft.add(ops.dynamic_slice(x.value, _starts(draft, x.shape, sizes), sizes), x.span)


def dynamic_update_slice(draft: Draft) -> None:
    x = _indexed(draft)
    sizes = [_part_of(draft, size) for size in x.shape]
    update = draft.partner(sizes, x.dtype)
    draft.add(ops.dynamic_update_slice(x.value, update.value, _starts(draft, x.shape, sizes)), x.span | update.span)


def gather(draft: Draft) -> None:
    x = _indexed(draft)
    access = _Access.choose(draft, x.shape)
    ordered = draft.chance(0.15)
    indices = access.distinct_indices(draft, ordered=True) if ordered else access.indices(draft)
    result = ops.gather(
        x.value,
        indices,
        slice_sizes=access.window,
        start_index_map=access.indexed,
        offset_dims=access.window_places,
        collapsed_slice_dims=access.collapsed,
        operand_batching_dims=access.batching,
        start_indices_batching_dims=access.index_batching,
        index_vector_dim=access.vector_place,
        indices_are_sorted=ordered,
    )
    draft.add(result, x.span)


def scatter(draft: Draft) -> None:
    targets = [_indexed(draft)]
    access = _Access.choose(draft, targets[0].shape)
    if draft.chance(0.15):
        targets.append(draft.partner(targets[0].shape, draft.dtype(*ANY_KIND)))
    distinct = draft.chance(0.35)
    ordered = distinct and draft.chance(0.4)
    indices = access.distinct_indices(draft, ordered=ordered) if distinct else access.indices(draft)
    combiners = [choose_combiner(draft, target, math.prod(access.batch) + 1) for target in targets]
    overwrites = distinct and draft.chance(0.7)
    inputs, updates, spans = [], [], []
    for target, combiner in zip(targets, combiners, strict=True):
        update = draft.partner(access.slices_shape, target.dtype, None if overwrites else combiner.operands)
        inputs.append((target if overwrites else draft.fit(target, combiner.operands)).value)
        updates.append(update.value)
        spans.append(target.span | update.span if overwrites else combiner.results)
    results = ops.scatter(
        inputs,
        indices,
        updates,
        None if overwrites else side_by_side(combiners),
        scatter_dims_to_operand_dims=access.indexed,
        update_window_dims=access.window_places,
        inserted_window_dims=access.collapsed,
        input_batching_dims=access.batching,
        scatter_indices_batching_dims=access.index_batching,
        index_vector_dim=access.vector_place,
        indices_are_sorted=ordered,
        unique_indices=distinct and draft.chance(0.6),
    )
    for result, span in zip(results, spans, strict=True):
        draft.add(result, span)


@dataclass
class _Access:
    """Windows of an operand, at starts that a tensor of indices lists: what gather and scatter have in common."""

    operand: Shape
    window: list[int]
    indexed: list[int]
    collapsed: list[int]
    batching: list[int]
    batch: list[int]
    """The shape of the indices, less the dimension that holds each start."""
    batch_places: list[int]
    """Where in `batch` each of the operand's batching dimensions is."""
    vector_place: int
    has_vector: bool
    window_places: list[int]

    @classmethod
    def choose(cls, draft: Draft, operand: Shape) -> "_Access":
        """Half are plain, as NumPy-like indexing emits them, since back ends match those to code of their own."""
        axes, plain = range(len(operand)), draft.chance(0.5)
        filled = [axis for axis in axes if operand[axis]]
        indexed = draft.some_of(filled, 1)[: draft.one_of(1, 1, 2, 3) if plain or draft.chance(0.9) else 0]
        if plain:
            indexed = draft.one_of(sorted(indexed), filled[: len(indexed)])
            window = [1 if axis in indexed else operand[axis] for axis in axes]
        else:
            window = [_part_of(draft, size) for size in operand]
        others = [axis for axis in filled if axis not in indexed]
        batching = sorted(draft.some_of(others)) if draft.chance(0.25) else []
        window = [1 if axis in batching else window[axis] for axis in axes]
        units = [axis for axis in axes if window[axis] == 1 and axis not in batching]
        collapsed = indexed if plain else sorted(draft.some_of(units))
        free = draft.shape(draft.one_of(0, 1, 1, 1, 2), 64)
        sizes = [*(operand[axis] for axis in batching), *free]
        order = list(range(len(sizes))) if plain else draft.shuffled(range(len(sizes)))
        kept = len(operand) - len(collapsed) - len(batching)
        rank = kept + len(sizes)
        has_vector = len(indexed) != 1 or draft.chance(0.75)
        access = cls(
            operand,
            window,
            indexed,
            collapsed,
            batching,
            batch=[sizes[at] for at in order],
            batch_places=[order.index(at) for at in range(len(batching))],
            vector_place=draft.rng.randint(0, len(sizes)) if has_vector and not plain else len(sizes),
            has_vector=has_vector,
            window_places=list(range(len(sizes), rank)) if plain else sorted(draft.rng.sample(range(rank), kept)),
        )
        draft.require_small(access.slices_shape)
        return access

    @property
    def index_batching(self) -> list[int]:
        return [place + (place >= self.vector_place) for place in self.batch_places]

    @property
    def slices_shape(self) -> list[int]:
        """The shape of a gather's result, and of a scatter's updates."""
        kept = [size for axis, size in enumerate(self.window) if axis not in self.collapsed + self.batching]
        shape = list(self.batch)
        for place, size in zip(self.window_places, kept, strict=True):
            shape.insert(place, size)
        return shape

    def indices(self, draft: Draft) -> Value:
        shape = list(self.batch)
        if self.has_vector:
            shape.insert(self.vector_place, len(self.indexed))
        dtype = _index_dtype(draft)
        last = min((self.operand[axis] - self.window[axis] for axis in self.indexed), default=0)
        return draft.partner(shape, dtype, _index_span(draft, last, dtype)).value

    def distinct_indices(self, draft: Draft, *, ordered: bool) -> Value:
        """Starts in range, whose windows do not overlap."""
        dtype = _index_dtype(draft)
        strides = [max(self.window[axis], 1) for axis in self.indexed]
        grid = [
            min(self.operand[axis] // stride, exact_span(dtype).high // stride + 1)
            for axis, stride in zip(self.indexed, strides, strict=True)
        ]
        draft.require(grid and math.prod(self.batch) <= math.prod(grid))
        # What "sorted" means is plain only for one list of starts whose axes are in order.
        draft.require(not ordered or (len(self.batch) < 2 and self.indexed == sorted(self.indexed)))
        cells = draft.rng.sample(range(math.prod(grid)), math.prod(self.batch))
        starts = np.stack(np.unravel_index(np.array(sorted(cells) if ordered else cells, int), grid), -1) * strides
        starts = np.moveaxis(starts.reshape(*self.batch, len(grid)), -1, self.vector_place).astype(dtype)
        return draft.given(starts if self.has_vector else starts[..., 0])


def _indexed(draft: Draft) -> Term:
    """What is indexed in practice is often a long table of short rows."""
    if draft.chance(0.7):
        return draft.subject(*ANY_KIND, min_rank=1)
    rows = draft.long_size(draft.max_elements // 8, draft.max_elements // 2)
    row = draft.shape(draft.one_of(0, 0, 1), draft.max_elements // rows)
    return draft.leaf((rows, *row), draft.dtype(*ANY_KIND))


def _part_of(draft: Draft, size: int) -> int:
    return draft.one_of(size, min(size, 1), draft.rng.randint(min(size, 1), size))


def _starts(draft: Draft, shape: Shape, window: list[int]) -> list[Value]:
    dtype = _index_dtype(draft)
    spans = [_index_span(draft, size - part, dtype) for size, part in zip(shape, window, strict=True)]
    return [draft.partner((), dtype, span).value for span in spans]


def _index_dtype(draft: Draft) -> DType:
    """The usual type, one of the program's own, or a byte, in which arithmetic on indices soon goes wrong."""
    return draft.one_of(as_dtype("i32"), draft.dtype(*INTEGER), as_dtype(draft.one_of("i8", "ui8")))


def _index_span(draft: Draft, last: int, dtype: DType) -> Span:
    """In range, a little outside it, or anywhere."""
    limits = exact_span(dtype)
    return draft.one_of(Span(0, last), Span(0, last), Span(-2, last + 3), limits) & limits
