"""A sum whose type cannot hold it.

Adding booleans is an `or`, so a count in i1 stops at 1. A count in i8 wraps after 127, and one in bf16 stalls at
256. This reports sums of booleans, counts with more terms than their type can count, and known sums that overflow.
"""

import math

import numpy as np

from hlo_kit.ir import bit_width, dtype_name, kind_of
from hlo_kit.ir.attributes import integers
from hlo_kit.ir.limits import integer_limits, is_integer, largest_count
from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import BOOL
from hlo_kit.verifier.analyses.facts import Facts
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of
from hlo_kit.verifier.analyses.sums import SUMS, Sum, sums_of
from hlo_kit.verifier.rule import Finding, rule


@rule("warning", *SUMS, help="convert to a wider type before adding, or use `or` if that is what is meant")
def check(op: Op, analysis: Analysis) -> Finding | None:
    return next(filter(None, (_overflow(op, analysis, found) for found in sums_of(op, analysis))), None)


def _overflow(op: Op, analysis: Analysis, found: Sum) -> Finding | None:
    dtype, terms, (value,) = found
    name = dtype_name(dtype)
    if kind_of(dtype) == "bool":
        return Finding("this sum is kept in i1, where it is an `or`", "true + true gives true, not 2")
    if math.isinf(terms) or (terms <= largest_count(dtype) and not is_integer(dtype)):
        return None
    facts = analysis.overall(op, value)
    if facts.low >= 0 and facts.high == 1 and terms > largest_count(dtype) and _is_count(op, analysis, value, facts):
        evidence = f"{terms} terms may each be 1, and {name} counts no further than {largest_count(dtype)}"
        return Finding(f"this count does not fit in {name}", evidence)
    tensor = analysis.type_of(value)
    # Wide unsigned sums are checksums, and wrap on purpose.
    must_fit = kind_of(dtype) == "signed" or (kind_of(dtype) == "unsigned" and bit_width(dtype) < 32)
    if name_of(op) == "reduce" and must_fit and facts.is_exact and tensor and tensor.is_static:
        elements = facts.elements(tensor.dtype).astype(np.float64)
        axes = integers(op, "dimensions") if elements.ndim else ()
        sums = elements.sum(axes) * (terms / np.prod([elements.shape[axis] for axis in axes]))
        low, high = integer_limits(dtype)
        if (wrong := sums[(sums < low) | (sums > high)]).size:
            evidence = f"it is {int(wrong[0])}, and {name} holds {low} to {high}"
            return Finding(f"this sum does not fit in {name}", evidence)
    return None


def _is_count(op: Op, analysis: Analysis, value: Value, facts: Facts) -> bool:
    if facts.array is not None or (name_of(op) == "scatter" and analysis.overall(op, op.operands[1]).is_exact):
        return False
    tensor = analysis.type_of(value)
    if facts.is_splat or (tensor and is_integer(tensor.dtype)):
        return True
    maker = made_by(origin(analysis, value, analysis.values.root, ("reshape", "transpose"))[0], "convert")
    return maker is not None and analysis.dtype_of(maker.operands[0]) == BOOL
