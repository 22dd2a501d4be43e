"""Integer arithmetic whose result is sure to leave its type.

The spec leaves signed overflow to the back end. Most wrap, and hashes rely on that, but an offset or a size that
wraps is a mistake. Unsigned arithmetic on 32 bits or more is taken to wrap on purpose, unless it goes below zero.
"""

import numpy as np

from hlo_kit.ir import DType, bit_width, dtype_name, kind_of
from hlo_kit.ir.limits import integer_limits, is_integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.facts import Facts
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.analyses.ranges import ON_INTEGERS, unwrapped
from hlo_kit.verifier.rule import Finding, rule


@rule("note", "add", "subtract", "multiply", "negate", "abs", "divide", help="compute in a wider type")
def check(op: Op, analysis: Analysis) -> Finding | None:
    name, dtype = name_of(op), analysis.dtype_of(op.operands[0])
    if dtype is None or not is_integer(dtype):
        return None
    if kind_of(dtype) == "unsigned" and bit_width(dtype) >= 32 and name != "subtract":
        return None
    for frame, operands in analysis.cases(op, list(op.operands)):
        value = _overflow(name, operands, dtype)
        if value is not None and not is_masked(analysis, op, frame):
            return Finding(f"the result does not fit in {dtype_name(dtype)}", f"it would be {value}{when(frame)}")
    return None


def _overflow(name: str, operands: list[Facts], dtype: DType) -> int | None:
    low, high = integer_limits(dtype)
    if any(facts.random for facts in operands):
        return None
    if name in ("abs", "divide"):
        negates = name == "abs" or operands[1].low == operands[1].high == -1
        return -low if low and negates and operands[0].includes(low) else None
    whole = unwrapped(name, operands)
    if (low <= whole.low and whole.high <= high) or whole.reach or not all(facts.is_exact for facts in operands):
        return whole.outside(low, high)
    arrays = [facts.elements(dtype) for facts in operands]
    if np.broadcast(*arrays).size > 4096:
        return None
    exact = np.asarray(ON_INTEGERS[name](*(array.astype(object) for array in arrays)))
    return next((int(value) for value in exact.flat if not low <= value <= high), None)
