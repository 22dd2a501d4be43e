"""The kinds of fault in `faults/`, as other front ends would emit them. Model-written and model-labelled.

Each variant builds the faulty module if `bad` is set and else its repaired twin. It passes the value that holds the
fault through `via`, which is one of the `ROUTES`.
"""

import hlo_kit as hk
from hlo_kit import ops

VARIANTS = {}
INF = float("inf")


def variant(*types):
    def register(function):
        VARIANTS[function.__name__] = function, types
        return function

    return register


def _joined_and_cut(x):
    flat = x.reshape(-1)
    return ops.concatenate([flat, flat])[x.size :].reshape(x.shape)


def _carried(x):
    return ops.while_(lambda i, _: i < 3, lambda i, y: (i + 1, y), i32(0), x)[1]


ROUTES = {
    "directly": lambda x: x,
    "call": lambda x: ops.call(lambda y: ops.optimization_barrier(y)[0], x),
    "loop": _carried,
    "reshape": lambda x: x.reshape(1, -1).T.reshape(x.shape),
    "broadcast": lambda x: ops.broadcast_to(x, (1, *x.shape)).reshape(x.shape),
    "concatenate": _joined_and_cut,
}


def i32(value):
    return ops.constant(value, "i32")


def lookup(x, indices, **promises):
    dimensions = {"offset_dims": range(indices.ndim, indices.ndim + x.ndim - 1), "collapsed_slice_dims": [0]}
    sizes = [1, *x.shape[1:]]
    return ops.gather(x, indices[..., None], slice_sizes=sizes, start_index_map=[0], **dimensions, **promises)


def put(x, indices, updates, combine=None, **promises):
    dimensions = {"update_window_dims": range(indices.ndim, updates.ndim), "inserted_window_dims": [0]}
    return ops.scatter(
        x, indices[..., None], updates, combine, scatter_dims_to_operand_dims=[0], **dimensions, **promises
    )


def fold(x, init, body, axis=0):
    return ops.reduce(x, init, [axis], body)


def argsort(x, less, **options):
    return ops.sort([x, ops.iota(x.shape, "i32", x.ndim - 1)], less, **options)[1]


def draw(state, shape=(64,), dtype="ui32"):
    return ops.rng_bit_generator(state, shape, dtype, "PHILOX")


def canonical(x):
    return ops.select(x != x, float("nan"), ops.select(x == 0, 0.0, x))


def total_less(a, b):
    return ops.compare(a, b, "LT", total_order=True)


# Comparators


@variant("3x50xui16")
def descending_by_ge(bad, via, x):
    return ops.sort(via(x), lambda a, b: b <= a if bad else b < a)


@variant("50xi64")
def negated_less(bad, via, x):
    return ops.sort(x, lambda a, b: ~(via(b) < via(a)) if bad else via(a) < via(b))


@variant("50xi8", "50xi32")
def second_key_not_strict(bad, via, x, y):
    return ops.sort([x, via(y)], lambda a, b, c, d: (a < b) | ((a == b) & (c <= d if bad else c < d)))


@variant("50xi32", "50xi32")
def keys_joined_by_or(bad, via, x, y):
    return ops.sort([x, via(y)], lambda a, b, c, d: (a < b) | (c < d if bad else (a == b) & (c < d)))


@variant("50xi32")
def sign_of_difference(bad, via, x):
    return ops.sort(via(x), lambda a, b: a - b < 0 if bad else a < b)


@variant("50xi1")
def booleans_by_implication(bad, via, x):
    return argsort(via(x), lambda a, b, *_: ~a | b if bad else ~a & b)


@variant("4x9xbf16")
def floats_descending(bad, via, x):
    return argsort(via(x), lambda a, b, *_: a > b if bad else total_less(canonical(b), canonical(a)))


@variant("9xf64")
def raw_total_order(bad, via, x):
    return ops.sort(via(x), total_less if bad else lambda a, b: total_less(canonical(a), canonical(b)))


@variant("9xf32")
def keys_made_canonical_before_the_sort(bad, via, x):
    return argsort(via(x if bad else canonical(x)), lambda a, b, *_: total_less(a, b))


