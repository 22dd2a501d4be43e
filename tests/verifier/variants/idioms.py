"""Faults inside the longer sequences that front ends emit for one call of their own."""

from hlo_kit import ops
from tests.verifier.variants.kit import INF, argsort, draw, fold, i32, lookup, put, variant

ROTATIONS = (13, 15, 26, 6)


def threefry_round(left, right, amount):
    left = left + right
    return left, ((right << amount) | (right >> (32 - amount))) ^ left


def unrolled_threefry(key):
    left, right = key[0] + ops.iota((64,), "ui32"), ops.broadcast_to(key[1], (64,))
    for amount in ROTATIONS:
        left, right = threefry_round(left, right, amount)
    return left + key[1], right + key[0] + 1


def rolled_threefry(key):
    """As Nx emits it: a loop over the key schedule, around a loop over a table of rotations."""

    def one_round(step, left, right):
        return threefry_round(left, right, lookup(ops.constant(ROTATIONS, "ui8"), step).astype("ui32"))

    def four_rounds(step, left, right):
        left, right = ops.for_(0, 4, one_round, left, right)
        return key[0] + left, key[1] + step.astype("ui32") + right

    return ops.for_(0, 5, four_rounds, key[0] + ops.iota((64,), "ui32"), ops.broadcast_to(key[1], (64,)))


def running_sum(x, axis=0, *, reverse=False):
    window = [size if dimension == axis else 1 for dimension, size in enumerate(x.shape)]
    padding = [(0, size - 1) if reverse else (size - 1, 0) for size in window]
    return ops.reduce_window(x, 0, window, ops.add, padding=padding)


@variant("2xui32")
def remainder_of_a_byte_from_threefry(bad, via, key):
    left, right = unrolled_threefry(key)
    return via(left ^ right).astype("ui8" if bad else "ui32") % 100


@variant("2xui32")
def huge_span_from_rolled_threefry(bad, via, key):
    return via(ops.concatenate(rolled_threefry(key))) % (3_000_000_000 if bad else 2**31)


@variant("2xui32")
def uniform_from_threefry_that_reaches_one(bad, via, key):
    bits = via(ops.call(unrolled_threefry, key)[0])
    return (bits if bad else bits >> 8).astype("f32") * 2.0 ** (-32 if bad else -24)


@variant("2xui32")
def signed_remainder_of_threefry(bad, via, key):
    bits = via(rolled_threefry(key)[1])
    return ops.remainder(ops.bitcast_convert(bits, "i32") if bad else bits, 6)


@variant("2xui64")
def remainder_without_rejection(bad, via, state):
    def attempt(current, *_):
        current, bits = draw(current, (), "ui8")
        return current, via(bits) % 100, ops.constant(False) if bad else bits >= 200

    return ops.while_(lambda *carried: carried[2], attempt, state, ops.constant(0, "ui8"), ops.constant(True))[:2]


@variant("2xui64")
def half_of_a_double_width_draw(bad, via, state):
    state, bits = draw(state, (2, 64), "ui16")
    high, low = via(bits[0]) % 200, bits[1] % 200
    return state, low if bad else (high * (2**16 % 200) + low) % 200


@variant("2xui64")
def floor_modulo_of_signed_bytes(bad, via, state):
    state, bits = draw(state, dtype="i8" if bad else "i32")
    return state, via(bits) % 100


@variant("2xui64")
def remainder_of_bits_plus_an_offset(bad, via, state):
    state, bits = draw(state, dtype="ui8" if bad else "ui32")
    return state, (via(bits) + 7) % 100


@variant("8xf32", "5xi32")
def floor_modulo_by_too_much(bad, via, x, indices):
    return lookup(x, via(indices % (9 if bad else 8)))


@variant("8xf32", "5xi64")
def wrapped_only_once(bad, via, x, indices):
    index = via(ops.clamp(0, indices, 16 if bad else 15))
    return lookup(x, ops.select(index >= 8, index - 8, index))


@variant("8xf32", "5xi32")
def range_check_off_by_one(bad, via, x, indices):
    return lookup(x, via(ops.select((indices >= 0) & (indices <= 8 if bad else indices < 8), indices, 0)))


@variant("8xf32", "5xi32")
def clamped_by_two_selects(bad, via, x, indices):
    capped = via(ops.select(indices > 7, 8 if bad else 7, indices))
    return lookup(x, ops.select(capped < 0, 0, capped))


@variant("8xf32", "5xi32")
def negative_index_wrapped_after_a_clamp(bad, via, x, indices):
    index = via(ops.clamp(-9 if bad else -8, indices, 7))
    return lookup(x, ops.select(index < 0, index + 8, index))


@variant("5xi32", "5xi32")
def division_by_a_floor_modulo(bad, via, x, y):
    return ops.divide(x, via(y % 8 + int(not bad)))


@variant("5xui8", "5xi32")
def shift_by_a_floor_modulo(bad, via, x, amounts):
    return x << via(amounts % (9 if bad else 8)).astype("ui8")


