"""Loops and branches, whose bodies are small programs themselves."""

from hlo_kit.builder import Value, ops
from hlo_kit.differential.hunt.draft import ANY_KIND, INTEGER, Draft, Term
from hlo_kit.differential.hunt.spans import Span, draw, exact_span, full_span
from hlo_kit.ir import as_dtype

_MAX_DEPTH = 2


def loop(draft: Draft) -> None:
    """A counter of any integer type goes up or down from anywhere, without overflow, as compilers try to predict it."""
    draft.require(draft.depth < _MAX_DEPTH)
    x, dtype = draft.subject(*ANY_KIND), draft.dtype(*INTEGER)
    limits = exact_span(dtype)
    trips, stride, up = draft.one_of(0, 1, 1, 2, 3, 4), draft.one_of(1, 1, 1, 2, 3), draft.chance(0.7)
    # With no trip the counter stays put, but the bound may lie a stride beyond it.
    distance = max(trips, 1) * stride
    low = int(draw(draft.rng, (), dtype, Span(limits.low + 1, limits.high - distance - 1)))
    low = draft.one_of(low, 0) if up and trips else low
    high = low + trips * stride
    start, end = (low, high) if up else (high, low)
    direction, bound = draft.one_of(
        ("NE", end), ("LT" if up else "GT", end), ("LE", end - 1) if up else ("GE", end + 1)
    )
    counted, span = Span(low, high), full_span(x.dtype)
    first, last = (draft.leaf((), dtype, Span(number, number)).value for number in (start, bound))

    def body(counter: Value, state: Value) -> tuple[Value, Value]:
        following = _nested(draft, Term(state, span), Term(counter, counted))
        return counter + stride if up else counter - stride, following

    def goes_on(counter: Value, _: Value) -> Value:
        return ops.compare(counter, last, direction)  # type: ignore[arg-type]

    counter, state = ops.while_(goes_on, body, first, x.value)
    if draft.chance(0.3):
        draft.add(counter, counted)
    draft.add(state, span)


def branch(draft: Draft) -> None:
    draft.require(draft.depth < _MAX_DEPTH)
    x = draft.subject(*ANY_KIND)

    def arm() -> Value:
        return _nested(draft, x)

    if draft.chance(0.5):
        result = ops.if_(draft.partner((), as_dtype("i1")).value, arm, arm)
    else:
        result = ops.case(draft.partner((), as_dtype("i32"), Span(-2, 4)).value, [arm] * draft.rng.randint(1, 3))
    draft.add(result, full_span(x.dtype))


def _nested(draft: Draft, state: Term, *others: Term) -> Value:
    """A few steps from `state` to another value of its type."""
    with draft.region(*others, state):
        draft.grow(draft.rng.randint(0, 2))
        last = draft.convert(draft.pool[-1], state.dtype).value
        if last.shape == state.shape:
            return last
        count = min(last.size, state.value.size)
        flat = [last.reshape(last.size)[:count], state.value.reshape(state.value.size)[count:]]
        return ops.concatenate([part for part in flat if part.size] or flat[:1]).reshape(state.shape)
