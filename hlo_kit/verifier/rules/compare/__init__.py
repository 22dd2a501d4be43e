"""`compare_type` against the element type."""

from hlo_kit.ir import DType, kind_of
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op

COMPARES = ("compare", "chlo.broadcast_compare")

_ALLOWED = {
    "bool": ("UNSIGNED",),
    "unsigned": ("UNSIGNED",),
    "signed": ("SIGNED",),
    "float": ("FLOAT", "TOTALORDER"),
    "complex": ("FLOAT",),
}


def compared(op: Op, analysis: Analysis) -> DType | None:
    tensor = analysis.type_of(op.operands[0])
    return None if tensor is None else tensor.dtype


def allowed_for(dtype: DType) -> tuple[str, ...]:
    """The first is what a compare without the attribute does."""
    return _ALLOWED[kind_of(dtype)]
