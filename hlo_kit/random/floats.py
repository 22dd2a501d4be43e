"""Floating-point distributions, on the same bits as JAX's.

Wherever a result must be exact, integers compute it: compilers reassociate float constants and flush denormals.
"""

import math
from functools import cache
from statistics import NormalDist

import ml_dtypes
import numpy as np
from numpy.typing import DTypeLike

from hlo_kit.builder import Operand, Value, ops
from hlo_kit.builder.arguments import Shape, dtype_of, shape_of
from hlo_kit.errors import BuildError
from hlo_kit.ir import DType, as_dtype, bit_width, dtype_name
from hlo_kit.ir.limits import largest_finite, smallest_normal
from hlo_kit.random.keys import Layout, bits, from_bits
from hlo_kit.random.parameters import as_in_jax, check_broadcasts, is_static, real_numbers
from hlo_kit.sorting.order import nan_ordinal, ordinal


def uniform(
    key: Operand,
    shape: Shape = (),
    dtype: DTypeLike | None = "f32",
    minval: Operand = 0.0,
    maxval: Operand = 1.0,
    *,
    layout: Layout = "partitionable",
) -> Value:
    """Uniform from `minval` up to `maxval`."""
    sizes, wanted = shape_of(shape), _float_dtype(dtype)
    check_broadcasts("minval", minval, sizes)
    check_broadcasts("maxval", maxval, sizes)
    unit = from_bits(lambda tiles: _unit(key, tiles, wanted, layout).astype(wanted), sizes, layout)
    if is_static(minval, maxval):
        lowest, highest = real_numbers("minval", minval), real_numbers("maxval", maxval)
        largest = largest_finite(wanted)
        if not ((lowest >= -largest) & (lowest <= highest) & (highest <= largest)).all():
            raise BuildError(
                f"minval and maxval must be finite in {dtype_name(wanted)} and in order, not {minval!r} and {maxval!r}"
            )
        if (lowest == 0).all() and (highest == 1).all():
            return unit
    low, high = (ops.as_value(bound, wanted).astype(wanted) for bound in (minval, maxval))
    return ops.maximum(low, unit * (high - low) + low)


def bernoulli(key: Operand, p: Operand = 0.5, shape: Shape | None = None, *, layout: Layout = "partitionable") -> Value:
    """True with probability `p`. A `p` that is NaN at run time gives false."""
    if is_static(p):
        known = real_numbers("p", p)
        if not ((known >= 0) & (known <= 1)).all():
            raise BuildError(f"p must be from 0 to 1, not {p!r}")
    chance = ops.as_value(p, as_dtype("f32"))
    sizes, dtype = chance.shape if shape is None else shape_of(shape), _float_dtype(chance.dtype, "p's dtype")
    check_broadcasts("p", chance, sizes)
    bound = ordinal(chance).value
    draw = ordinal(uniform(key, sizes, dtype, layout=layout)).value
    return draw < ops.select(bound == nan_ordinal(dtype), 0, bound)


def exponential(
    key: Operand, shape: Shape = (), dtype: DTypeLike | None = "f32", *, layout: Layout = "partitionable"
) -> Value:
    """Exponential with mean 1."""
    wanted = _float_dtype(dtype)
    steps = _steps(wanted)

    def draw(tiles: tuple[int, ...]) -> Value:
        complement = (steps - _step(key, tiles, wanted, layout)).astype(_working(wanted)) * (1 / steps)
        return abs(ops.log(complement)).astype(wanted)

    return from_bits(draw, shape_of(shape), layout)


def gumbel(
    key: Operand, shape: Shape = (), dtype: DTypeLike | None = "f32", *, layout: Layout = "partitionable"
) -> Value:
    """Standard Gumbel."""
    wanted = _float_dtype(dtype)

    def draw(tiles: tuple[int, ...]) -> Value:
        positive = ops.maximum(_unit(key, tiles, wanted, layout), smallest_normal(wanted))
        return (-ops.log(-ops.log(positive))).astype(wanted)

    return from_bits(draw, shape_of(shape), layout)


def normal(
    key: Operand, shape: Shape = (), dtype: DTypeLike | None = "f32", *, layout: Layout = "partitionable"
) -> Value:
    """Standard normal: the quantile of a uniform `x` in (-1, 1), which is `sqrt(2) * erfinv(x)`."""
    wanted = _float_dtype(dtype)
    return from_bits(lambda tiles: _quantile(_step(key, tiles, wanted, layout), wanted), shape_of(shape), layout)


def _quantile(step: Value, wanted: DType) -> Value:
    working, scale = _working(wanted), 2 * _steps(wanted)
    x = (4 * step + (1 - scale)).astype(working) * (1 / scale)
    center, radius, coefficients = _quantile_polynomial(working)
    t = (ops.sqrt(_SOFTENING - ops.log((1 - x) * (1 + x))) - center) * (1 / radius)
    ratio = ops.constant(coefficients[-1], working)
    for coefficient in coefficients[-2::-1]:
        ratio = ratio * t + coefficient
    return (ratio * x).astype(wanted)


_SOFTENING = 2.0
_DEGREES = {"f32": 12, "f64": 40}


@cache
def _quantile_polynomial(dtype: DType) -> tuple[float, float, list[float]]:
    """The quantile over `x`, as one polynomial in `t = sqrt(2 - log(1 - x*x))`, mapped from its range onto [-1, 1].

    The ratio is smooth in the logarithm near 0 and grows as its root in the tails, so in `t` it is almost a line and
    needs no branch.
    """

    def ratio(t: float) -> float:
        gap = math.exp(_SOFTENING - t * t)
        x = math.sqrt(-math.expm1(_SOFTENING - t * t))
        return -NormalDist().inv_cdf(gap / (1 + x) / 2) / x

    first, last = math.sqrt(_SOFTENING), math.sqrt(_SOFTENING + math.log(_steps(dtype)))
    series = np.polynomial.Chebyshev.interpolate(np.vectorize(ratio), _DEGREES[dtype_name(dtype)], (first, last))
    return (first + last) / 2, (last - first) / 2, np.polynomial.chebyshev.cheb2poly(series.coef).tolist()


def _unit(key: Operand, shape: tuple[int, ...], dtype: DType, layout: Layout) -> Value:
    """Uniform on the multiples of `dtype`'s epsilon in [0, 1), in the working dtype."""
    return _step(key, shape, dtype, layout).astype(_working(dtype)) * (1 / _steps(dtype))


def _step(key: Operand, shape: tuple[int, ...], dtype: DType, layout: Layout) -> Value:
    """A uniform signed integer below `_steps(dtype)`: the top bits of the narrowest draw that has enough."""
    mantissa = int(ml_dtypes.finfo(dtype).nmant)
    width = 8 if mantissa < 8 else bit_width(dtype)
    return (bits(key, shape, f"ui{width}", layout=layout) >> (width - mantissa)).astype("i64" if width == 64 else "i32")


def _steps(dtype: DType) -> int:
    return 1 << int(ml_dtypes.finfo(dtype).nmant)


def _working(dtype: DType) -> DType:
    return as_dtype("f64" if bit_width(dtype) == 64 else "f32")


def _float_dtype(given: DTypeLike | None, name: str = "dtype") -> DType:
    dtype = dtype_of(as_in_jax(given, "f32"), name=name)
    if dtype_name(dtype) not in ("bf16", "f16", "f32", "f64"):
        raise BuildError(f"{name} must be bf16, f16, f32 or f64, not {dtype_name(dtype)}")
    return dtype
