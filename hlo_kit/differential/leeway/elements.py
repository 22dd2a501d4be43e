"""Ops whose result the spec leaves open for certain operands. Every differing element must have such operands."""

import numpy as np

from hlo_kit.differential.closeness import wide
from hlo_kit.differential.leeway.dispute import Dispute, Evidence
from hlo_kit.ir import DType, bit_width, dtype_name, kind_of
from hlo_kit.ir.attributes import integer, is_set
from hlo_kit.ir.limits import epsilon, integer_limits, is_inexact, largest_count, largest_finite
from hlo_kit.runtime import Array


def division(dispute: Dispute) -> Evidence | None:
    lhs, rhs = dispute.operands
    if is_inexact(lhs.dtype):
        return None
    open_ended = wide(rhs) == 0
    if kind_of(lhs.dtype) == "signed":
        open_ended = open_ended | ((wide(lhs) == integer_limits(lhs.dtype)[0]) & (wide(rhs) == -1))
    return _where(dispute, open_ended, "the integer division is by zero or overflows")


def shift(dispute: Dispute) -> Evidence | None:
    count = dispute.operands[1]
    width = bit_width(count.dtype)
    return _where(dispute, (wide(count) < 0) | (wide(count) >= width), f"the shift count is outside 0 to {width - 1}")


def power(dispute: Dispute) -> Evidence | None:
    base, exponent = dispute.operands
    if is_inexact(base.dtype):
        return None
    return _where(dispute, (wide(base) == 0) & (wide(exponent) < 0), "zero is raised to a negative power")


def conversion(dispute: Dispute) -> Evidence | None:
    (source,) = dispute.operands
    target = dispute.pair[0][0].dtype
    if kind_of(source.dtype) == "complex" and kind_of(target) == "bool":
        return _where(dispute, (source.real == 0) & (source.imag != 0), "an imaginary number is converted to i1")
    return _where(dispute, _overflows(wide(source).real, target), f"the value does not fit in {dtype_name(target)}")


def iota(dispute: Dispute) -> Evidence | None:
    result = dispute.pair[0][0]
    counts: Array = np.indices(result.shape, sparse=True)[integer(dispute.op, "iota_dimension")]
    return _where(
        dispute, counts > largest_count(result.dtype), f"the count does not fit in {dtype_name(result.dtype)}"
    )


def random_numbers(dispute: Dispute) -> Evidence:
    low, high = map(wide, dispute.operands[:2])
    if "UNIFORM" in str(dispute.op.attributes["rng_distribution"]) and low < high:
        for side, (draws,) in enumerate(dispute.pair):
            if not np.all((low <= wide(draws)) & (wide(draws) <= high)):
                return Evidence(False, f"its uniform draws are not all between {low} and {high}", side)
    return Evidence(True, "the spec fixes neither the generator nor its seed")


def random_bits(dispute: Dispute) -> Evidence | None:
    if dispute.bench.sides[0] is dispute.bench.sides[1]:
        return None  # Each device must give the same bits for the same state.
    return Evidence(True, "each implementation may use its own variant of the generator")


def cholesky(dispute: Dispute) -> Evidence | None:
    matrices = wide(dispute.operands[0])
    lower = is_set(dispute.op, "lower")
    finite = np.isfinite(matrices)
    eigenvalues = np.linalg.eigvalsh(np.where(finite, matrices, 0), "L" if lower else "U")
    margin = matrices.shape[-1] * epsilon(dispute.operands[0].dtype) * eigenvalues[..., -1]
    indefinite = (eigenvalues[..., 0] <= margin) | ~finite.all(axis=(-2, -1))
    used = np.tri(matrices.shape[-1], dtype=bool)
    open_ended = indefinite[..., None, None] | ~(used if lower else used.T)
    return _where(dispute, open_ended, "the matrix is not positive definite or the triangle is the unused one")


def _overflows(values: Array, target: DType) -> Array:
    match kind_of(target):
        case "signed" | "unsigned":
            low, high = integer_limits(target)
            if values.dtype.kind == "f":
                return np.asarray(~((np.trunc(values) >= low) & (values < float(high + 1))))
            return np.asarray((values < low) | (values > high))
        case "float" if target.itemsize == 1:  # Most of these have no infinity, so devices saturate or give NaN.
            return np.asarray(~(np.abs(values) <= largest_finite(target)))
    return np.zeros((), bool)


def _where(dispute: Dispute, open_ended: Array, condition: str) -> Evidence | None:
    if (dispute.masks[0] & ~open_ended).any():
        return None
    return Evidence(True, f"wherever they differ {condition}, and the spec leaves that result to the device")