@variant("9xf32")
def nans_replaced_before_the_sort(bad, via, x):
    return argsort(via(x if bad else ops.select(x != x, INF, x)), lambda a, b, *_: a < b)


@variant("9xf32")
def floats_by_their_bits(bad, via, x):
    def key(a):
        bits = ops.bitcast_convert(a if bad else canonical(a), "i32")
        return ops.select(bits < 0, bits ^ 0x7FFFFFFF, bits)

    return argsort(via(x), lambda a, b, *_: key(a) < key(b))


@variant("9xf16")
def only_zeros_made_canonical(bad, via, x):
    key = (lambda a: ops.select(a == 0, 0.0, a)) if bad else canonical
    return argsort(via(x), lambda a, b, *_: total_less(key(a), key(b)))


@variant("2xui64", "500xf32")
def unstable_shuffle(bad, via, state, x):
    state, keys = draw(state, (500,))
    return state, ops.sort([via(keys), x], lambda a, b, *_: a < b, is_stable=not bad)[1]


@variant("4x50xi8")
def unstable_with_index_as_second_key(bad, via, x):
    less = (lambda a, b, *_: a > b) if bad else lambda a, b, c, d: (a > b) | ((a == b) & (c < d))
    return ops.sort([x, via(ops.iota(x.shape, "i32", 1))], less, is_stable=False)


@variant("50xi32")
def unstable_by_magnitude(bad, via, x):
    return ops.sort(via(x), lambda a, b: abs(a) < abs(b), is_stable=not bad)


