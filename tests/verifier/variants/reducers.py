from hlo_kit import ops
from tests.verifier.variants.kit import INF, fold, i32, lookup, put, variant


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


@variant("4000xbf16")
def sum_in_a_loop(bad, via, x):
    x = x if bad else x.astype("f32")
    return ops.for_(0, 4000, lambda i, total: via(lookup(x, i)) + total, ops.constant(0, x.dtype))


@variant("200xi1")
def count_in_a_loop(bad, via, x):
    x = x.astype("i8" if bad else "i16")
    return ops.for_(0, 200, lambda i, total: total + via(lookup(x, i)), ops.constant(0, x.dtype))


@variant("4x1024xf16")
def row_sums_in_f16(bad, via, x):
    return fold(via(x if bad else x.astype("f32")), 0, ops.add, 1)
