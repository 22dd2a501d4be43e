"""A long sum in a type of 16 bits or fewer.

In bf16, 256 + 1 is 256. How much of such a sum is lost depends on the order of the additions, and on whether the
back end keeps it in f32, so devices disagree. Small integers wrap instead. Gradients and products of matrices are often
summed this way on purpose.
"""

import math

from hlo_kit.ir import bit_width, dtype_name, kind_of
from hlo_kit.ir.limits import largest_count
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.ranges import unwrapped
from hlo_kit.verifier.analyses.sums import DOTS, SUMS, Sum, sums_of
from hlo_kit.verifier.rule import Finding, rule

_LONG = 255


@rule("note", *SUMS, *DOTS, help="convert to f32 or i32, add, and convert the result back")
def check(op: Op, analysis: Analysis) -> Finding | None:
    for found in sums_of(op, analysis):
        # A reduction of booleans is `accumulator-too-narrow`, while their product is often meant as an `or`.
        is_narrow = bit_width(found.dtype) <= 16 and (kind_of(found.dtype) != "bool" or len(found.factors) > 1)
        if is_narrow and (evidence := _loss(op, analysis, found)):
            count = "any number of" if math.isinf(found.terms) else found.terms
            return Finding(f"{count} terms are added in {dtype_name(found.dtype)}", evidence)
    return None


def _loss(op: Op, analysis: Analysis, found: Sum) -> str | None:
    name, most = dtype_name(found.dtype), largest_count(found.dtype)
    if kind_of(found.dtype) == "float":
        return f"in {name}, {most} + 1 is {most}" if found.terms > min(most, _LONG) else None
    factors = [analysis.overall(op, value) for value in found.factors]
    term = factors[0] if len(factors) == 1 else unwrapped("multiply", factors)
    if (len(factors) == 1 and term.is_exact) or found.terms * max(term.high, -term.low) <= most:
        return None
    return f"they may each be from {term.low} to {term.high}, and {name} ends at {most}"
