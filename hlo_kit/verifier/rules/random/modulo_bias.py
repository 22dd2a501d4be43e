"""Too few random bits for the number of results.

Unless that number divides the number of values that the bits can take, some results come up once more often than the
rest. This is so for a remainder, and for bits that are scaled and then rounded down. It reports a bias of more than one
part in 1,024. Bits that are also compared, as in rejection sampling, are not reported, and neither are the two
remainders of a double-width draw.
"""

import numpy as np

from hlo_kit.ir.limits import is_integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.facts import Facts, Reach, compact
from hlo_kit.verifier.analyses.flow import users
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.random import TOLERATED, is_evened_out, takes_a_draw


@rule(
    "warning",
    "remainder",
    "divide",
    "shift_right_logical",
    "convert",
    help="draw wider bits, such as 64 for a 32-bit range",
)
def check(op: Op, analysis: Analysis) -> Finding | None:
    if not takes_a_draw(op, analysis) or (dtype := analysis.dtype_of(op.result)) is None or not is_integer(dtype):
        return None
    for frame, (result, *operands) in analysis.cases(op, [op.result, *op.operands]):
        for values, span, how in _reductions(op, result, operands):
            rounds, favoured = divmod(values, span)
            if favoured and rounds < TOLERATED and not is_evened_out(op, analysis, frame):
                odds = (
                    f"are {1 + 1 / rounds:.4g} times as likely as the rest" if rounds else "are all that ever come up"
                )
                evidence = f"of {values} values {how} {span}, {favoured} results {odds}{when(frame)}"
                return Finding("this draw from random bits is biased", evidence)
    return None


def _reductions(op: Op, result: Facts, operands: list[Facts]) -> list[tuple[int, int, str]]:
    """How many equally likely values become how many results."""
    bits, divisor = operands[0], operands[-1]
    if bits.is_uniform and divisor.is_exact and _takes_remainder(op):
        spans = [divisor.low] if divisor.array is None else np.unique(compact(divisor.array)).tolist()
        return [(bits.high - bits.low + 1, span, "modulo") for span in spans if span > 0]
    span = result.high - result.low + 1
    is_scaled = bits.reach == Reach.ENDS and result.random and span < bits.random
    return [(bits.random, span, "scaled to")] if is_scaled else []


def _takes_remainder(op: Op) -> bool:
    """Some front ends write it as `a - a / n * n`."""
    products = (user for user, _ in users(op.result) if name_of(op) == "divide" and name_of(user) == "multiply")
    is_subtracted = any((name_of(user), slot) == ("subtract", 1) for p in products for user, slot in users(p.result))
    return name_of(op) == "remainder" or is_subtracted