@variant("50xf32")
def unstable_on_constant_keys(bad, via, x):
    keys = via(ops.iota((50,)) // 2 if bad else 49 - ops.iota((50,)))
    return ops.sort([keys, x], lambda a, b, *_: a < b, is_stable=False)[1]


@variant("50xui8", "50xui8", "50xui8")
def crossed_with_three_operands(bad, via, *xs):
    return ops.sort([*map(via, xs)], lambda *s: s[3] > s[0] if bad else s[1] > s[0])


@variant("50xi32", "50xi32")
def crossed_in_the_second_key(bad, via, x, y):
    return ops.sort([x, via(y)], lambda a, b, c, d: (a < b) | ((a == b) & (c < (b if bad else d))))


# Reducers


def _argmax(bad, a, i, b, j):
    wins = (a > b) | (a != a) | (False if bad else (a == b) & (i < j))
    return ops.select(wins, a, b), ops.select(wins, i, j)


@variant("4x50xf16")
def argmax_ties(bad, via, x):
    return ops.reduce([x, via(ops.iota(x.shape, "i64", 1))], [-INF, 0], [1], lambda *s: _argmax(bad, *s))[1]


@variant("50xi8")
def argmax_ties_in_windows(bad, via, x):
    return ops.reduce_window([x, via(ops.iota((50,)))], [-128, 2**31 - 1], [3], lambda *s: _argmax(bad, *s))


@variant("50xf32")
def argmin_drops_nan(bad, via, x):
    def body(a, i, b, j):
        wins = (a < b) | ((a == b) & (i < j)) | (False if bad else a != a)
        return ops.select(wins, a, b), ops.select(wins, i, j)

    return ops.reduce([via(x), ops.iota((50,))], [INF, 0], [0], body)


@variant("1x8x8x3xf32")
def pooling_from_zero(bad, via, x):
    return ops.reduce_window(x, via(ops.constant(0 if bad else -INF, "f32")), [1, 2, 2, 1], ops.maximum)


@variant("8xf32")
def maximum_from_a_converted_init(bad, via, x):
    return fold(x, via(ops.constant(-65504 if bad else -INF, "f16")).astype("f32"), ops.maximum)


@variant("8xi64")
def minimum_from_the_limit_of_a_narrower_type(bad, via, x):
    return fold(x, via(ops.constant(2 ** (31 if bad else 63) - 1, "i64")), lambda a, b: ops.select(a < b, a, b))


@variant("8xui8")
def and_from_one(bad, via, x):
    return fold(x, via(ops.constant(1 if bad else 255, "ui8")), ops.and_)


@variant("8xcomplex<f32>")
def complex_product_from_zero(bad, via, x):
    return fold(x, via(ops.constant(0 if bad else 1, "complex<f32>")), ops.multiply)


@variant("8xf32")
def sum_from_epsilon(bad, via, x):
    return fold(x, via(ops.constant(1e-6 if bad else 0, "f32")), ops.add)


@variant("8xf32", "8xf32")
def two_sums_one_seeded(bad, via, x, y):
    return ops.reduce([x, y], [0, via(ops.constant(1e-6 if bad else 0, "f32"))], [0], lambda a, b, c, d: (a + c, b + d))


@variant("8xf32", "f32")
def sum_from_an_argument(bad, via, x, seed):
    return fold(x, via(seed), ops.add) if bad else x.sum() + seed


@variant("8xf32", "8xf32")
def sum_from_another_sum(bad, via, x, y):
    return fold(x, via(y.sum()), ops.add) if bad else x.sum() + y.sum()


@variant("3x8xi32")
def running_sum_as_init(bad, via, x):
    def step(row, total):
        part = ops.dynamic_slice(x, [row, 0], [1, 8]).reshape(8)
        return fold(part, via(total), ops.add) if bad else part.sum() + total

    return ops.for_(0, 3, step, i32(0))


def _pool_gradient(x, source, init, select=lambda a, b: a >= b, scatter=ops.add):
    return ops.select_and_scatter(x, source, init, [3], select, scatter)


@variant("8xf32", "6xf32")
def pooling_gradient_seeded(bad, via, x, source):
    return _pool_gradient(x, source, via(ops.constant(-INF if bad else 0, "f32")))


@variant("8xf32", "6xf32")
def pooling_gradient_averaged(bad, via, x, source):
    return _pool_gradient(x, via(source), 0.0, scatter=lambda a, b: (a + b) / 2 if bad else a + b)


@variant("8xi1")
def running_count_in_i1(bad, via, x):
    x = via(x if bad else x.astype("i32"))
    return ops.reduce_window(x, ops.constant(0, x.dtype), [8], ops.add, padding=[(7, 0)])


@variant("2x300xf32")
def count_in_i8(bad, via, x):
    ones = via((x > 0).astype("i8" if bad else "i32"))
    return fold(ones, 0, ops.add, 1)


@variant("600xf32")
def count_by_select_in_bf16(bad, via, x):
    one = ops.full((600,), 1, "bf16" if bad else "f32")
    return fold(via(ops.select(x > 0, one, 0)), 0, ops.add)


@variant("1000xi32")
def histogram_in_ui8(bad, via, bins):
    dtype = "ui8" if bad else "i32"
    return put(ops.full((10,), 0, dtype), bins, via(ops.full((1000,), 1, dtype)), ops.add)


@variant("1000xbf16")
def segment_sum_at_known_indices(bad, via, x):
    x = x if bad else x.astype("f32")
    return put(ops.full((2,), 0, x.dtype), via(ops.iota((1000,)) // 500), x, ops.add)


@variant("8192xf16")
def cumulative_sum_in_f16(bad, via, x):
    x = via(x if bad else x.astype("f32"))
    return ops.reduce_window(x, 0, [8192], ops.add, padding=[(8191, 0)])


@variant("4000xbf16", "4000xbf16")
def two_sums_in_bf16(bad, via, x, y):
    x, y = (via(z if bad else z.astype("f32")) for z in (x, y))
    return ops.reduce([x, y], [0, 0], [0], lambda a, b, c, d: (a + c, b + d))


@variant("4000xbf16")
def sum_widened_only_inside_the_region(bad, via, x):
    if bad:
        return fold(via(x), 0, lambda a, b: (a.astype("f32") + b.astype("f32")).astype("bf16"))
    return fold(x.astype("f32"), 0, ops.add)


@variant("4x300xi8", "300x4xi8")
def product_of_matrices_in_i8(bad, via, x, y):
    return ops.matmul(via(x), y, dtype="i8" if bad else "i32")


@variant("4x9xi1", "9x4xi1")
def product_of_masks_in_i1(bad, via, x, y):
    return ops.matmul(via(x), y) if bad else ops.matmul(x.astype("i32"), y.astype("i32"))


@variant("4x4096xbf16", "4096xbf16")
def long_dot_in_bf16(bad, via, x, y):
    return ops.matmul(via(x), y, dtype="bf16" if bad else "f32")


@variant("16xui32")
def sum_of_32_bit_sizes(bad, via, x):
    sizes = via(ops.full((16,), 2**30, "i32" if bad else "i64"))
    return fold(sizes, 0, ops.add), x


@variant("8x8xf32")
def sum_of_squares_in_the_region(bad, via, x):
    return fold(via(x), 0, lambda a, b: a + b * b) if bad else (x * x).sum(0)


@variant("8xf64")
def window_mean_in_the_region(bad, via, x):
    return ops.reduce_window(via(x), 0, [4], lambda a, b: (a + b) * 0.5 if bad else a + b)


@variant("8xf32")
def power_as_reducer(bad, via, x):
    return fold(via(x), 1, ops.power if bad else ops.multiply)


@variant("8xf32")
def atan2_as_reducer(bad, via, x):
    return fold(via(x), 0, ops.atan2 if bad else ops.add)


@variant("8xf32")
def sigmoid_in_the_region(bad, via, x):
    return fold(via(x), 0, lambda a, b: a + ops.logistic(b)) if bad else ops.logistic(x).sum()


@variant("8xf32")
def magnitude_in_the_region(bad, via, x):
    return fold(via(x), 0, lambda a, b: ops.maximum(a, abs(b))) if bad else fold(abs(x), 0, ops.maximum)


@variant("8xf32", "f32")
def decay_from_an_argument(bad, via, x, decay):
    return ops.reduce_window(via(x), 0, [4], lambda a, b: a * 0.9 + b if bad else a + b) * decay


@variant("8xi32", "5xi32", "5xi32")
def scatter_subtracts_the_old_value(bad, via, x, indices, updates):
    return put(x, via(indices), updates, lambda old, new: new - old if bad else old - new)


# Indices


@variant("8x3xf32", "6x3xf32")
def unique_promised_of_a_remainder(bad, via, x, updates):
    return put(x, via(ops.iota((6,), "i64") % 4), updates, ops.add, unique_indices=bad)


@variant("8xf32", "3xi32", "6xf32")
def unique_promised_of_a_repeated_argument(bad, via, x, indices, updates):
    return put(x, via(ops.concatenate([indices, indices])), updates, ops.add, unique_indices=bad)


@variant("8xf32", "i32", "6xf32")
def unique_promised_of_a_broadcast(bad, via, x, index, updates):
    return put(x, via(ops.broadcast_to(index, (6,))), updates, ops.add, unique_indices=bad)


@variant("8xf32", "i32", "3xf32")
def unique_promised_of_an_offset_table(bad, via, x, offset, updates):
    return put(x, via(offset + i32([0, 1, 1])), updates, ops.add, unique_indices=bad)


@variant("4xf32", "6xi32", "6xf32")
def unique_promised_of_too_many(bad, via, x, indices, updates):
    return put(x, via(ops.clamp(0, indices, 3)), updates, ops.add, unique_indices=bad)


@variant("100000xf32", "200000xf32")
def unique_promised_of_many_halves(bad, via, x, updates):
    return put(x, via(ops.divide(ops.iota((200000,)), 2)), updates, ops.add, unique_indices=bad)


@variant("8xf32", "3xf32")
def unique_promised_of_a_table_lookup(bad, via, x, updates):
    return put(x, via(lookup(i32([5, 2, 5, 1]), ops.iota((3,)))), updates, ops.add, unique_indices=bad)


@variant("8xf32", "3xf32")
def sorted_promised_of_a_reversal(bad, via, x, updates):
    return put(x, via(ops.reverse(ops.iota((3,)), [0])), updates, ops.add, indices_are_sorted=bad)


@variant("8xf32", "2x3xf32")
def overlapping_windows(bad, via, x, updates):
    starts = via(i32([[0], [2 if bad else 3]]))
    return ops.scatter(x, starts, updates, scatter_dims_to_operand_dims=[0], update_window_dims=[1])


@variant("8xf32", "4xf32", "8xi1")
def collision_under_an_unrelated_select(bad, via, x, updates, mask):
    return ops.select(mask, put(x, via(i32([1, 4, 1 if bad else 2, 6])), updates), 0)


@variant("300x2xf32", "5xi32")
def index_narrowed_on_the_way(bad, via, x, indices):
    return lookup(x, via(indices.astype("i8" if bad else "i16")))


@variant("300xf32", "5xi32")
def index_narrowed_and_widened_again(bad, via, x, indices):
    return lookup(x, via(indices.astype("ui8" if bad else "i16").astype("i32")))


@variant("40000xf32", "2xf32", "i16")
def update_at_a_narrow_index(bad, via, x, update, start):
    return ops.dynamic_update_slice(x, update, [via(start if bad else start.astype("i32"))])


@variant("50000xf32")
def slice_at_an_unsigned_index(bad, via, x):
    return ops.dynamic_slice(x, [via(ops.constant(40000, "ui16" if bad else "i32"))], [4])


@variant("20x20xf32")
def flat_index_in_i8(bad, via, x):
    rows = via(ops.iota((20,), "i8" if bad else "i32"))
    return lookup(x.reshape(-1), (rows * 20).astype("i32"))


@variant("300xf32")
def iota_narrowed(bad, via, x):
    return x + via(ops.iota((300,))).astype("ui8" if bad else "i16").astype("f32")


@variant()
def positions_in_bf16(bad, via):
    return via(ops.iota((2, 512), "i32", 1)).astype("bf16" if bad else "f32")


@variant("6x4xf32")
def one_based_indices(bad, via, x):
    return lookup(x, via(ops.iota((6,), "i64") + int(bad)))


@variant("6xf32", "8xi1")
def gather_under_an_unrelated_select(bad, via, x, mask):
    indices = ops.iota((8,))
    return ops.select(mask if bad else mask & (indices < 6), lookup(x, via(indices)), 0)


@variant("6xf32")
def gather_then_relu(bad, via, x):
    found = lookup(x, via(ops.iota((8 if bad else 6,))))
    return ops.select(found > 0, found, 0)


@variant("6xf32")
def guard_off_by_one(bad, via, x):
    indices = via(ops.iota((8,)))
    return ops.select(indices <= 6 if bad else indices < 6, lookup(x, indices), 0)


@variant("6xf32")
def guard_with_its_branches_swapped(bad, via, x):
    indices = via(ops.iota((8,)))
    return ops.select(indices >= 6 if bad else indices < 6, lookup(x, indices), 0)


@variant("10x4xf32")
def loop_runs_one_past(bad, via, x):
    def step(row, total):
        return row + 1, total + ops.dynamic_slice(x, [via(row), 0], [1, 4])

    return ops.while_(lambda row, _: row <= 10 if bad else row < 10, step, i32(0), x[:1])[1]


@variant("100xf32", "8xf32")
def last_block_overhangs(bad, via, x, block):
    return ops.for_(0, 13 if bad else 12, lambda i, y: ops.dynamic_update_slice(y, block, [via(i) * 8]), x)


@variant("2x50xf32", "4xi32")
def row_of_a_pair_past_the_batch(bad, via, x, columns):
    rows = ops.iota((4, 1)) if bad else ops.iota((4, 1)) % 2
    pairs = via(ops.concatenate([rows, columns[:, None]], 1))
    return ops.gather(x, pairs, slice_sizes=[1, 1], start_index_map=[0, 1], collapsed_slice_dims=[0, 1])


@variant("2x50xf32", "4xi32")
def flat_row_past_the_batch(bad, via, x, columns):
    rows = ops.iota((4,)) if bad else ops.iota((4,)) % 2
    return lookup(x.reshape(-1), via(rows * 50 + ops.clamp(0, columns, 49)))


@variant("8xf32", "5xi32")
def clamped_to_the_size(bad, via, x, indices):
    return lookup(x, via(ops.maximum(ops.minimum(indices, 8 if bad else 7), 0)))


@variant("8xf32", "5xi32")
def signed_remainder_as_index(bad, via, x, indices):
    return lookup(x, via(ops.remainder(indices, 8) if bad else indices & 7))


@variant("4x8xf32", "5xi32")
def column_of_a_pair_clamped_to_the_size(bad, via, x, columns):
    pairs = ops.concatenate([ops.full((5, 1), 0, "i32"), ops.clamp(0, columns, 8 if bad else 7)[:, None]], 1)
    return ops.gather(x, via(pairs), slice_sizes=[1, 1], start_index_map=[0, 1], collapsed_slice_dims=[0, 1])


@variant("300x400xf32")
def flat_index_with_the_wrong_stride(bad, via, x):
    rows, columns = (ops.iota((300, 400), "i32", axis) for axis in (0, 1))
    return lookup(x.reshape(-1), via(rows * (401 if bad else 400) + columns))


@variant("8xf32", "16xf32")
def index_from_an_argsort_of_more(bad, via, x, keys):
    return lookup(x, via(argsort(keys[: 16 if bad else 8], lambda a, b, *_: total_less(a, b))))


# Arithmetic


@variant("4xui64")
def rotation_in_a_loop(bad, via, x):
    def step(i, y):
        amount = via(i).astype("ui64")
        return (y << amount) | (y >> (64 - amount if bad else (64 - amount) & 63))

    return ops.for_(0, 8, step, x)


@variant("4xui32", "4xui32")
def rotation_by_an_argument(bad, via, x, amounts):
    left = via(amounts & 31)
    return (x << left) | (x >> (32 - left if bad else (32 - left) & 31))


@variant("4xi8", "4xi1")
def shift_under_an_unrelated_select(bad, via, x, mask):
    return ops.select(mask, x >> via(ops.constant(8 if bad else 7, "i8")), x)


@variant("4xui32", "4xi1")
def shift_by_one_of_two_amounts(bad, via, x, mask):
    return x << via(ops.select(mask, ops.full((4,), 32 if bad else 31, "ui32"), 0))


@variant("4xui32")
def high_word_of_a_narrow_value(bad, via, x):
    high = (via(x if bad else x.astype("ui64")) >> 32).astype("ui32")
    return ops.concatenate([high, x])


@variant("3x0xi64")
def mean_of_nothing(bad, via, x):
    count = via(fold(ops.full((3, 0), 1, "i64"), 0, ops.add, 1))
    return ops.divide(x.sum(1), count if bad else ops.maximum(count, 1))


@variant("4xui8")
def remainder_by_an_iota(bad, via, x):
    return ops.remainder(x, via(ops.iota((4,), "ui8") + int(not bad)))


@variant("4xi32")
def division_guarded_too_late(bad, via, x):
    divisor = via(i32([2, 0, 3, 1]))
    return ops.select(x > 0 if bad else divisor != 0, ops.divide(x, divisor), 0)


@variant("4xi32")
def division_by_a_truncated_fraction(bad, via, x):
    return ops.divide(x, via(ops.constant(0.5 if bad else 2, "f32")).astype("i32"))


@variant("4xi32", "4xi1")
def division_by_a_count(bad, via, x, mask):
    count = via(mask.astype("i32").sum())
    return ops.divide(x.sum(), count if bad else ops.maximum(count, 1))


@variant("4xi32")
def division_by_a_difference_of_equals(bad, via, x):
    return ops.divide(x, via(x - x if bad else x - x + 1))


@variant()
def negative_ramp_to_unsigned(bad, via):
    ramp = via(ops.iota((8,), "f32") - 4)
    return (ramp if bad else abs(ramp)).astype("ui32")


@variant("8xf32")
def pixels_clamped_to_256(bad, via, x):
    return via(ops.clamp(0, x, 256 if bad else 255)).astype("ui8")


@variant("8xf32")
def signed_samples_to_unsigned(bad, via, x):
    wave = ops.sine(x) * 127
    return via(wave if bad else wave + 128).astype("ui8")


@variant("8xf32")
def clamped_to_a_limit_that_rounds_up(bad, via, x):
    return via(ops.clamp(0, x, float(2**31 - (1 if bad else 128)))).astype("i32")


@variant("8xf16", "8xi1")
def mask_value_overflows_f16(bad, via, x, mask):
    return ops.select(mask, x, via(ops.constant(-1e9 if bad else -6e4, "f32")).astype("f16"))


@variant()
def minus_one_to_unsigned(bad, via):
    return via(i32([3, -1 if bad else 1])).astype("ui64")


# Random numbers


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


def build(name, route, bad):
    function, types = VARIANTS[name]
    return hk.build(lambda *arguments: function(bad, ROUTES[route], *arguments), *types)
