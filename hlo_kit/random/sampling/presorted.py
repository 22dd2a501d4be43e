"""Sampling from probabilities that the caller has already sorted, with uniform numbers that the caller supplies."""

from functools import partial

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.errors import BuildError
from hlo_kit.ir import kind_of
from hlo_kit.ir.limits import is_integer
from hlo_kit.random.cdf import RunningSum, SharedRunningSum, are_shared, elements, scaled
from hlo_kit.random.rows import of_rows
from hlo_kit.random.sampling.settings import as_rows, rows_drawn, settings_of
from hlo_kit.random.sampling.weights import fixed_point, just_below, weight_bits
from hlo_kit.sorting.blocks import beside


def sample_from_sorted(
    sorted_probs: Operand,
    sorted_indices: Operand,
    top_p: Operand | None,
    top_k: Operand | None,
    uniform_samples: Operand,
    sample_indices: Operand | None = None,
) -> Value:
    """The i32 entry of `sorted_indices` that each uniform number picks, or -1, in the shape of `uniform_samples`.

    An entry of the falling `sorted_probs` is kept if it is among the first `top_k` and those before it sum to less
    than `top_p`: unlike in `sample`, top-p is measured on the original mass. The first entry is always kept.
    There is one uniform number a row, or one for each entry of `sample_indices`, which names its row.
    """
    probs, batch = as_rows("sorted_probs", sorted_probs)
    count, length = probs.shape
    settings = settings_of(batch, length, top_k=top_k, top_p=top_p)
    indices, uniform = ops.as_value(sorted_indices), ops.as_value(uniform_samples)
    if indices.shape != (*batch, length) or not is_integer(indices.dtype):
        raise BuildError(f"sorted_indices must be integers of the shape {(*batch, length)}, not {indices.type}")
    rows, exists = rows_drawn(ops.iota(count) if sample_indices is None else sample_indices, count)
    if kind_of(uniform.dtype) != "float" or uniform.size != rows.size:
        raise BuildError(f"uniform_samples must be {rows.size} floats, one a draw, not {uniform.type}")
    if not count or not uniform.size:
        return ops.full(uniform.shape, -1)

    bits = weight_bits(length)
    reachable = probs[:, : settings.top_k] if isinstance(settings.top_k, int) else probs
    limit = settings.top_k if isinstance(settings.top_k, Value) else None

    def weights(limit: Value | None, piece: Value, positions: Value) -> Value:
        each = fixed_point(piece.astype("f32"), bits)
        return each if limit is None else ops.select(positions < beside(limit, piece), each, 0)

    running: RunningSum | SharedRunningSum
    if sample_indices is None:
        running = RunningSum(reachable, partial(weights, limit))
    elif are_shared(rows, probs):
        running = SharedRunningSum(reachable, partial(weights, limit), rows)
    else:
        running = RunningSum(of_rows(reachable, rows), partial(weights, of_rows(limit, rows)))
    total = running.total
    if settings.top_p is not None:
        p = ops.broadcast_to(of_rows(settings.top_p, rows), rows.shape)
        total = ops.select(p < 1, running.reaching(just_below(p, bits) + 1), total)
    fraction = ops.minimum(fixed_point(uniform.reshape(-1).astype("f32"), 63), 2**63 - 1) << 1
    tokens = elements(indices.reshape(count, length), rows, running.locate(scaled(fraction, total)))
    return ops.select(exists & (total > 0), tokens.astype("i32"), -1).reshape(uniform.shape)
