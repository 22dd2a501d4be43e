"""A random draw that can leave the range that it is meant for.

The remainder of signed bits is negative half of the time. Bits that are scaled to [0, 1) reach 1.0 if the float has
too few digits for them, and so does a uniform number rounded to a narrower float. The logarithm of a draw from [0,
1) can be infinite. An `rng` needs `a < b`.
"""

from hlo_kit.ir.attributes import enum
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.facts import Facts
from hlo_kit.verifier.analyses.flow import users
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.random import takes_a_draw


@rule(
    "warning",
    "remainder",
    "multiply",
    "divide",
    "convert",
    "log",
    "rng",
    help="draw unsigned bits, and keep no more of them than the float has digits",
)
def check(op: Op, analysis: Analysis) -> Finding | None:
    if name_of(op) != "rng" and not takes_a_draw(op, analysis):
        return None
    for frame, (result, *operands) in analysis.cases(op, [op.result, *op.operands]):
        if name_of(op) == "rng":
            a, b = operands[:2]
            if enum(op, "rng_distribution") == "UNIFORM" and a.low >= b.high and not (a.nan or b.nan):
                return Finding("the range of this draw is empty", f"a is {a.low} and b is {b.high}{when(frame)}")
            continue
        evidence = _excess(op, result, operands) if result.random and result.reach else None
        if evidence and not _is_corrected(op) and not is_masked(analysis, op, frame):
            return Finding("a random draw can leave its range", evidence + when(frame))
    return None


def _excess(op: Op, result: Facts, operands: list[Facts]) -> str | None:
    source = next((facts for facts in operands if facts.random), None)
    if source is None:
        return None
    if name_of(op) == "log":
        return "the smallest draw is exactly 0, whose logarithm is -inf" if source.low == 0 else None
    if name_of(op) == "remainder":
        return f"the remainder of signed bits goes down to {result.low}" if result.low < 0 < result.high else None
    reaches_one = isinstance(result.high, float) and (result.low, result.high) == (0, 1) and source.high != 1
    was_rounded = source.high < 1 if name_of(op) == "convert" else source.high >= 256 and source.high % 2 == 0
    return "the largest draw rounds up to exactly 1.0" if reaches_one and was_rounded else None


def _is_corrected(op: Op) -> bool:
    """Adding to a negative remainder mends it only if the sum is reduced again, or chosen by the sign."""

    def mends(user: Op) -> bool:
        if name_of(user) == "add" and name_of(op) == "remainder":
            return any(name_of(later) in ("remainder", "select") for later, _ in users(user.result))
        return name_of(user) in ("abs", "add", "clamp", "compare", "minimum")

    return any(mends(user) for user, _ in users(op.result))
