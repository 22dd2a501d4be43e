"""Unsigned integers that order as NumPy orders the elements they stand for.

Sorting these instead of the elements takes XLA's fast paths, and no device's handling of NaN or denormals can matter.
"""

from typing import NamedTuple

import numpy as np

from hlo_kit.builder import Value, ops
from hlo_kit.errors import BuildError
from hlo_kit.ir import DType, as_dtype, bit_width, kind_of


class Ordinal(NamedTuple):
    """`value` is ui32 or ui64, and below `2**width`."""

    value: Value
    width: int


def unsigned(width: int) -> DType:
    """The narrower of ui32 and ui64 that holds `width` bits."""
    return as_dtype("ui32" if width <= 32 else "ui64")


def ordinal(x: Value, descending: bool = False) -> Ordinal:
    """Equal elements get equal ordinals: so do -0 and +0, and all NaNs, which are above everything else."""
    kind, width = kind_of(x.dtype), bit_width(x.dtype)
    if kind == "complex":
        raise BuildError(f"complex numbers have no order, so {x.type} cannot be a key: use its real and imag as two")
    if kind == "float" and width < 16:
        return ordinal(x.astype("f32"), descending)  # These differ in how they spell NaN, and have no infinity.
    highest = (1 << width) - 1
    if kind == "float":
        highest = nan_ordinal(x.dtype)
        value = ops.minimum(ordinal_unless_nan(x), highest)
    elif kind == "signed":
        widened = x.astype("i32" if width <= 32 else "i64")
        value = ops.bitcast_convert(widened, unsigned(width)) + (1 << (width - 1))
    else:
        value = x.astype(unsigned(width))
    return Ordinal(highest - value if descending else value, width)


def zero_ordinal(dtype: DType) -> int:
    """The ascending ordinal of a float's zero, which is also the bit pattern of its infinity."""
    return int(np.array(np.inf, dtype).view(f"u{dtype.itemsize}"))


def nan_ordinal(dtype: DType) -> int:
    return 2 * zero_ordinal(dtype) + 1


def float_bits(x: Value) -> Value:
    """A float's bit pattern, as ui32 or ui64."""
    width = bit_width(x.dtype)
    return ops.bitcast_convert(x, f"ui{width}").astype(unsigned(width))


def ordinal_unless_nan(x: Value) -> Value:
    """A float's ascending ordinal, except that NaNs, which all lie above infinity, are not equal to each other."""
    bits, zero, sign = float_bits(x), zero_ordinal(x.dtype), 1 << (bit_width(x.dtype) - 1)
    return ops.select(bits >= sign, (zero + sign) - bits, bits + zero)
