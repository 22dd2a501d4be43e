"""Arithmetic, bit and comparison steps."""

import math

from hlo_kit.builder import ops
from hlo_kit.builder.emit import emit_one
from hlo_kit.differential.hunt.draft import ANY_KIND, INTEGER, ORDERED, REAL, Draft
from hlo_kit.differential.hunt.spans import ANY_FLOAT, TRUTH, ZERO, Span, around_zero, exact_span, full_span
from hlo_kit.ir import as_dtype, bit_width

_BOOL = as_dtype("i1")


def arithmetic(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND)
    limits = exact_span(x.dtype)
    op = draft.one_of(ops.add, ops.subtract, ops.multiply)
    if x.kind == "bool":
        draft.require(op is not ops.subtract)
        draft.add(op(x.value, draft.partner(x.shape, _BOOL).value), TRUTH)
    elif op is ops.multiply:
        terms = 2 if x.kind == "complex" else 1
        x = draft.fit(x, around_zero(limits.high // 4, x.dtype))
        y = draft.partner(x.shape, x.dtype, around_zero(limits.high // max(terms * x.span.reach, 1), x.dtype))
        draft.add(op(*draft.shuffled((x.value, y.value))), around_zero(terms * x.span.reach * y.span.reach, x.dtype))
    else:
        x = draft.fit(x, around_zero(limits.high * 3 // 4, x.dtype))
        low, high = x.span.low, x.span.high
        if op is ops.add:
            y = draft.partner(x.shape, x.dtype, Span(limits.low - low, limits.high - high) & limits)
            draft.add(op(*draft.shuffled((x.value, y.value))), Span(low + y.span.low, high + y.span.high))
        elif draft.chance(0.5):
            y = draft.partner(x.shape, x.dtype, Span(high - limits.high, low - limits.low) & limits)
            draft.add(x.value - y.value, Span(low - y.span.high, high - y.span.low))
        else:
            y = draft.partner(x.shape, x.dtype, Span(limits.low + high, limits.high + low) & limits)
            draft.add(y.value - x.value, Span(y.span.low - high, y.span.high - low))


def division(draft: Draft) -> None:
    x = draft.subject(*REAL)
    limits = exact_span(x.dtype)
    x = draft.fit(x, limits)
    span = around_zero(x.span.reach, x.dtype)
    if x.kind == "float" and draft.chance(0.5):
        draft.add(x.value / draft.one_of(2, -2, 4, -1), Span(span.low, span.high, whole=False))
        return
    divisors = Span(1, limits.high)
    if limits.low and draft.chance(0.4):
        divisors = Span(limits.low, -2 if x.span.low == limits.low else -1)
    y = draft.partner(x.shape, x.dtype, divisors & draft.one_of(limits, Span(-9, 9)))
    op = ops.remainder if x.kind == "float" else draft.one_of(ops.divide, ops.remainder)
    draft.add(op(x.value, y.value), span)


def power(draft: Draft) -> None:
    x = draft.subject(*INTEGER)
    limits = exact_span(x.dtype)
    x = draft.fit(x, around_zero(draft.one_of(1, 2, 3, math.isqrt(limits.high)), x.dtype))
    reach = max(x.span.reach, 1)
    most = limits.high if reach == 1 else max(times for times in range(64) if reach**times <= limits.high)
    y = draft.partner(x.shape, x.dtype, Span(0, most))
    draft.add(ops.power(x.value, y.value), around_zero(reach**y.span.high, x.dtype))


def bitwise(draft: Draft) -> None:
    x = draft.subject(*INTEGER, "bool")
    if draft.chance(0.25):
        draft.add(~x.value, exact_span(x.dtype))
        return
    y = draft.partner(x.shape, x.dtype)
    op = draft.one_of(ops.and_, ops.or_, ops.xor)
    draft.add(op(*draft.shuffled((x.value, y.value))), _bit_span(x.span | y.span) & exact_span(x.dtype))


def _bit_span(span: Span) -> Span:
    """Where `and`, `or` and `xor` of such elements lie."""
    past = 2 ** span.reach.bit_length()
    return Span(-past if span.low < 0 else 0, past - 1)


def shift(draft: Draft) -> None:
    x = draft.subject(*INTEGER)
    amount = draft.partner(x.shape, x.dtype, Span(0, bit_width(x.dtype) - 1))
    op = draft.one_of(ops.shift_left, ops.shift_right_arithmetic, ops.shift_right_logical)
    draft.add(op(x.value, amount.value), exact_span(x.dtype))


def count_bits(draft: Draft) -> None:
    x = draft.subject(*INTEGER)
    draft.add(draft.one_of(ops.popcnt, ops.count_leading_zeros)(x.value), Span(0, bit_width(x.dtype)))


def extremum(draft: Draft) -> None:
    x = draft.subject(*ORDERED)
    if draft.chance(0.6):
        y = draft.partner(x.shape, x.dtype)
        draft.add(draft.one_of(ops.maximum, ops.minimum)(*draft.shuffled((x.value, y.value))), x.span | y.span)
    else:
        low, high = (draft.partner(draft.one_of(x.shape, ()), x.dtype) for _ in range(2))
        draft.add(emit_one("clamp", [low.value, x.value, high.value], x.value.type), x.span | low.span | high.span)


def compare(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND)
    total_order = x.kind == "float" and draft.chance(0.15)
    if total_order:  # Arithmetic may change the sign of a zero or a NaN, so only leaves are compared by their bits.
        x, y = (draft.leaf(x.shape, x.dtype, ANY_FLOAT) for _ in range(2))
    else:
        y = draft.partner(x.shape, x.dtype, draft.one_of(x.span, full_span(x.dtype)))
    direction = draft.one_of("EQ", "NE") if x.kind == "complex" else draft.one_of("EQ", "NE", "LT", "LE", "GT", "GE")
    lhs, rhs = draft.shuffled((x.value, y.value))
    truth = draft.add(ops.compare(lhs, rhs, direction, total_order=total_order), TRUTH)  # type: ignore[arg-type]
    if draft.chance(0.3):
        draft.add(ops.select(truth.value, x.value, y.value), x.span | y.span)


def select(draft: Draft) -> None:
    x = draft.subject(*ANY_KIND)
    y = draft.partner(x.shape, x.dtype)
    pred = draft.partner(draft.one_of(x.shape, x.shape, ()), _BOOL)
    draft.add(emit_one("select", [pred.value, *draft.shuffled((x.value, y.value))], x.value.type), x.span | y.span)


def signs(draft: Draft) -> None:
    x = draft.subject("signed", "float")
    op = draft.one_of(ops.negate, ops.abs, ops.sign)
    if x.kind == "signed" and op is not ops.sign:
        x = draft.fit(x, around_zero(exact_span(x.dtype).high, x.dtype))
    draft.add(op(x.value), (x.span | Span(-x.span.high, -x.span.low) | Span(-1, 1)) & full_span(x.dtype))


def rounding(draft: Draft) -> None:
    x = draft.subject("float")
    op = draft.one_of(ops.floor, ops.ceil, ops.round_nearest_afz, ops.round_nearest_even, ops.is_finite)
    draft.add(op(x.value), x.span if x.span == ANY_FLOAT else Span(x.span.low, x.span.high))


def complex_parts(draft: Draft) -> None:
    x = draft.subject("float", "complex")
    if x.dtype == as_dtype("f32") and draft.chance(0.7):
        x = draft.fit(x, exact_span(x.dtype))
        y = draft.partner(x.shape, x.dtype, exact_span(x.dtype))
        draft.add(ops.complex(x.value, y.value), x.span | y.span)
    else:
        draft.add(draft.one_of(ops.real, ops.imag)(x.value), x.span | ZERO)
