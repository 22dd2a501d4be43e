"""Division, shifts, bitcasts, and values that do not fit their type."""

import math
from functools import cache

from hlo_kit.ir import DType, bit_width, kind_of
from hlo_kit.ir.limits import epsilon, integer_limits, largest_finite
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op


def conversion(op: Op, analysis: Analysis) -> tuple[DType, DType] | None:
    """The element types that an op goes from and to, unless it has no elements."""
    source, target = analysis.dtype_of(op.operands[0]), analysis.dtype_of(op.result)
    return None if source is None or target is None else (source, target)


@cache
def room_in(source: DType, target: DType) -> tuple[float, float] | None:
    """The values that convert as one would expect. None if that is all of them."""
    if "complex" in (kind_of(source), kind_of(target)) or "bool" in (kind_of(source), kind_of(target)):
        return None
    if kind_of(target) == "float":
        largest = largest_finite(target) * (1 + epsilon(target) / 4)
        always_fits = kind_of(source) == "float" and largest_finite(source) <= largest
        return None if always_fits else (-largest, largest)
    low, high = integer_limits(target)
    if kind_of(source) == "float":
        return min(low, math.nextafter(low - 1, 0)), math.nextafter(high + 1, 0)
    # Taking a negative number as unsigned keeps its bits, and is `convert-changes-value`.
    return (low or -(high + 1) // 2, high) if bit_width(target) < bit_width(source) else None
