"""What numbers each dtype holds, as plain Python numbers. A complex dtype answers for its parts."""

from functools import cache

import ml_dtypes

from hlo_kit.ir.types import DType, bit_width, kind_of


def is_integer(dtype: DType) -> bool:
    """A boolean is not one."""
    return kind_of(dtype) in ("signed", "unsigned")


def is_inexact(dtype: DType) -> bool:
    return kind_of(dtype) in ("float", "complex")


def integer_limits(dtype: DType) -> tuple[int, int]:
    """The least and the greatest value of an integer or boolean dtype."""
    width = bit_width(dtype)
    return (-(2 ** (width - 1)), 2 ** (width - 1) - 1) if kind_of(dtype) == "signed" else (0, 2**width - 1)


@cache
def largest_count(dtype: DType) -> int:
    """How far adding ones gets."""
    if is_inexact(dtype):  # With two or three bits of exponent, the range ends before the precision does.
        return int(min(2 ** (ml_dtypes.finfo(dtype).nmant + 1), largest_finite(dtype)))
    return integer_limits(dtype)[1]


def epsilon(dtype: DType) -> float:
    """The gap between 1 and the next number."""
    return float(ml_dtypes.finfo(dtype).eps)


def largest_finite(dtype: DType) -> float:
    return float(ml_dtypes.finfo(dtype).max)


def smallest_normal(dtype: DType) -> float:
    return float(ml_dtypes.finfo(dtype).smallest_normal)
