"""A conversion of a value that the new type cannot hold.

The spec leaves the result open. A float that is NaN, negative for an unsigned type, or too large saturates on one
back end and wraps on another. A narrower integer wraps, a narrower float overflows, and a run of indices turns into
repeats.
"""

import math

import numpy as np

from hlo_kit.ir import DType, dtype_name, kind_of
from hlo_kit.ir.limits import is_integer, largest_count
from hlo_kit.ir.navigation import Value, producer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE, SHIFTS, Array
from hlo_kit.verifier.analyses.facts import Facts, Reach
from hlo_kit.verifier.analyses.flow import users
from hlo_kit.verifier.analyses.guards import beyond, is_masked
from hlo_kit.verifier.analyses.program import Op, made_by, name_of
from hlo_kit.verifier.analyses.spelling import spell
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion, room_in


@rule("warning", "convert", help="clamp the value first, or convert to a type that holds it")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (dtypes := conversion(op, analysis)) is None or (room := room_in(*dtypes)) is None:
        return None
    if not any(map(is_integer, dtypes)) and _is_computed(op.operands[0], 3):
        return None  # Mixed precision narrows computed floats all the time; it is the constants that do not fit.
    if all(map(is_integer, dtypes)) and _takes_low_bits(op):
        return None
    counts_as_float = is_integer(dtypes[0]) and not is_integer(dtypes[1])
    fine = (room[0], largest_count(dtypes[1])) if counts_as_float else room
    for frame, (facts,) in analysis.cases(op, [op.operands[0]], fine):
        if (evidence := _misfit(facts, room, *dtypes)) and not is_masked(analysis, op, frame, bad=_bad(facts, room)):
            return Finding(f"a value does not fit in {dtype_name(dtypes[1])}", evidence + when(frame))
    return None


def _bad(facts: Facts, room: tuple[float, float]) -> Array | None:
    """None where the fault is rounding, and no element is out of range."""
    marked = beyond(facts, *room)
    return marked if marked is not None and marked.any() else None


def _is_computed(value: Value, steps: int) -> bool:
    """Whether at least so many elementwise ops lead up to a value."""
    return not steps or (
        (maker := made_by(value, *ELEMENTWISE)) is not None and _is_computed(maker.operands[0], steps - 1)
    )


def _misfit(facts: Facts, room: tuple[float, float], source: DType, target: DType) -> str | None:
    if is_integer(target) and facts.nan and facts.array is not None:
        return "it is NaN"
    if facts.random and is_integer(source) and is_integer(target):
        return None
    value = facts.outside(*room)
    if kind_of(target) == "float" and value is not None and math.isinf(value) and np.isinf(np.array(value, target)):
        return None
    if value is not None:
        return f"it reaches {spell(np.array(value, source))}"
    is_run = is_integer(source) and facts.reach == Reach.EVERY_INTEGER and not facts.random
    if kind_of(target) == "float" and is_run and facts.low <= largest_count(target) < facts.high:
        return f"it takes every integer up to {facts.high}, and {largest_count(target) + 1} is rounded"
    return None


def _takes_low_bits(op: Op) -> bool:
    """Truncating is meant where bits are being mixed, or cut into words."""
    maker = producer(op.operands[0])
    neighbours = [user for user, _ in users(op.operands[0])] + ([maker] if maker else [])
    return any(name_of(other) in (*SHIFTS, "and", "xor", "or") for other in neighbours)