@variant("8xf32", "4xf32")
def unique_promised_of_sorted_constants(bad, via, x, updates):
    return put(x, via(ops.sort(i32([5, 2, 7, 2 if bad else 3]), lambda a, b: a < b)), updates, unique_indices=True)


@variant("8xf32")
def sorted_promised_of_a_descending_sort(bad, via, x):
    indices = ops.sort(i32([5, 2, 7, 3]), lambda a, b: b < a if bad else a < b)
    return lookup(x, via(indices), indices_are_sorted=True)


@variant("8xf32")
def sorted_promised_of_an_argsort(bad, via, x):
    keys = ops.constant([[1, 4, 4, 9], [3, 5, 2 if bad else 6, 8]], "ui8")[1]
    return lookup(x, via(argsort(keys, lambda a, b, *_: a < b)), indices_are_sorted=True)


@variant("9xf32")
def offsets_that_include_the_last_size(bad, via, x):
    sizes = i32([2, 3, 4])
    return lookup(x, via(running_sum(sizes) - (0 if bad else sizes)))


@variant("9xf32", "2x2xf32")
def offsets_of_an_empty_segment(bad, via, x, updates):
    offsets = running_sum(i32([[1, 2], [0 if bad else 2, 5]]), 1, reverse=True)
    return put(x, via(offsets), updates, ops.add, unique_indices=True)


@variant("5000xf32")
def positions_counted_from_one(bad, via, x):
    return lookup(x, via(running_sum(ops.full((5000,), 1, "i32")) - int(not bad)))


@variant("8xf32", "6xi32")
def indices_padded_with_the_size(bad, via, x, indices):
    return lookup(x, via(ops.pad(ops.clamp(0, indices, 7), 8 if bad else 7, [0], [2])))


@variant("8xf32")
def padding_that_is_never_used(bad, via, x):
    return lookup(x, via(ops.pad(ops.full((70000,), 0, "i32"), -1, [0], [int(bad)])))


@variant("8xf32", "i1")
def index_chosen_by_a_branch(bad, via, x, chosen):
    return lookup(x, via(ops.if_(chosen, lambda: i32(8 if bad else 7), lambda: i32(0))))


@variant("4xi32", "i32")
def division_by_zero_in_one_branch(bad, via, x, which):
    return ops.case(which, [lambda: x, lambda: ops.divide(x, via(i32(0 if bad else 2)))])


@variant("50xi32")
def comparator_that_branches(bad, via, x):
    def less(a, b):
        return ops.case((a < 0).astype("i32"), [lambda: a <= b if bad else a < b, lambda: a < b])

    return ops.sort(via(x), less)


@variant("50xi32", "50xi32")
def keys_chosen_by_a_select(bad, via, x, y):
    return ops.sort([x, via(y)], lambda a, b, c, d: ops.select(a == b, c <= d if bad else c < d, a < b))


@variant("9xf32", "9xf32")
def second_key_fails_on_nan(bad, via, x, y):
    def less(a, b, c, d):
        first, tie = (ops.compare(a, b, direction, total_order=True) for direction in ("LT", "EQ"))
        return first | (tie & ops.compare(c, d, "LT", total_order=not bad))

    return ops.sort([x, via(y)], less)


@variant("9xi16", "9xi16", "9xi16")
def tie_tested_on_the_wrong_key(bad, via, x, y, z):
    def less(a, b, c, d, e, f):
        return (a < b) | ((e == f if bad else a == b) & ((c > d) | ((c == d) & (e < f))))

    return ops.sort([x, y, via(z)], less)


@variant("2x3x8xbf16")
def minimum_from_the_init_of_a_maximum(bad, via, x):
    return fold(x, via(ops.constant(-INF if bad else INF, "bf16")), lambda a, b: ops.call(ops.minimum, a, b), 2)


@variant("6x4xf32")
def countdown_from_the_size(bad, via, x):
    def step(row, total):
        return row - 1, total + ops.dynamic_slice(x, [via(row), 0], [1, 4])

    return ops.while_(lambda row, _: row >= 0, step, i32(6 if bad else 5), x[:1])[1]


@variant("600x4xf32")
def counter_advanced_by_a_call(bad, via, x):
    def step(row, total):
        return ops.call(lambda i: i + 1, row), total + ops.dynamic_slice(x, [via(row), 0], [1, 4])

    return ops.while_(lambda row, _: ops.call(lambda i: i < (601 if bad else 600), row), step, i32(0), x[:1])[1]


@variant("8xf32", "6xi32")
def sentinel_left_in_by_a_slice(bad, via, x, indices):
    joined = ops.concatenate([ops.clamp(0, indices, 7), i32([99])])
    return lookup(x, via(joined[6:] if bad else joined[:5]))


@variant("8xf32", "5xi32", "i32")
def loose_clamp_with_no_test_of_the_length(bad, via, x, indices, length):
    index = via(ops.clamp(-1, indices, 100))
    return lookup(x, ops.select(index >= 0 if bad else (index >= 0) & (index < length), index, 0))
