"""A long sum in a type of 16 bits or fewer.

In bf16, 256 + 1 is 256. How much of such a sum is lost depends on the order of the additions, and on whether the
back end keeps it in f32, so devices disagree. Small integers wrap instead. Gradients are often summed this way on
purpose.
"""

from hlo_kit.ir import bit_width, dtype_name
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import is_integer
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.reduce import SUMS, largest_count, sum_of


@rule("note", *SUMS, help="convert to f32 or i32, add, and convert the result back")
def check(op: Op, analysis: Analysis) -> Finding | None:
    found = sum_of(op, analysis)
    if found is None or not 1 < bit_width(found.dtype) <= 16:
        return None
    name, most = dtype_name(found.dtype), largest_count(found.dtype)
    if is_integer(found.dtype):
        facts = analysis.overall(op, found.addends)
        fits = facts.is_exact or found.terms * max(facts.high, -facts.low) <= most
        evidence = None if fits else f"they may each be from {facts.low} to {facts.high}, and {name} ends at {most}"
    else:
        evidence = f"in {name}, {most} + 1 is {most}" if found.terms > most else None
    return Finding(f"{found.terms} terms are added in {name}", evidence) if evidence else None
