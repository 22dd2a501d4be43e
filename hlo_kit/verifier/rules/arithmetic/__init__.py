"""Division, shifts, bitcasts, and values that do not fit their type."""

from hlo_kit.ir import DType
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op


def conversion(op: Op, analysis: Analysis) -> tuple[DType, DType] | None:
    """The element types that an op goes from and to, unless it has no elements."""
    source, target = analysis.type_of(op.operands[0]), analysis.type_of(op.results[0])
    return (source.dtype, target.dtype) if source and target and 0 not in source.shape else None
