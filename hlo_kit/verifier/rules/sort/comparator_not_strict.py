"""A comparator that is true for equal keys, or both ways round.

A sort needs a strict weak order. With LE or GE, each of two equal keys comes before the other, and a sort that
trusts its comparator runs past the end of its array or never ends. A stable sort loses the order of its ties.
"""

from hlo_kit.ir.attributes import enum
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.comparators import deciding_op, flaw_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, Fix, rule

_SUMMARIES = {
    "reflexive": "the comparator is true for equal keys",
    "symmetric": "the comparator is true both ways round",
}


@rule("error", "sort", help="use LT or GT, and set is_stable = true to keep ties in order")
def check(op: Op, analysis: Analysis) -> Finding | None:
    flaw = flaw_of(op, analysis)
    if flaw is None or flaw.kind not in _SUMMARIES:
        return None
    decider = deciding_op(op)
    direction = enum(decider, "comparison_direction")
    fixes = (Fix.of_enum(direction, f"{direction[0]}T", safe=False),) if direction in ("LE", "GE") else ()
    return Finding(_SUMMARIES[flaw.kind], f"{flaw.evidence}; XLA's CPU sort can crash or hang on that", fixes, decider)
