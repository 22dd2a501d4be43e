"""A comparator that tells -0 from +0, or one NaN from another.

TOTALORDER on raw floats is a sound order, but it is not NumPy's or JAX's: -0 comes before +0, and a NaN with its
sign bit set comes first. Which sign a computed NaN has differs between devices.
"""

from hlo_kit.ir import kind_of
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.comparators import comparator_of, deciding_op, flaw_of, less
from hlo_kit.verifier.analyses.elementwise import BOOL, Step
from hlo_kit.verifier.analyses.operands import refute
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term
from hlo_kit.verifier.analyses.search import Element, Law
from hlo_kit.verifier.analyses.specials import Specials, specials_of
from hlo_kit.verifier.analyses.spelling import spell_witness
from hlo_kit.verifier.rule import Finding, rule


def _splits(algebra: Algebra, region: Region, a: Element, b: Element, held: tuple[Specials, ...]) -> Term:
    excuses = []
    for index in region.operands_read():
        x, y = a[index], b[index]
        excuses.append(~algebra.same(x, y))
        unlike = algebra.apply(Step("compare", BOOL, "NE", total_order=True), x, y)
        excuses += [unlike & algebra.is_nan(x)] * (not held[index].unlike_nans)
        excuses += [unlike & ~algebra.is_nan(x)] * (not held[index].both_zeros)
    return less(algebra, region, a, b) & ~algebra.any(excuses)


@rule("note", "sort", help="replace each NaN by one positive NaN and -0 by +0 before comparing")
def check(op: Op, analysis: Analysis) -> Finding | None:
    region = comparator_of(op, analysis)
    if region is None or all(kind_of(dtype) != "float" for dtype in region.dtypes) or flaw_of(op, analysis):
        return None
    law = Law(_splits, 2, (tuple(specials_of(op, value, analysis) for value in op.operands),))
    witness = refute(op, analysis, region, law, nan=False) or refute(op, analysis, region, law)
    if witness is None:
        return None
    evidence = f"for {spell_witness(region, witness)} it says that a comes before b"
    return Finding("the comparator orders keys that NumPy and JAX take as equal", evidence, op=deciding_op(op))
