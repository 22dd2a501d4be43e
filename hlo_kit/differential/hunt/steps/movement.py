"""Steps that move elements by static amounts."""

from hlo_kit.builder import ops
from hlo_kit.differential.hunt.draft import ANY_KIND, Draft


def reshape(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND)
    sizes = list(x.shape)
    for _ in range(draft.rng.randint(1, 3)):
        at = draft.rng.randint(0, len(sizes))
        if at + 1 < len(sizes) and draft.chance(0.6):
            sizes[at : at + 2] = [sizes[at] * sizes[at + 1]]
        elif at < len(sizes):
            factor = draft.one_of(*(factor for factor in range(1, 17) if sizes[at] % factor == 0))
            sizes[at : at + 1] = draft.shuffled((factor, sizes[at] // factor))
        else:
            sizes = [size for size in draft.shuffled(sizes) if size != 1] if sizes else [1]
    draft.require(tuple(sizes) != x.shape)
    draft.require_small(sizes)
    draft.add(ops.reshape(x.value, sizes), x.span)


def transpose(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND, min_rank=2)
    order = draft.shuffled(range(len(x.shape)))
    draft.require(order != sorted(order))
    draft.add(ops.transpose(x.value, order), x.span)


def broadcast(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND)
    rank = len(x.shape) + draft.rng.randint(0, 2)
    places = draft.rng.sample(range(rank), len(x.shape))
    if draft.chance(0.7):
        places.sort()
    shape = list(draft.shape(rank, 64))
    for size, place in zip(x.shape, places, strict=True):
        if size != 1 or draft.chance(0.5):
            shape[place] = size
    draft.require_small(shape)
    draft.add(ops.broadcast_in_dim(x.value, shape, places), x.span)


def reverse(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND, min_rank=1)
    draft.add(ops.reverse(x.value, draft.some_of(range(len(x.shape)), 1)), x.span)


def slice_(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND, min_rank=1)
    starts = [draft.one_of(0, draft.rng.randrange(max(size, 1))) for size in x.shape]
    limits = [
        draft.one_of(size, draft.rng.randint(min(start + 1, size), size))
        for start, size in zip(starts, x.shape, strict=True)
    ]
    draft.add(ops.slice(x.value, starts, limits, [draft.one_of(1, 1, 1, 2, 3) for _ in x.shape]), x.span)


def concatenate(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND, min_rank=1)
    axis = draft.rng.randrange(len(x.shape))

    def with_length(length: int) -> tuple[int, ...]:
        return (*x.shape[:axis], length, *x.shape[axis + 1 :])

    lengths = [draft.one_of(x.shape[axis], draft.size(16)) for _ in range(draft.rng.randint(1, 3))]
    draft.require_small(with_length(x.shape[axis] + sum(lengths)))
    parts, span = [x.value], x.span
    for length in lengths:
        part = draft.partner(with_length(length), x.dtype)
        parts.append(part.value)
        span |= part.span
    draft.add(ops.concatenate(draft.shuffled(parts), axis), span)


def pad(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND, min_rank=1)
    edges = draft.one_of((0, 0, 1, 2, 3), (0, 0, 1, 2, -1, -2, -3))
    gaps = draft.one_of((0,), (0, 1, 2))
    low, high, interior = ([draft.one_of(*amounts) for _ in x.shape] for amounts in (edges, edges, gaps))
    shape = [
        before + size + max(size - 1, 0) * gap + after
        for size, before, after, gap in zip(x.shape, low, high, interior, strict=True)
    ]
    draft.require(min(shape) >= min(*x.shape, 1))
    draft.require_small(shape)
    filler = draft.partner((), x.dtype)
    draft.add(ops.pad(x.value, filler.value, low, high, interior), x.span | filler.span)


def barrier(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND)
    draft.add(ops.optimization_barrier(x.value)[0], x.span)
