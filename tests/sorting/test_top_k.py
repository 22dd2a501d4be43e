import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hlo_kit as hk
from hlo_kit.errors import BuildError
from hlo_kit.runtime import Worker
from tests.building import TARGETS, assert_identical, evaluate
from tests.sorting.test_variadic import EVERYDAY, awkward, numpy_order


def expected(x, k, axis=-1):
    indices = np.take(numpy_order([x], [True], axis), range(k), axis)
    return np.take_along_axis(x, indices, axis), indices


def check(x, k, target, axis=-1):
    assert_identical(evaluate(lambda x: hk.top_k(x, k, axis=axis), x, target=target), expected(x, k, axis))


@pytest.mark.parametrize("name", [*EVERYDAY, "f8E4M3FN"])
def test_any_dtype_is_in_numpys_order(name):
    x = awkward(np.random.default_rng(0), name, (2, 700))
    for target, k in zip(TARGETS, (130, 9), strict=True):
        check(x, k, target)


@pytest.mark.parametrize(
    ("name", "shape", "k"),
    [
        pytest.param("f32", (3, 40_003), 1, id="one pass"),
        pytest.param("f32", (1200, 60), 5, id="passes across short rows"),
        pytest.param("i8", (77, 333), 160, id="passes along rows"),
        pytest.param("bf16", (3, 50_257), 50, id="best blocks"),
        pytest.param("i64", (2, 40_000), 3, id="best blocks of wide keys"),
        pytest.param("ui32", (31, 900), 170, id="heaps in groups of rows"),
        pytest.param("f16", (270, 200), 200, id="sorts in groups of rows"),
    ],
)
def test_each_method(name, shape, k):
    """The best elements come last in one row, where the short block is, and every element ties in another."""
    x = awkward(np.random.default_rng(1), name, shape)
    x[0], x[1] = np.linspace(0, 30_000, shape[1]).astype(x.dtype), np.zeros((), x.dtype)
    for target in TARGETS:
        check(x, k, target)


@pytest.mark.slow
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(EVERYDAY), st.lists(st.sampled_from([0, 1, 2, 33, 257, 1025]), min_size=1, max_size=3), st.data()
)
def test_any_shape_axis_and_k(name, shape, data):
    shape = [size if axis < 2 else size % 3 for axis, size in enumerate(shape)]
    axis = data.draw(st.integers(-len(shape), len(shape) - 1))
    k, target = data.draw(st.integers(0, shape[axis])), data.draw(st.sampled_from(TARGETS))
    check(awkward(np.random.default_rng(2), name, tuple(shape)), k, target, axis)


@pytest.mark.hlo_devices("interpreter", "iree", "cuda")
@pytest.mark.parametrize("target", ["cpu", pytest.param("cuda", marks=pytest.mark.slow)])
def test_other_devices_agree(hlo_run, target):
    x = awkward(np.random.default_rng(3), "f32", (2, 270))
    module = hk.build(lambda x: [hk.top_k(x, k) for k in (1, 7, 50, 270)], x, target=target)
    assert_identical(hlo_run(module, x), [part for k in (1, 7, 50, 270) for part in expected(x, k)])


def test_xla_still_turns_the_cpu_form_into_its_partial_sort():
    with Worker("cpu") as worker:
        assert 'custom_call_target="TopK"' in worker.optimized_hlo(hk.build(lambda x: hk.top_k(x, 200), "4x1000xi32"))


@pytest.mark.parametrize(
    ("spelled", "k", "message"),
    [
        ("2x5xf32", 6, "k is 6"),
        ("2x5xf32", -1, "k must be at least 0"),
        ("2x5xf32", 1.0, "k must be a Python integer"),
        ("f32", 1, "axis -1 is out of range"),
        ("5xcomplex<f32>", 1, "no order"),
        (f"{2**31}xi8", 1, "at most"),
    ],
)
def test_a_mistake_is_named(spelled, k, message):
    with pytest.raises(BuildError, match=message):
        hk.build(lambda x: hk.top_k(x, k), spelled)
