import operator

import jax
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra import numpy as arrays

import hlo_kit as hk
from hlo_kit import ops
from tests.building import assert_identical, evaluate

RNG = np.random.default_rng(0)
X = RNG.integers(-9, 9, (3, 4, 5)).astype(np.int32)
F = RNG.uniform(0.1, 3, (3, 4)).astype(np.float32)

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
BITWISE = [operator.and_, operator.or_, operator.xor]


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int64", "float32"])
def test_operators_broadcast_and_compute_as_in_numpy(dtype):
    x, y = X.astype(dtype), np.array([3, -2, 7, 1, -5]).astype(dtype)

    def everything(x, y):
        binary = [*ARITHMETIC, *COMPARISONS, *(BITWISE if dtype != "float32" else [])]
        shifts = [x >> 2, x << 3, ~x] if dtype != "float32" else [x / 4, y**2]
        return [*(op(a, b) for op in binary for a, b in [(x, y), (x, 3), (5, y)]), -x, abs(x), *shifts]

    for actual, expected in zip(evaluate(everything, x, y), everything(x, y), strict=True):
        np.testing.assert_array_equal(actual, expected, strict=True)


def test_float_functions_match_numpy():
    spellings = {
        "cosine": "cos",
        "sine": "sin",
        "exponential": "exp",
        "exponential_minus_one": "expm1",
        "log_plus_one": "log1p",
    }
    names = ["cbrt", "ceil", "floor", "log", "sign", "sqrt", "tan", "tanh", *spellings]
    results = evaluate(lambda x: [getattr(ops, name)(x) for name in names], F)
    for name, actual in zip(names, results, strict=True):
        np.testing.assert_allclose(actual, getattr(np, spellings.get(name, name))(F), rtol=1e-5, err_msg=name)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(arrays.basic_indices(X.shape, allow_newaxis=True))
def test_basic_indexing_is_numpys(index):
    assert_identical(evaluate(lambda x: x[index], X), [X[index]])


def test_a_tensor_of_indices_counts_from_either_end():
    picks = np.int8([[0, -1], [2, -3]])
    assert_identical(
        evaluate(lambda x, i: [x[:, i], x[1, i, ::2], x[[2, 0]]], X, picks), [X[:, picks], X[1, picks, ::2], X[[2, 0]]]
    )


def test_shape_ops_match_numpy():
    def ours(x):
        return [
            x.reshape(-1, 6),
            x.T,
            ops.moveaxis(x, 0, 2),
            ops.stack([x, -x], -1),
            ops.concatenate([x, x[:, :1]], 1),
            ops.pad(x[0, 0], 9, [-1], [2], [1]),
            ops.dynamic_slice(x, [1, 9, x[0, 0, 0] * 0], [1, 2, 2]),
            ops.dynamic_update_slice(x[0, 0], np.int32([7, 8]), [4]),
            ops.bitcast_convert(x, "ui8"),
        ]

    a, b, c, d, e = X[0, 0]
    expected = [X.reshape(-1, 6), X.T, np.moveaxis(X, 0, 2), np.stack([X, -X], -1), np.concatenate([X, X[:, :1]], 1)]
    expected += [
        np.int32([9, b, 9, c, 9, d, 9, e, 9, 9]),
        X[1:2, 2:, :2],
        np.int32([a, b, c, 7, 8]),
        X[..., None].view(np.uint8),
    ]
    assert_identical(evaluate(ours, X), expected)


def test_reductions_match_numpy():
    def first_largest(a, i, b, j):
        keep = (a > b) | ((a == b) & (i < j))
        return ops.select(keep, a, b), ops.select(keep, i, j)

    def ours(x):
        argmax = ops.reduce([x, ops.iota(x.shape, "i32", 2)], [-(2**31), 2**31 - 1], 2, first_largest)[1]
        return x.sum((0, 2)), x.max(-1, keepdims=True), x.min(), (x > 0).sum(), argmax, ops.full(3000, 1, "bf16").sum()

    expected = X.sum((0, 2), np.int32), X.max(-1, keepdims=True), X.min(), (X > 0).sum(dtype=np.int32)
    assert_identical(evaluate(ours, X), [*expected, np.int32(X.argmax(2)), np.array(3000, "bfloat16")])


