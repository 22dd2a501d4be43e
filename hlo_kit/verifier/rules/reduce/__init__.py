"""Reducers, their init values and their accumulators."""

from functools import cache
from typing import NamedTuple

import ml_dtypes

from hlo_kit.ir import DType, kind_of
from hlo_kit.ir.editing import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import integer_limits
from hlo_kit.verifier.analyses.indexing import access_of, may_collide, updates_per_batch
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, terms_combined
from hlo_kit.verifier.analyses.regions import plain_operation, region_of

SUMS = (*REDUCTIONS, "scatter")


class Sum(NamedTuple):
    dtype: DType
    terms: int
    """The most that can go into one element of the result."""
    addends: Value


def sum_of(op: Op, analysis: Analysis) -> Sum | None:
    region = region_of(op, analysis)
    if region is None or plain_operation(region) != "add":
        return None
    if name_of(op) != "scatter":
        terms, addends = terms_combined(op, analysis), op.operands[0]
    elif (access := access_of(op, analysis)) and may_collide(op, analysis):
        terms, addends = updates_per_batch(access), op.operands[2]
    else:
        return None
    return Sum(region.dtypes[0], int(terms), addends) if terms >= 2 else None


@cache
def largest_count(dtype: DType) -> int:
    """How far adding ones gets."""
    if kind_of(dtype) in ("float", "complex"):
        return int(2 ** (ml_dtypes.finfo(dtype).nmant + 1))
    return integer_limits(dtype)[1]
