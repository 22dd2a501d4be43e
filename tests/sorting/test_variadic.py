import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hlo_kit as hk
from hlo_kit.ir import bit_width, kind_of
from hlo_kit.ir.types import DTYPES
from hlo_kit.runtime import Worker
from tests.building import TARGETS, assert_identical, evaluate

EVERYDAY = ["i1", "i4", "ui4", "i8", "ui8", "i16", "ui16", "i32", "ui32", "i64", "ui64", "bf16", "f16", "f32", "f64"]


def awkward(rng, name, shape):
    """Arbitrary bits with many ties, and for floats both zeros, denormals, infinities and NaNs of many kinds."""
    dtype = DTYPES[name]
    width, raw = bit_width(dtype), f"u{dtype.itemsize}"
    top, full = 1 << (width - 1), (1 << width) - 1
    pool = [0, top, 1, top | 1, top - 1, full, *rng.integers(0, full, 6, np.uint64, endpoint=True).tolist()]
    if kind_of(dtype) == "float" and width >= 16:
        pool += np.array([np.inf, -np.inf, np.nan], dtype).view(raw).tolist()
    fresh = rng.integers(0, full, shape, np.uint64, endpoint=True).astype(raw)
    return np.where(rng.random(shape) < 0.6, rng.choice(np.array(pool, raw), shape), fresh).view(dtype)


def numpy_order(keys, directions, axis):
    def rank(key, descending):
        with np.errstate(invalid="ignore"):
            wide = key.astype({"float": np.float64, "signed": np.int64}.get(kind_of(key.dtype), np.uint64))
        ranks = np.unique(wide, return_inverse=True)[1].reshape(key.shape)
        return -ranks if descending else ranks

    return np.lexsort(list(map(rank, keys, directions))[::-1], axis).astype(np.int32)


@pytest.mark.parametrize("name", [*EVERYDAY, "f8E4M3FN"])
@pytest.mark.parametrize("shape", [(2, 60), (90, 200)])
def test_one_key_of_any_dtype_sorts_as_in_numpy(name, shape):
    x = awkward(np.random.default_rng(0), name, shape)
    orders = [numpy_order([x], [descending], -1) for descending in (False, True)]
    for target in TARGETS:
        actual = evaluate(
            lambda x: [fn(x, descending=d) for fn in (hk.argsort, hk.sort) for d in (False, True)], x, target=target
        )
        assert_identical(actual, [*orders, *(np.take_along_axis(x, order, -1) for order in orders)])


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    keys=st.lists(st.tuples(st.sampled_from(EVERYDAY), st.booleans()), min_size=1, max_size=4),
    payloads=st.lists(st.sampled_from(EVERYDAY), max_size=2),
    shape=st.lists(st.sampled_from([33, 64, 5, 2, 1, 0]), min_size=1, max_size=3),
    seed=st.integers(0, 1000),
)
def test_any_keys_and_payloads_sort_as_lexsort_does(keys, payloads, shape, seed):
    rng, axis, directions = np.random.default_rng(seed), seed % len(shape), [descending for _, descending in keys]
    operands = [awkward(rng, name, shape) for name in [*(name for name, _ in keys), *payloads]]
    order = numpy_order(operands[: len(keys)], directions, axis)
    for target in TARGETS:
        actual = evaluate(
            lambda *xs: hk.sort(*xs, axis=axis, num_keys=len(keys), descending=directions), *operands, target=target
        )
        assert_identical(actual, [np.take_along_axis(operand, order, axis) for operand in operands])


@pytest.mark.parametrize("target", TARGETS)
def test_long_rows_of_wide_keys_take_several_passes(target):
    rng = np.random.default_rng(1)
    keys, directions = [awkward(rng, name, (20_000,)) for name in ("i8", "f64", "ui64")], [True, False, True]
    actual = evaluate(lambda *xs: hk.argsort(*xs, descending=directions), *keys, target=target)
    assert_identical(actual, [numpy_order(keys, directions, 0)])


