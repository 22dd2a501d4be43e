from hlo_kit import ops
from tests.verifier.variants.kit import argsort, i32, lookup, put, total_less, variant


@variant("128xf32", "3xi8", "3xf32")
def dimension_one_past_the_index_type(bad, via, x, indices, updates):
    return put(x, via(indices if bad else indices.astype("i32")), updates, ops.add)


@variant("8xf32", "16xi32")
def best_few_of_more(bad, via, x, keys):
    return lookup(x, via(argsort(keys[: 16 if bad else 8], lambda a, b, *_: a > b)[:3]))


@variant("8xf32", "16xi32")
def best_of_more(bad, via, x, keys):
    def body(a, i, b, j):
        wins = (a > b) | ((a == b) & (i < j))
        return ops.select(wins, a, b), ops.select(wins, i, j)

    keys = keys[: 16 if bad else 8]
    return lookup(x, via(ops.reduce([keys, ops.iota(keys.shape)], [-(2**31), 0], [0], body)[1]))


@variant("8xf32", "5xi32")
def index_from_a_table(bad, via, x, choices):
    return lookup(x, via(lookup(i32([0, 3, 8 if bad else 7]), choices)))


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
