"""The sums that an op makes, whether it is a reduction, a scatter, a loop or a product of matrices."""

import math
from typing import NamedTuple

from hlo_kit.ir import DType, bit_width
from hlo_kit.ir.attributes import attribute, fields
from hlo_kit.ir.navigation import Value, returned
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.collisions import may_collide
from hlo_kit.verifier.analyses.indexing import access_of, updates_of
from hlo_kit.verifier.analyses.operands import inputs_of
from hlo_kit.verifier.analyses.program import Op, loop_body, made_by, name_of
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, terms_combined
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.analyses.regions import plain_operations

SUMS = (*REDUCTIONS, "scatter", "while")
DOTS = ("dot", "dot_general")


class Sum(NamedTuple):
    dtype: DType
    terms: float
    """The most that can go into one element of the result; infinite along a dynamic dimension."""
    factors: tuple[Value, ...]
    """Each term is the product of one element of each of these."""


@once_per_op
def sums_of(op: Op, analysis: Analysis) -> list[Sum]:
    if name_of(op) in DOTS:
        return _contraction(op, analysis)
    if name_of(op) == "while":
        return _accumulations(op, analysis)
    region = region_of(op, analysis)
    if region is None or "add" not in (names := plain_operations(region)):
        return []
    if name_of(op) != "scatter":
        terms, addends = terms_combined(op, analysis), inputs_of(op)
    elif (access := access_of(op, analysis)) and may_collide(op, analysis):
        terms, addends = access.rows_per_batch, updates_of(op)
    else:
        return []
    slots = zip(names, region.dtypes, addends, strict=True)
    return [Sum(dtype, terms, (value,)) for name, dtype, value in slots if name == "add" and terms >= 2]


def _accumulations(loop: Op, analysis: Analysis) -> list[Sum]:
    """Only types of up to 16 bits are looked at, which spares nearly every loop the counting of its trips."""
    body, found = loop_body(loop), []
    for total, updated in zip(body.arguments, returned(body), strict=True):
        tensor = analysis.type_of(total)
        if tensor and bit_width(tensor.dtype) <= 16 and (adder := made_by(updated, "add")):
            addends = tuple(value for value in adder.operands if value != total)
            counts = (analysis.values.trips(loop, frame) or 0 for frame in analysis.frames(loop))
            if len(addends) == 1 and (terms := max(counts, default=0)) >= 2:
                found.append(Sum(tensor.dtype, terms, addends))
    return found


def _contraction(op: Op, analysis: Analysis) -> list[Sum]:
    lhs, result = analysis.type_of(op.operands[0]), analysis.type_of(op.result)
    # An algorithm names its own accumulator.
    if lhs is None or result is None or not lhs.is_static or attribute(op, "algorithm") is not None:
        return []
    axes = (-1,) if name_of(op) == "dot" else fields(op, "dot_dimension_numbers")["lhs_contracting_dimensions"]
    terms = math.prod(lhs.shape[axis] for axis in axes)
    return [Sum(result.dtype, terms, tuple(op.operands))] if terms >= 2 else []
