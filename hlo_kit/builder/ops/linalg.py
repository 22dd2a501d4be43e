"""Products, convolutions, factorizations and Fourier transforms."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import DTypeLike

from hlo_kit.builder.arguments import axes_of, dtype_of, integer, integers, listed, one_of
from hlo_kit.builder.emit import emit_one, mistake
from hlo_kit.builder.ops.constants import as_value, as_values
from hlo_kit.builder.ops.shapes import broadcast_to
from hlo_kit.builder.ops.windows import Padding, Window
from hlo_kit.builder.value import Operand, Value
from hlo_kit.ir import DType, TensorType, mlir, stablehlo

Precision: TypeAlias = Literal["DEFAULT", "HIGH", "HIGHEST"]
FftType: TypeAlias = Literal["FFT", "IFFT", "RFFT", "IRFFT"]
Transpose: TypeAlias = Literal["NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]
DimensionPair: TypeAlias = tuple[Sequence[int], Sequence[int]]


def dot_general(
    lhs: Operand,
    rhs: Operand,
    contracting_dimensions: DimensionPair,
    batching_dimensions: DimensionPair = ((), ()),
    *,
    dtype: DTypeLike | None = None,
    precision: Precision = "DEFAULT",
) -> Value:
    """Each pair holds dimensions of `lhs`, then of `rhs`. The result has the batch, then `lhs`'s rest, then `rhs`'s."""
    operands = as_values([lhs, rhs])
    contracting = _of_each_side("contracting_dimensions", contracting_dimensions, operands)
    batching = _of_each_side("batching_dimensions", batching_dimensions, operands)
    shape = [operands[0].shape[axis] for axis in batching[0]]
    for value, summed, batch in zip(operands, contracting, batching, strict=True):
        shape += [size for axis, size in enumerate(value.shape) if axis not in summed + batch]
    return emit_one(
        "dot_general",
        operands,
        TensorType(tuple(shape), _product_dtype("dot_general", operands, dtype)),
        dot_dimension_numbers=stablehlo.DotDimensionNumbers.get(
            batching[0], batching[1], contracting[0], contracting[1]
        ),
        precision_config=_precision_config(precision),
    )


def _of_each_side(name: str, pair: DimensionPair, operands: Sequence[Value]) -> list[list[int]]:
    if len(listed(pair)) != 2:
        raise mistake("dot_general", operands, f"{name} must be a pair (those of lhs, those of rhs), not {pair!r}")
    return [list(axes_of(axes, value.ndim, name)) for value, axes in zip(operands, pair, strict=True)]


def matmul(lhs: Operand, rhs: Operand, *, dtype: DTypeLike | None = None, precision: Precision = "DEFAULT") -> Value:
    """As `np.matmul`."""
    left, right = as_values([lhs, rhs])
    if not left.ndim or not right.ndim or left.shape[-1] != right.shape[-min(right.ndim, 2)]:
        raise mistake("matmul", [left, right], "the inner dimensions differ")
    batch: tuple[int, ...] = ()
    if left.ndim > 1 and right.ndim > 2:
        try:
            batch = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
        except ValueError:
            raise mistake("matmul", [left, right], "the leading dimensions do not broadcast together") from None
        left, right = (broadcast_to(value, batch + value.shape[-2:]) for value in (left, right))
    axes = range(len(batch))
    return dot_general(left, right, ([-1], [-min(right.ndim, 2)]), (axes, axes), dtype=dtype, precision=precision)


def convolution(
    lhs: Operand,
    rhs: Operand,
    *,
    window_strides: Sequence[int] | None = None,
    padding: Padding | None = None,
    lhs_dilation: Sequence[int] | None = None,
    rhs_dilation: Sequence[int] | None = None,
    feature_group_count: int = 1,
    dtype: DTypeLike | None = None,
    precision: Precision = "DEFAULT",
) -> Value:
    """`lhs` and the result are `[batch, features, *space]`; `rhs` is `[out features, in features, *space]`."""
    image, kernel = as_values([lhs, rhs])
    if image.ndim != kernel.ndim or image.ndim < 2:
        raise mistake("convolution", [image, kernel], "both must have the same rank, of 2 or more")
    window = Window(image.ndim - 2, window_strides, padding, lhs_dilation, rhs_dilation)
    shape = (image.shape[0], kernel.shape[0], *window.positions(image.shape[2:], kernel.shape[2:]))
    space = list(range(2, image.ndim))
    return emit_one(
        "convolution",
        [image, kernel],
        TensorType(shape, _product_dtype("convolution", [image, kernel], dtype)),
        dimension_numbers=stablehlo.ConvDimensionNumbers.get(0, 1, space, 1, 0, space, 0, 1, space),
        window_strides=window.strides,
        padding=window.padding_attribute(),
        lhs_dilation=window.base_dilations,
        rhs_dilation=window.window_dilations,
        feature_group_count=integer("feature_group_count", feature_group_count, 1),
        batch_group_count=1,
        precision_config=_precision_config(precision),
    )


def _product_dtype(name: str, operands: Sequence[Value], dtype: DTypeLike | None) -> DType:
    if operands[0].dtype != operands[1].dtype:
        raise mistake(name, operands, "the element types differ: convert one with astype")
    return operands[0].dtype if dtype is None else dtype_of(dtype)


def _precision_config(precision: Precision) -> mlir.Attribute | None:
    one_of("precision", precision, get_args(Precision))
    return None if precision == "DEFAULT" else mlir.ArrayAttr.get([stablehlo.PrecisionAttr.get(precision)] * 2)


def cholesky(a: Operand, *, lower: bool = True) -> Value:
    return emit_one("cholesky", [as_value(a)], lower=bool(lower))


def triangular_solve(
    a: Operand,
    b: Operand,
    *,
    left_side: bool = True,
    lower: bool = True,
    unit_diagonal: bool = False,
    transpose_a: Transpose = "NO_TRANSPOSE",
) -> Value:
    one_of("transpose_a", transpose_a, get_args(Transpose))
    return emit_one(
        "triangular_solve",
        as_values([a, b]),
        left_side=bool(left_side),
        lower=bool(lower),
        unit_diagonal=bool(unit_diagonal),
        transpose_a=stablehlo.TransposeAttr.get(transpose_a),
    )


def fft(operand: Operand, fft_type: FftType, fft_length: Sequence[int]) -> Value:
    """Over the last `len(fft_length)` dimensions."""
    one_of("fft_type", fft_type, get_args(FftType))
    lengths = integers("fft_length", fft_length, 0)
    return emit_one("fft", [as_value(operand)], fft_type=stablehlo.FftTypeAttr.get(fft_type), fft_length=lengths)
