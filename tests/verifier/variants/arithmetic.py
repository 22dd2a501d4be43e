from hlo_kit import ops
from tests.verifier.variants.kit import fold, i32, variant


@variant("4xui16", "ui16")
def rotation_by_any_amount(bad, via, x, amount):
    return (x << amount) | (x >> via(16 - amount if bad else (16 - amount) & 15))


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
