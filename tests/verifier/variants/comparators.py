from hlo_kit import ops
from tests.verifier.variants.kit import INF, argsort, canonical, draw, total_less, variant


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
