"""An unstable sort whose ties can reorder a payload.

Without `is_stable = true`, elements that tie may come out in any order, and back ends differ. That shows when a
result in use holds something that the comparator does not look at, such as the indices of an argsort. Random keys
tie too: a million 32-bit keys hold about 116 equal pairs.
"""

from hlo_kit.ir.attributes import is_set
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.comparators import comparator_of, flaw_of, less
from hlo_kit.verifier.analyses.flow import used_results
from hlo_kit.verifier.analyses.operands import refute
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term
from hlo_kit.verifier.analyses.search import Element, Law
from hlo_kit.verifier.analyses.spelling import spell_witness
from hlo_kit.verifier.rule import Finding, Fix, rule

_FIXES = (
    Fix.of_flag("is_stable", "true", safe=False),
    Fix(r"(?<=\{)(?=\s*dimension\s*=)", "is_stable = true, ", safe=False),
    Fix(r"(?<=\))(?=\s*\(\s*\{)", " <{is_stable = true}>", safe=False),
)


def _ties(algebra: Algebra, region: Region, a: Element, b: Element, watched: tuple[int, ...] | None) -> Term:
    tie = ~less(algebra, region, a, b) & ~less(algebra, region, b, a)
    return tie if watched is None else tie & algebra.any([~algebra.same(a[index], b[index]) for index in watched])


@rule("warning", "sort", help="set is_stable = true, or break ties in the comparator")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if is_set(op, "is_stable") or (region := comparator_of(op, analysis)) is None:
        return None
    if (flaw := flaw_of(op, analysis)) and flaw.kind != "nan":
        return None
    inputs, read = list(op.operands), sorted(region.operands_read())
    twins = {inputs[index]: index for index in read}
    watched = {twins.get(inputs[slot], slot) for slot in used_results(op)}
    payloads = [index for index in watched - set(read) if not analysis.overall(op, inputs[index]).is_splat]
    law = Law(_ties, 2, (None if payloads else tuple(sorted(watched & set(read))),))
    if (witness := refute(op, analysis, region, law, nan=False)) is None:
        return None
    moved = f"operand {min(payloads)} follows them" if payloads else "they differ"
    evidence = f"{spell_witness(region, witness)} tie and may come out either way round, and {moved}"
    return Finding("the order of ties is left to the back end, and shows in the result", evidence, _FIXES)
