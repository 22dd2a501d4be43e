"""Steps that change the element type."""

import ml_dtypes

from hlo_kit.builder import ops
from hlo_kit.differential.hunt.draft import ANY_KIND, INTEGER, REAL, Draft
from hlo_kit.differential.hunt.spans import ANY_FLOAT, Span, exact_span, finite_span
from hlo_kit.ir import DType, as_dtype, bit_width
from hlo_kit.ir.limits import largest_finite


def convert(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND)
    dtype = draft.dtype(draft.one_of(*ANY_KIND, *REAL, *REAL))
    draft.require(dtype != x.dtype)
    draft.add(*draft.convert(x, dtype))


def through_float(draft: Draft) -> None:
    """An integer of any size, cut to as many leading bits as a float holds, converted there and back."""
    x, dtype = draft.subject(*INTEGER), draft.dtype("float")
    limits = exact_span(x.dtype)
    draft.require(limits.reach <= largest_finite(dtype))
    dropped = max(limits.high.bit_length() - _digits(dtype), 0)
    mask = -(2**dropped) if x.kind == "signed" else limits.high + 1 - 2**dropped
    floats = draft.add((x.value & mask).astype(dtype), ANY_FLOAT)
    draft.add(floats.value.astype(x.dtype), limits)


def bitcast(draft: Draft) -> None:
    """The spec leaves byte order open, so a change of width is always undone."""
    x = draft.subject(*REAL)
    if x.kind == "float":  # Arithmetic may change the sign of a zero, so only a leaf shows its bits.
        x = draft.leaf(x.shape, x.dtype, finite_span(x.dtype))
    width = bit_width(x.dtype)
    narrower = draft.one_of(*(bits for bits in (4, 8, 16, 32, 64) if bits <= width))
    draft.require_small((*x.shape, width // narrower))
    pieces = ops.bitcast_convert(x.value, draft.one_of("i", "ui") + str(narrower))
    dtype = as_dtype(draft.one_of("i", "ui") + str(width))
    draft.add(ops.bitcast_convert(~pieces if narrower < width else pieces, dtype), exact_span(dtype))


def reduce_precision(draft: Draft) -> None:
    x = draft.subject("float")
    # With whole numbers in, neither a denormal nor an overflow comes out, on which the spec is not exact.
    x = draft.fit(x, Span(-100, 100) & exact_span(x.dtype))
    exponent_bits, mantissa_bits = draft.rng.randint(4, 11), draft.rng.randint(1, _digits(x.dtype))
    draft.add(ops.reduce_precision(x.value, exponent_bits, mantissa_bits), Span(-128, 128) & exact_span(x.dtype))


def _digits(dtype: DType) -> int:
    """The bits of a float's mantissa, with the leading one that is not stored."""
    return int(ml_dtypes.finfo(dtype).nmant) + 1
