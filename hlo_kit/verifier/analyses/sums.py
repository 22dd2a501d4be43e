"""The sums that an op makes, whether it is a reduction, a scatter or a product of matrices."""

import math
from typing import NamedTuple

from hlo_kit.ir import DType
from hlo_kit.ir.attributes import attribute, fields
from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.collisions import may_collide
from hlo_kit.verifier.analyses.indexing import access_of
from hlo_kit.verifier.analyses.operands import inputs_of
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, terms_combined
from hlo_kit.verifier.analyses.regions import plain_operations, region_of

SUMS = (*REDUCTIONS, "scatter")
DOTS = ("dot", "dot_general")


class Sum(NamedTuple):
    dtype: DType
    terms: int
    """The most that can go into one element of the result."""
    factors: tuple[Value, ...]
    """Each term is the product of one element of each of these."""


@once_per_op
def sums_of(op: Op, analysis: Analysis) -> list[Sum]:
    if name_of(op) in DOTS:
        return _contraction(op, analysis)
    region = region_of(op, analysis)
    if region is None or "add" not in (names := plain_operations(region)):
        return []
    if name_of(op) != "scatter":
        terms, addends = terms_combined(op, analysis), inputs_of(op)
    elif (access := access_of(op, analysis)) and may_collide(op, analysis):
        terms, addends = access.rows_per_batch, list(op.operands)[len(names) + 1 :]
    else:
        return []
    slots = zip(names, region.dtypes, addends, strict=True)
    return [Sum(dtype, int(terms), (value,)) for name, dtype, value in slots if name == "add" and terms >= 2]


def _contraction(op: Op, analysis: Analysis) -> list[Sum]:
    lhs, result = analysis.type_of(op.operands[0]), analysis.type_of(op.result)
    # An algorithm names its own accumulator.
    if lhs is None or result is None or not lhs.is_static or attribute(op, "algorithm") is not None:
        return []
    axes = (-1,) if name_of(op) == "dot" else fields(op, "dot_dimension_numbers")["lhs_contracting_dimensions"]
    terms = math.prod(lhs.shape[axis] for axis in axes)
    return [Sum(result.dtype, terms, tuple(op.operands))] if terms >= 2 else []
