"""Build a function and run it, for tests of builders."""

import jax
import numpy as np

import hlo_kit as hk
from hlo_kit.ir import bit_width

KEY = hk.random.key(0x1234_5678_9ABC_DEF0)
LAYOUTS = ("partitionable", "legacy")
TARGETS = ("cpu", "cuda")


def as_jax(layout):
    return jax.threefry_partitionable(layout == "partitionable")


def evaluate(fn, *inputs, target="cpu", on="cpu"):
    return hk.run(hk.build(fn, *inputs, target=target), *inputs, on=on)


def assert_identical(actual, expected):
    """The same types and the same bits, so that signed zeros and NaN payloads count."""
    actual, expected = list(actual), [np.asarray(array) for array in expected]
    assert [(a.dtype, a.shape) for a in actual] == [(e.dtype, e.shape) for e in expected]
    for position, (a, e) in enumerate(zip(actual, expected, strict=True)):
        np.testing.assert_array_equal(_bits(a), _bits(e), err_msg=f"result {position}")


def _bits(array):
    mask = 0xFF if array.dtype.itemsize > 1 or array.dtype == bool else (1 << bit_width(array.dtype)) - 1
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8) & mask
