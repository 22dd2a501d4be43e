import inspect
import traceback

import jax
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit import ops
from tests.building import KEY, evaluate


def test_types_are_spelled_as_in_mlir_or_taken_from_arrays():
    types = ["2x3xbf16", "tensor<ui8>", np.zeros((0, 4), np.int64), jax.ShapeDtypeStruct((5,), bool)]
    assert list(map(str, hk.build(lambda *xs: xs, *types).signature.outputs)) == ["2x3xbf16", "ui8", "0x4xi64", "5xi1"]


def test_a_mistake_raises_at_the_users_line_and_shows_both_types():
    def add(x, y):
        return x + y

    line = inspect.getsourcelines(add)[1] + 1
    with pytest.raises(TypeError, match=rf"test_functions.py:{line}: add\(3xf32, 4xf32\)") as caught:
        hk.build(add, "3xf32", "4xf32")
    assert traceback.extract_tb(caught.tb)[-1].line == "return x + y"


@hk.function
def recurse(x):
    return recurse(x)


@pytest.mark.parametrize(
    ("fn", "complaint"),
    [
        (lambda x, i: x * i, r"multiply\(2x3xf32, 3xi8\): the element types differ"),
        (lambda x, i: x @ x, r"matmul\(2x3xf32, 2x3xf32\)"),
        (lambda x, i: ops.concatenate([x, x.T]), r"concatenate\(2x3xf32, 3x2xf32\)"),
        (lambda x, i: x.reshape(4, -1), "do not make a 4x"),
        (lambda x, i: ops.sqrt(i), r"sqrt\(3xi8\)"),
        (lambda x, i: i + 0.5, "0.5 cannot be i8"),
        (lambda x, i: i + 128, "128 does not fit i8"),
        (lambda x, i: i + 2**70, "does not fit i8"),
        (lambda x, i: i / 2, "needs floats"),
        (lambda x, i: x + "1", "must be a value, an array or a number"),
        (lambda x, i: x[2], "index 2 is out of range"),
        (lambda x, i: x[x > 0], "indices must be integers"),
        (lambda x, i: x if i[0] > 0 else -x, "not known until the module runs"),
        (lambda x, i: ops.while_(lambda y: y.sum() < 9, lambda y: y.T, x), r"must return \(2x3xf32\), not \(3x2xf32\)"),
        (lambda x, i: ops.if_(i[0] > 0, lambda: x, lambda: i), r"must return \(2x3xf32\), not \(3xi8\)"),
        (lambda x, i: ops.reduce(i, 0, 0, lambda a, b: a + i[0]), "from outside it"),
        (lambda x, i: recurse(x), "calls itself"),
        (lambda x: x, "got 2 types"),
        (lambda x, i: ops.slice(x, [0, 0], []), "limit_indices must have one entry for each of 2"),
        (lambda x, i: ops.slice(x, [0, 0], [1, 1], []), "strides must have one entry for each of 2"),
        (lambda x, i: ops.slice(x, [0, 0], [1, 2**63]), "limit_indices must be at most"),
        (lambda x, i: ops.pad(x, 0, [0, 0], []), "edge_padding_high must have one entry for each of 2"),
        (lambda x, i: ops.pad(x, 0, [0, 0], [0, 0], []), "interior_padding must have one entry for each of 2"),
        (lambda x, i: ops.pad(x, 0, [0, 0], [0, 0], [0, 2**63 - 1]), r"2\*\*63 - 1 elements"),
        (lambda x, i: ops.pad(x, 0, [-2, 0], [-1, 0]), "removes more than there is"),
        (lambda x, i: ops.reduce_precision(x, 2**32 + 5, 2), "exponent_bits must be at most"),
        (lambda x, i: ops.dot_general(x, i, [1]), "contracting_dimensions must be a pair"),
        (lambda x, i: x[::0], "a step other than 0"),
        (lambda x, i: x[i[0] :], "use hk.ops.dynamic_slice"),
        (lambda x, i: x + 10**400, "too large"),
        (lambda x, i: ops.constant([[1], [2, 3]]), "rows of one length"),
        (lambda x, i: hk.sort((x, x)), "cannot be a list of values"),
        (lambda x, i: hk.random.uniform(KEY, 2, "f16", 0, 1e6), "must be finite in f16"),
        (lambda x, i: hk.random.uniform(KEY, 2, minval="low"), "minval must be a value"),
        (lambda x, i: hk.random.bernoulli(KEY, 1j), "p must be real"),
        (lambda x, i: hk.random.fold_in(np.stack([KEY, KEY]), i), r"fold_in\(2xui32, 3xui32\)"),
        (lambda x, i: hk.random.shuffle(KEY, 5), "permutation takes a count"),
        (lambda x, i: hk.random.categorical(KEY, x, shape=(5, 3)), "batch of logits has the shape"),
    ],
)
def test_mistakes_are_explained(fn, complaint):
    with pytest.raises(hk.HloKitError, match=complaint):
        hk.build(fn, "2x3xf32", "3xi8")


def test_a_value_cannot_outlive_its_build():
    kept = []
    hk.build(kept.append, "f32")
    with pytest.raises(TypeError, match="after that has ended"):
        hk.build(lambda x: x + kept[0], "f32")


@pytest.mark.parametrize(
    "call", [lambda: ops.iota(3), lambda: hk.sort(np.arange(3)), lambda: hk.random.split(hk.random.key(0))]
)
def test_a_builder_outside_build_says_so(call):
    with pytest.raises(TypeError, match=r"outside hk\.build"):
        call()


def test_a_caught_mistake_leaves_a_valid_module():
    def careful(x):
        with pytest.raises(TypeError):
            ops.if_(x > 0, lambda: x, lambda: ops.sqrt(x))
        return x + 1

    assert evaluate(careful, np.int32(1)) == (2,)


def test_a_function_is_emitted_once_for_each_signature_and_static_argument():
    @hk.function
    def scale(x, by):
        return x * by

    def many(x, y):
        for _ in range(5):
            x = scale(x, 2.0)
        return x, scale(y, 2.0), scale(y, 0.0), scale(y, -0.0)

    inputs = np.float32([1, 2]), np.float32(3)
    module = hk.build(many, *inputs)
    assert (module.text().count("func.func"), module.text().count("func.func public")) == (5, 1)
    x, y, zero, negative_zero = hk.run(module, *inputs)
    assert (x.tolist(), y, np.signbit(zero), np.signbit(negative_zero)) == ([32, 64], 6, False, True)
