"""`categorical`, `sample` and `filter_logits`."""

from typing import Literal, overload

import numpy as np

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import Shape, axis_of, shape_of
from hlo_kit.ir.limits import largest_finite
from hlo_kit.random.sampling.distribution import Distribution
from hlo_kit.random.sampling.draws import draw, draw_repeatedly
from hlo_kit.random.sampling.settings import as_rows, check_flag, settings_of
from hlo_kit.random.sampling.streams import Streams
from hlo_kit.random.sampling.wanted import Wanted
from hlo_kit.random.sampling.weights import rank, rank_of_infinity, usable_temperature
from hlo_kit.sorting.blocks import beside


def categorical(key: Operand, logits: Operand, axis: int = -1, shape: Shape | None = None) -> Value:
    """One i32 index along `axis` for each row, drawn from the softmax of its logits: `sample` with no filter.

    A `shape` that the rows broadcast to asks for that many independent draws.
    """
    value = ops.as_value(logits)
    value = ops.moveaxis(value, axis_of(axis, value.ndim), -1) if value.ndim else value
    batch = value.shape[:-1]
    if shape is None or shape_of(shape) == batch:
        return sample(key, value)
    rows, sizes = as_rows("logits", value)[0], shape_of(shape)
    wanted, settings = Wanted.by_broadcasting(batch, sizes), settings_of(batch, rows.shape[1])
    return draw_repeatedly(rows, wanted, Streams.of(key, batch, None), settings, False).tokens.reshape(sizes)


@overload
def sample(
    key: Operand,
    logits: Operand,
    *,
    temperature: Operand = ...,
    top_k: Operand | None = ...,
    top_p: Operand | None = ...,
    min_p: Operand | None = ...,
    sample_indices: Operand | None = ...,
    min_p_first: bool = ...,
    return_logprobs: Literal[False] = ...,
) -> Value: ...
@overload
def sample(
    key: Operand,
    logits: Operand,
    *,
    temperature: Operand = ...,
    top_k: Operand | None = ...,
    top_p: Operand | None = ...,
    min_p: Operand | None = ...,
    sample_indices: Operand | None = ...,
    min_p_first: bool = ...,
    return_logprobs: Literal[True],
) -> tuple[Value, Value]: ...
def sample(
    key: Operand,
    logits: Operand,
    *,
    temperature: Operand = 1.0,
    top_k: Operand | None = None,
    top_p: Operand | None = None,
    min_p: Operand | None = None,
    sample_indices: Operand | None = None,
    min_p_first: bool = False,
    return_logprobs: bool = False,
) -> Value | tuple[Value, Value]:
    """One i32 token for each row of `[*batch, vocabulary]` logits, or -1 where no token is possible.

    The steps are temperature, top-k, top-p of what is left, and min-p, which `min_p_first` moves before top-k. Each
    parameter is a number or one value a row, and `key` is one key or one a row.

    `sample_indices` asks for one token for each of its entries instead, from the row that the entry names.
    `return_logprobs` adds the f32 logarithm of each token's probability after all the steps.
    """
    rows, batch = as_rows("logits", logits)
    settings = settings_of(batch, rows.shape[1], temperature, top_k, top_p, min_p, min_p_first)
    check_flag("return_logprobs", return_logprobs)
    streams = Streams.of(key, batch, settings.greedy)
    if sample_indices is None:
        shape, drawn = batch, draw(rows, streams, settings, return_logprobs)
    else:
        indices = ops.as_value(sample_indices)
        wanted = Wanted.by_indices(indices, len(rows))
        shape, drawn = indices.shape, draw_repeatedly(rows, wanted, streams, settings, return_logprobs)
    tokens = drawn.tokens.reshape(shape)
    return tokens if drawn.logprobs is None else (tokens, drawn.logprobs.reshape(shape))


def filter_logits(
    logits: Operand,
    *,
    temperature: Operand = 1.0,
    top_k: Operand | None = None,
    top_p: Operand | None = None,
    min_p: Operand | None = None,
    min_p_first: bool = False,
) -> Value:
    """The logits over the temperature, in their dtype, with -inf for every token that `sample` would not keep."""
    rows, batch = as_rows("logits", logits)
    vocabulary = rows.shape[1]
    settings = settings_of(batch, vocabulary, temperature, top_k, top_p, min_p, min_p_first)
    if not rows.size:
        return rows.reshape(*batch, vocabulary)
    if settings.greedy is not None:
        others = vocabulary if settings.top_k is None else settings.top_k
        settings = settings._replace(top_k=ops.select(settings.greedy, 1, others))
    kept = Distribution.of(rows, vocabulary, settings).before_top_p(settings).from_top_p_on(settings)
    rows, _ = ops.optimization_barrier(rows, kept.best)  # Or XLA stores the ranks that it found the best one by.
    is_possible = rank(rows).value >= beside(ops.select(kept.best == rank_of_infinity(rows.dtype), kept.best, 1), rows)
    values = rows if settings.temperature is None else _tempered(rows, settings.temperature, settings.greedy)
    filtered = kept.where_kept(rows, kept.positions, ops.select(is_possible, values, -np.inf), -np.inf)
    return filtered.reshape(*batch, vocabulary)


def _tempered(rows: Value, temperature: Value, greedy: Value | None) -> Value:
    """A finite logit stays finite, since an infinity would say that it is filtered, or has all the mass."""
    divisor = usable_temperature(temperature if greedy is None else ops.select(greedy, 1.0, temperature))
    wide, limit = rows.astype("f32"), largest_finite(rows.dtype)
    quotient = ops.clamp(-limit, wide / beside(divisor, rows), limit)
    return ops.select(ops.is_finite(wide), quotient, wide).astype(rows.dtype)
