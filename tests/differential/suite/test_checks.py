import numpy as np
import pytest

from hlo_kit.differential.suite.checks import Identical, Ulps, Within, difference
from hlo_kit.ir import as_dtype

NAN, INF = np.nan, np.inf


@pytest.mark.parametrize("name", ["f8E4M3FN", "f8E5M2FNUZ", "bf16", "f16"])
def test_ulps_count_the_numbers_between(name):
    dtype = as_dtype(name)
    every = np.arange(256**dtype.itemsize).astype(f"u{dtype.itemsize}").view(dtype)
    with np.errstate(invalid="ignore"):
        ladder = np.unique(every[np.isfinite(every)].astype(np.float64)).astype(dtype)
    assert difference(ladder[3:], ladder[:-3], Ulps(3, 3)) is None
    assert difference(ladder[:-3], ladder[3:], Ulps(2)).startswith(f"{ladder.size - 3:,} of")


@pytest.mark.parametrize(
    ("actual", "expected", "rule", "matches"),
    [
        (0.0, -0.0, Within(), True),
        (0.0, -0.0, Identical(), False),
        (NAN, -NAN, Identical(), True),
        (NAN, 1.0, Within(1e9), False),
        (INF, INF, Within(), True),
        (INF, -INF, Within(1e9), False),
        (1.0, 1.5, Within(0.5), True),
        (1.0, 1.5, Within(0.4), False),
        (INF, np.finfo(float).max, Ulps(3), False),
        (NAN, NAN, Ulps(0), True),
        (-np.finfo(float).max, np.finfo(float).max, Ulps(2**62), False),
        (1 + 2j, 1 + 3j, Within(0.5), False),
        (2**62, 2**62 + 1, Within(5), False),
    ],
)
def test_rules(actual, expected, rule, matches):
    assert (difference(np.array(actual), np.array(expected), rule) is None) == matches


def test_a_difference_says_how_many_and_where():
    actual, expected = np.array([[1, 2], [3, 4]], np.int8), np.array([[1, 2], [0, 4]], np.int8)
    assert difference(actual, expected, Within()) == "1 of 4 elements differ: at [1, 0] got 3, expected 0"
    assert difference(actual, expected[0], Within()) == "got a 2x2xi8, expected a 2xi8"
