"""A conversion of a value that the new type cannot hold.

The spec leaves the result open. A float that is NaN, negative for an unsigned type, or too large saturates on one
back end and wraps on another. A narrower integer wraps, a narrower float overflows, and a run of indices turns into
repeats.
"""

import math
from functools import cache

import ml_dtypes
import numpy as np

from hlo_kit.ir import DType, bit_width, dtype_name, kind_of
from hlo_kit.ir.editing import Value
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE, SHIFTS, integer_limits, is_integer
from hlo_kit.verifier.analyses.facts import Facts, Reach
from hlo_kit.verifier.analyses.flow import is_masked, users
from hlo_kit.verifier.analyses.program import Op, name_of, producer
from hlo_kit.verifier.analyses.search import spell
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion
from hlo_kit.verifier.rules.reduce import largest_count


@cache
def _room(source: DType, target: DType) -> tuple[float, float] | None:
    """The values that convert as one would expect. None if that is all of them."""
    if "complex" in (kind_of(source), kind_of(target)) or "bool" in (kind_of(source), kind_of(target)):
        return None
    if kind_of(target) == "float":
        info = ml_dtypes.finfo(target)
        largest = float(info.max) * (1 + float(info.eps) / 4)
        return (
            None
            if kind_of(source) == "float" and float(ml_dtypes.finfo(source).max) <= largest
            else (-largest, largest)
        )
    low, high = integer_limits(target)
    if kind_of(source) == "float":
        return min(low, math.nextafter(low - 1, 0)), math.nextafter(high + 1, 0)
    # Taking a negative number as unsigned keeps its bits, and is `convert-changes-value`.
    return (low or -(high + 1) // 2, high) if bit_width(target) < bit_width(source) else None


@rule("warning", "convert", help="clamp the value first, or convert to a type that holds it")
def check(op: Op, analysis: Analysis) -> Finding | None:
    if (dtypes := conversion(op, analysis)) is None or (room := _room(*dtypes)) is None:
        return None
    if not any(map(is_integer, dtypes)) and _is_computed(op.operands[0], 3):
        return None  # Mixed precision narrows computed floats all the time; it is the constants that do not fit.
    if all(map(is_integer, dtypes)) and _takes_low_bits(op):
        return None
    for frame, (facts,) in analysis.cases(op, [op.operands[0]]):
        if (evidence := _misfit(facts, room, *dtypes)) and not is_masked(analysis, op.result, frame):
            return Finding(f"a value does not fit in {dtype_name(dtypes[1])}", evidence + when(frame))
    return None


def _is_computed(value: Value, steps: int) -> bool:
    """Whether at least so many elementwise ops lead up to a value."""
    maker = producer(value)
    return not steps or (
        maker is not None and name_of(maker) in ELEMENTWISE and _is_computed(maker.operands[0], steps - 1)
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
