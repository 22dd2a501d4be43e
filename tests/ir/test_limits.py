import ml_dtypes
import numpy as np
import pytest

from hlo_kit.ir.limits import integer_limits, is_inexact, is_integer, largest_count
from hlo_kit.ir.types import DTYPES


@pytest.mark.parametrize("name", [name for name, dtype in DTYPES.items() if is_integer(dtype)])
def test_integer_limits_are_numpys(name):
    info = ml_dtypes.iinfo(DTYPES[name])
    assert integer_limits(DTYPES[name]) == (info.min, info.max)


@pytest.mark.parametrize("name", [name for name, dtype in DTYPES.items() if is_inexact(dtype) and dtype.itemsize <= 2])
def test_a_float_holds_every_count_up_to_its_largest_and_not_the_next(name):
    counts = np.arange(1.0, largest_count(DTYPES[name]) + 2)
    held = counts.astype(DTYPES[name]).astype(np.float64) == counts
    assert held[:-1].all()
    assert not held[-1]
