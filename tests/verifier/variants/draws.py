from hlo_kit import ops
from tests.verifier.variants.kit import draw, lookup, variant


@variant("3xui64")
def state_used_twice(bad, via, state):
    fresh, first = draw(state)
    return first, *draw(via(state if bad else fresh), (8, 2), "ui64")


@variant("2xui64")
def state_not_carried(bad, via, state):
    def step(_, current, total):
        fresh, bits = draw(via(current))
        return current if bad else fresh, total ^ bits

    return ops.for_(0, 5, step, state, ops.full((64,), 0, "ui32"))


@variant("2xui64")
def middle_state_returned(bad, via, state):
    middle, first = draw(state)
    last, second = ops.call(draw, middle)
    return via(middle if bad else last), first, second


@variant("2xui64")
def state_from_before_the_loop_returned(bad, via, state):
    last, bits = ops.for_(0, 5, lambda _, current, __: draw(current), state, ops.full((64,), 0, "ui32"))
    return via(state if bad else last), bits


@variant("2xui64", "i1")
def state_dropped_by_a_branch(bad, via, state, chosen):
    def noisy(current):
        fresh, bits = draw(current)
        return current if bad else fresh, bits

    return ops.if_(chosen, noisy, lambda current: (current, ops.full((64,), 0, "ui32")), via(state))


@variant("4xui64")
def same_slice_of_the_states_twice(bad, via, states):
    return *draw(states[:2]), *draw(via(states)[:2] if bad else states[2:])


@variant("2xui64")
def remainder_of_widened_bytes(bad, via, state):
    state, bits = draw(state, dtype="ui8" if bad else "ui32")
    return state, ops.remainder(via(bits).astype("i64"), 100)


@variant("2xui64")
def remainder_of_a_huge_span(bad, via, state):
    state, bits = draw(state, dtype="ui32" if bad else "ui64")
    return state, via(bits) % 3_000_000_000


@variant("2xui64")
def remainder_of_the_top_bits(bad, via, state):
    state, bits = draw(state)
    return state, (via(bits) >> 28) % (10 if bad else 8)


@variant("2xui64")
def remainder_of_mixed_bits(bad, via, state):
    state, bits = draw(state, (2, 64), "ui16" if bad else "ui64")
    return state, via(bits[0] ^ bits[1]) % 40000


@variant("2xui64")
def remainder_written_out(bad, via, state):
    state, bits = draw(state, dtype="ui8" if bad else "ui64")
    return state, bits - ops.divide(via(bits), 170) * 170


@variant("2xui64")
def bytes_scaled_by_a_shift(bad, via, state):
    state, bits = draw(state, dtype="ui8" if bad else "ui32")
    return state, (via(bits).astype("ui64") * 170) >> (8 if bad else 32)


@variant("2xui64")
def remainder_by_several_spans(bad, via, state):
    state, bits = draw(state, (3,), "ui8" if bad else "ui64")
    return state, bits % via(ops.constant([4, 170, 2], bits.dtype))


@variant("2xui64", "ui8")
def remainder_by_an_argument(bad, via, state, span):
    state, bits = draw(state, dtype="ui8" if bad else "ui64")
    return state, ops.remainder(via(bits), span.astype(bits.dtype))


@variant("2xui64")
def remainder_of_signed_bits(bad, via, state):
    state, bits = draw(state)
    return state, ops.remainder(via(ops.bitcast_convert(bits, "i32") if bad else bits), 6) + 1


@variant("2xui64")
def uniform_that_reaches_one(bad, via, state):
    state, bits = draw(state)
    return state, via(bits if bad else bits >> 8).astype("f32") * 2.0 ** (-32 if bad else -24)


@variant("2xui64", "10xf32")
def index_rounded_to_nearest(bad, via, state, x):
    state, bits = draw(state)
    scaled = via((bits >> 8).astype("f32") * 2.0**-24) * 10
    return state, lookup(x, (ops.round_nearest_even if bad else ops.floor)(scaled).astype("i32"))


@variant("2xui64")
def slight_bias(bad, via, state):
    state, bits = draw(state, dtype="ui16" if bad else "ui32")
    return state, via(bits) % 10


@variant("2xui64")
def remainder_of_a_magnitude(bad, via, state):
    state, bits = draw(state, dtype="ui8" if bad else "ui32")
    return state, abs(via(ops.bitcast_convert(bits, "i8" if bad else "i32")).astype("i64")) % 100


@variant("2xui64", "50xf32")
def swaps_in_a_loop(bad, via, state, x):
    def step(i, current, total):
        current, bits = draw(current, (), "ui8" if bad else "ui64")
        return current, total + lookup(x, ops.remainder(via(bits), (50 - i).astype(bits.dtype)).astype("i32"))

    return ops.for_(0, 49, step, state, x[0])