def test_windows_and_convolutions_match_jax():
    image, kernel = np.float32(X[None]), np.float32(X[:2, :3, :4].reshape(2, 3, 2, 2))
    strides, padding = (2, 1), [(1, 0), (0, 2)]

    def pool(x):
        return jax.lax.reduce_window(x, -np.inf, jax.lax.max, (2, 2), strides, padding)

    def ours(x, image, kernel):
        pooled = ops.reduce_window(x, -np.inf, (2, 2), ops.maximum, window_strides=strides, padding=padding)
        ones = ops.full(pooled.shape, 1.0)
        gradient = ops.select_and_scatter(
            x, ones, 0, (2, 2), operator.ge, ops.add, window_strides=strides, padding=padding
        )
        return (
            pooled,
            gradient,
            ops.convolution(image, kernel, window_strides=strides, padding=padding, rhs_dilation=(1, 2)),
        )

    expected = (
        pool(F),
        jax.grad(lambda x: pool(x).sum())(F),
        jax.lax.conv_general_dilated(image, kernel, strides, padding, None, (1, 2)),
    )
    assert_identical(evaluate(ours, F, image, kernel), expected)


@pytest.mark.parametrize(
    ("left", "right"), [((4,), (4,)), ((2, 3, 4), (4,)), ((4,), (2, 4, 3)), ((2, 1, 3, 4), (5, 4, 2))]
)
def test_matmul_is_numpys(left, right):
    a, b = (RNG.integers(-5, 5, shape, np.int32) for shape in (left, right))
    assert_identical(evaluate(operator.matmul, a, b), [a @ b])


def test_linear_algebra_matches_numpy():
    a = F @ F.T + np.eye(3, dtype=np.float32)
    solved, spectrum = evaluate(lambda a, f: (ops.triangular_solve(ops.cholesky(a), f), ops.fft(f, "RFFT", [4])), a, F)
    np.testing.assert_allclose(solved, np.linalg.solve(np.linalg.cholesky(a), F), atol=1e-5)
    np.testing.assert_allclose(spectrum, np.fft.rfft(F), atol=1e-5)


def test_scatter_adds_and_drops_what_is_out_of_range():
    def histogram(indices):
        numbers = {"scatter_dims_to_operand_dims": [0], "inserted_window_dims": [0]}
        return ops.scatter(ops.full(3, 0), indices[:, None], ops.full(5, 1), ops.add, **numbers)

    assert evaluate(histogram, np.int32([2, 0, 2, 7, -1]))[0].tolist() == [1, 0, 2]


@pytest.mark.parametrize("n", [-1, 0, 1, 4])
def test_control_flow_uses_values_from_outside(n):
    def flow(x, n):
        power = ops.for_(0, n, lambda _, state: {"product": state["product"] * x}, {"product": np.int32(1)})["product"]
        return (
            power,
            ops.if_(n > 0, lambda y: (y, 1), lambda y: (-y, 2), x),
            ops.case(n, [lambda: x, lambda: 10, lambda: 20]),
        )

    expected = [3 ** max(n, 0), *((3, 1) if n > 0 else (-3, 2)), {0: 3, 1: 10}.get(n, 20)]
    assert list(evaluate(flow, np.int32(3), np.int32(n))) == expected


def test_floats_floor_divide_as_in_numpy_at_zero_and_infinity():
    x = np.float32([0, -0.0, 1, -7, 2.5, np.inf, -np.inf, np.nan])
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(evaluate(operator.floordiv, x[:, None], x)[0], x[:, None] // x)


def test_zero_size_tensors_work():
    def ours(x):
        return (
            x + 1,
            x.sum(0),
            x.max(0),
            x.T @ x,
            ops.take(x, np.int32([]), 0),
            ops.concatenate([x, np.float32([[1, 2]])]),
            hk.sort(x),
        )

    empty = np.zeros((0, 2), np.float32)
    expected = [
        empty,
        np.zeros(2, "f4"),
        np.full(2, -np.inf, "f4"),
        np.zeros((2, 2), "f4"),
        empty,
        np.float32([[1, 2]]),
        empty,
    ]
    assert_identical(evaluate(ours, empty), expected)


@pytest.mark.parametrize(
    ("dtype", "compare_type"), [("i1", "UNSIGNED"), ("i8", "SIGNED"), ("ui64", "UNSIGNED"), ("bf16", "FLOAT")]
)
def test_compare_type_follows_from_the_dtype(dtype, compare_type):
    assert f" {compare_type} :" in hk.build(operator.lt, dtype, dtype).text()