@pytest.mark.hlo_devices("cpu", "interpreter")
def test_keys_sort_whatever_ranges_they_have_at_run_time(hlo_run):
    """300 positions leave room for 55 bits, so these need no bits at all, just one word, just two, and four."""
    rng, types = np.random.default_rng(2), ["300xi64", "300xui64", "300xi64"]
    module = hk.build(lambda *xs: hk.argsort(*xs, descending=[False, True, False]), *types)
    for widths in [(0, 0, 0), (3, 50, 2), (1, 53, 2), (1, 0, 63), (2, 64, 0), (63, 64, 63)]:
        ends = [np.uint64([0, 2**width - 1, 2**width // 2, 2**width // 3]) for width in widths]
        first, second, third = (rng.choice(values, 300) for values in ends)
        keys = [first.astype(np.int64) - 2**62, second, third.astype(np.int64) - 7]
        assert_identical(hlo_run(module, *keys), [numpy_order(keys, [False, True, False], 0)])


@pytest.mark.hlo_devices("cpu", "interpreter", "iree")
def test_keys_that_tie_in_their_top_word_are_sorted_by_the_rest(hlo_run):
    """150 positions leave room for 56 bits. The runs of ties are none, in order already, short, and most of a row."""
    rng, module = np.random.default_rng(3), hk.build(hk.argsort, "2x150xui64")
    for distinct, rest in [(10**6, 256), (9, 1), (100, 256), (1, 256)]:
        x = (rng.integers(distinct, size=(2, 150), dtype=np.uint64) << 8) + rng.integers(
            rest, size=(2, 150), dtype="u8"
        )
        x[0, 70], x[1, 3] = 2**64 - 1, 0
        assert_identical(hlo_run(module, x), [np.argsort(x, kind="stable").astype(np.int32)])


@pytest.mark.slow
@pytest.mark.parametrize("length", [2**23, 2**23 + 1])
def test_floats_sort_on_both_sides_of_the_length_at_which_their_codes_widen(length):
    x = np.zeros(length, np.float32)
    x[1::3], x[2::3], x[:4], x[-1] = -0.0, np.nan, [np.inf, -np.inf, 1e-45, -1e-45], -np.nan
    assert_identical(evaluate(hk.sort, x), [np.sort(x, kind="stable")])


@pytest.mark.parametrize("descending", [False, True])
def test_a_comparator_sees_the_keys_or_every_operand(descending):
    x, tag = np.int32([3, -1, -3, 2, 1]), np.float32([5, 4, 3, 2, 1])
    order = numpy_order([abs(x)], [descending], 0)

    def by_magnitude(x, tag):
        return (
            hk.argsort(x, comparator=lambda a, b: abs(a) < abs(b), descending=descending),
            hk.sort(x, tag, comparator=lambda a, b: abs(a) < abs(b), descending=descending),
            hk.sort(tag, x, comparator=lambda _, __, a, b: abs(a) < abs(b), descending=descending),
        )

    assert_identical(evaluate(by_magnitude, x, tag), [order, x[order], tag[order], tag[order], x[order]])


@pytest.mark.parametrize(
    ("fn", "complaint"),
    [
        (lambda x: hk.sort(x, x[:2]), r"sort\(4xf32, 2xf32\)"),
        (lambda x: hk.sort(x, num_keys=2), "num_keys is 2"),
        (lambda x: hk.sort(x, descending=[True, False]), "descending must be"),
        (lambda x: hk.sort(x, axis=1), "axis 1"),
        (lambda x: hk.sort(x, comparator=lambda a: a), "comparator must take"),
        (lambda x: hk.sort(x, comparator=lambda a, b: a - b), r"comparator must return \(i1\), not \(f32\)"),
        (lambda x: hk.argsort(hk.ops.complex(x, x)), "complex numbers have no order"),
    ],
)
def test_an_impossible_argument_is_named(fn, complaint):
    with pytest.raises(ValueError, match=complaint):
        hk.build(fn, "4xf32")


def sorts_of_narrow_elements(x):
    return hk.sort(x), *hk.sort(x, x, comparator=lambda a, b: a < b)


@pytest.mark.parametrize("name", ["i1", "ui2", "i4", "f4E2M1FN"])
def test_elements_of_under_a_byte_sort_by_comparison(name):
    x = awkward(np.random.default_rng(5), name, 33)
    assert_identical(evaluate(sorts_of_narrow_elements, x, target="cuda"), [x[numpy_order([x], [False], 0)]] * 3)


@pytest.mark.hlo_devices("h100")
def test_xlas_cuda_compiler_takes_sorts_of_elements_of_under_a_byte(hlo_device):
    module = hk.build(lambda *xs: list(map(sorts_of_narrow_elements, xs)), "33xi4", "33xf4E2M1FN", target="cuda")
    with Worker(hlo_device, timeout=300) as worker:
        assert "sort" in worker.optimized_hlo(module)


def test_no_axis_flattens_as_in_numpy():
    x = np.int32([[3, 1, 4], [1, 5, 0]])
    results = evaluate(lambda x: (hk.sort(x, axis=None), hk.argsort(x, axis=None, descending=np.array(False))), x)
    assert_identical(results, [np.sort(x, None), np.argsort(x, None, kind="stable").astype(np.int32)])
