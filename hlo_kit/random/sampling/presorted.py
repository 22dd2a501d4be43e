"""Sampling from probabilities that the caller has already sorted, with uniform numbers that the caller supplies."""

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import INTEGERS
from hlo_kit.errors import BuildError
from hlo_kit.ir import kind_of
from hlo_kit.random.sampling.cdf import elements, prefix_sums, scaled, search
from hlo_kit.random.sampling.settings import as_rows, of_rows, rows_drawn, settings_of
from hlo_kit.random.sampling.weights import fixed_point, just_below, weight_bits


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
    if indices.shape != (*batch, length) or kind_of(indices.dtype) not in INTEGERS:
        raise BuildError(f"sorted_indices must be integers of the shape {(*batch, length)}, not {indices.type}")
    rows, exists = rows_drawn(ops.iota(count) if sample_indices is None else sample_indices, count)
    if kind_of(uniform.dtype) != "float" or uniform.size != rows.size:
        raise BuildError(f"uniform_samples must be {rows.size} floats, one a draw, not {uniform.type}")
    if not count or not uniform.size:
        return ops.full(uniform.shape, -1)

    bits = weight_bits(length)
    reachable = probs[:, : settings.top_k] if isinstance(settings.top_k, int) else probs
    prefix = prefix_sums(fixed_point(reachable.astype("f32"), bits))
    every_row, last = ops.iota(count), ops.full(count, prefix.shape[1] - 1)
    if isinstance(settings.top_k, Value):
        last = ops.minimum(last, settings.top_k - 1)
    if settings.top_p is not None:
        crossing = search(prefix, ops.full(count, 0, "ui64") + just_below(settings.top_p, bits), every_row)
        last = ops.select(settings.top_p < 1, ops.minimum(last, crossing), last)
    total = of_rows(elements(prefix, every_row, last), rows)
    fraction = ops.minimum(fixed_point(uniform.reshape(-1).astype("f32"), 63), 2**63 - 1) << 1
    tokens = elements(indices.reshape(count, length), rows, search(prefix, scaled(fraction, total), rows))
    return ops.select(exists & (total > 0), tokens.astype("i32"), -1).reshape(uniform.shape)
