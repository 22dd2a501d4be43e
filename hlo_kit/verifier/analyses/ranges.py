"""The range of an elementwise op's result, from the ranges of its operands."""

import operator
from collections.abc import Callable
from itertools import product, zip_longest
from typing import Any

import numpy as np

from hlo_kit.ir import DType, bit_width, kind_of
from hlo_kit.verifier.analyses.elementwise import DIRECTIONS, SHIFTS, Step, evaluate
from hlo_kit.verifier.analyses.facts import (
    CONTINUOUS,
    MOST_ELEMENTS,
    Facts,
    Reach,
    any_of,
    chosen_from,
    compact,
    exactly,
    of_array,
)

# Each is monotone in every operand, so its extremes lie at the corners of the operands' ranges.
ON_INTEGERS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "clamp": lambda low, x, high: min(max(x, low), high),
    "convert": int,
    "bitcast_convert": int,
    "divide": lambda a, b: abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1),
    "maximum": max,
    "minimum": min,
    "multiply": operator.mul,
    "negate": operator.neg,
    "shift_left": operator.lshift,
    "shift_right_arithmetic": operator.rshift,
    "shift_right_logical": operator.rshift,
    "subtract": operator.sub,
}
_ON_BOOLEANS: dict[str, Callable[..., int]] = {"and": min, "or": max, "not": lambda x: 1 - x}
_CURVES = {"exponential", "log", "logistic", "sqrt", "tanh"}
_ON_FLOATS = _CURVES | {
    *("add", "ceil", "clamp", "convert", "divide", "floor", "maximum", "minimum", "multiply", "negate"),
    *("round_nearest_afz", "round_nearest_even", "subtract"),
}
_LIMITERS = {"and", "clamp", "cosine", "logistic", "maximum", "minimum", "remainder", "sine", "tanh"}
_LEAVE_NO_GAPS = {"add", "subtract", "negate", "convert", "bitcast_convert", "shift_right_logical", "divide"}


def apply(step: Step, operands: list[Facts], dtypes: list[DType], shape: tuple[int, ...] | None = None) -> Facts:
    """Computed where the operands are known and few, and otherwise bounded. `shape` is the result's, if static."""
    if all(facts.is_exact for facts in operands):
        arrays = [facts.elements(dtype) for facts, dtype in zip(operands, dtypes, strict=True)]
        if np.broadcast(*arrays).size <= MOST_ELEMENTS and (array := evaluate(step, *arrays)) is not None:
            return of_array(array, shape)
    return _bound(step, operands, dtypes)


def _bound(step: Step, operands: list[Facts], dtypes: list[DType]) -> Facts:
    if step.name == "select":
        return chosen_from(operands[1:])
    result = _range(step, operands, dtypes)
    unknown = [slot for slot, facts in enumerate(operands) if not facts.is_exact]
    if len(unknown) != 1 or result is any_of(step.dtype) or kind_of(step.dtype) == "bool":
        return result
    slot, x = unknown[0], operands[unknown[0]]
    limits = []
    for limit in x.limits:
        image = _range(step, [*operands[:slot], exactly(limit), *operands[slot + 1 :]], dtypes)
        limits += [image.low, image.high] * bool(image.reach)
    # Any other range may be wider than the truth, so that a limit which it seems to meet is never reached.
    if step.name in _LIMITERS and (x.limits or x[:2] == any_of(dtypes[slot])[:2]):
        limits += [end for end, old in zip(result[:2], x[:2], strict=True) if end != old or end == 0]
    return result.limited_by(limits)


def _range(step: Step, operands: list[Facts], dtypes: list[DType]) -> Facts:
    kinds = {kind_of(dtype) for dtype in (*dtypes, step.dtype)}
    if "complex" in kinds:
        found = None
    elif step.name == "compare":
        found = _compare(step, *operands)
    elif step.name == "abs":
        found = _magnitude(operands[0], step.dtype)
    elif "float" in kinds:
        found = _on_floats(step, operands, dtypes)
    else:
        found = _on_integers(step, operands, dtypes)
    return any_of(step.dtype) if found is None else found


def unwrapped(name: str, operands: list[Facts]) -> Facts:
    """The range that integer arithmetic would have in a type of unlimited width."""
    function = ON_INTEGERS.get(name) or _ON_BOOLEANS[name]
    return _spanning(name, operands, [function(*corner) for corner in _corners(operands)])


def _corners(operands: list[Facts]) -> list[tuple[Any, ...]]:
    return list(product(*({facts.low, facts.high} for facts in operands)))


def _spanning(name: str, operands: list[Facts], corners: list[Any], nan: bool = False) -> Facts:
    """Where only one operand varies, the result reaches its ends when that operand does."""
    varying = [facts for facts in operands if not facts.is_splat]
    result = Facts(min(corners), max(corners), nan=nan).loosened()
    if len(varying) != 1 or result.is_splat:
        return result._replace(reach=Reach.ENDS) if _form_a_grid(varying) else result
    dense = (
        name in _LEAVE_NO_GAPS
        and isinstance(result.low, int)
        and (name in ("add", "subtract") or varying[0] is operands[0])
    )
    reach = min(varying[0].reach, Reach.EVERY_INTEGER if dense else Reach.ENDS)
    return Facts(result.low, result.high, reach, nan, _outcomes(name, varying[0]))


def _form_a_grid(varying: list[Facts]) -> bool:
    """Whether each varies along dimensions of its own, so that every combination of their elements occurs."""
    shapes = [compact(facts.array).shape for facts in varying if facts.array is not None and not facts.nan]
    if len(shapes) != len(varying):
        return False
    return all(sum(size > 1 for size in sizes) < 2 for sizes in zip_longest(*shapes, fillvalue=1))


def _outcomes(name: str, x: Facts) -> int:
    if x.random and (name in _CURVES or name in _LIMITERS):
        return CONTINUOUS
    return int(x.high - x.low + 1) if x.is_uniform else x.random


def _compare(step: Step, a: Facts, b: Facts) -> Facts | None:
    if a.nan or b.nan or step.total_order:
        return None
    if step.direction in ("EQ", "NE"):
        return exactly(int(step.direction == "NE")) if a.high < b.low or b.high < a.low else None
    return _spanning("compare", [a, b], [int(DIRECTIONS[step.direction](*corner)) for corner in _corners([a, b])])


def _magnitude(x: Facts, dtype: DType) -> Facts | None:
    if x.low > 0 or (x.low == 0 and isinstance(x.low, int)):
        return x._replace(array=None, limits=())
    largest = max(-x.low, x.high)
    if x.is_uniform and x.low < 0 <= x.high and largest <= any_of(dtype).high:
        return Facts(0, largest, Reach.EVERY_INTEGER, random=x.random)
    return Facts(type(largest)(max(0, -x.high)), largest, nan=x.nan) if largest <= any_of(dtype).high else None


def _on_floats(step: Step, operands: list[Facts], dtypes: list[DType]) -> Facts | None:
    name, first = step.name, operands[0]
    if name in ("sine", "cosine"):
        return Facts(-1.0, 1.0, nan=True)
    if name == "bitcast_convert":
        # The floats that are not negative have the order of their bits.
        monotone = kind_of(dtypes[0]) != "float" and 0 <= first.low <= first.high < 2 ** (bit_width(step.dtype) - 1)
    else:
        monotone = name in _ON_FLOATS and kind_of(step.dtype) != "bool"
    if not monotone or (name == "divide" and operands[1].low <= 0 <= operands[1].high):
        return None
    corners = zip(*_corners(operands), strict=True)
    results = evaluate(step, *(np.array(column, dtype) for column, dtype in zip(corners, dtypes, strict=True)))
    if results is None or np.isnan(results).any():
        return None
    nan = any(facts.nan for facts in operands)
    if kind_of(step.dtype) != "float":
        return None if nan else _spanning("round", operands, [int(result) for result in results])
    # Zero times infinity can lie inside the ranges.
    nan |= name == "multiply" and bool(np.isinf(results).any())
    return _spanning(name, operands, [float(result) for result in results], nan)


def _on_integers(step: Step, operands: list[Facts], dtypes: list[DType]) -> Facts | None:
    name, first, last, limits = step.name, operands[0], operands[-1], any_of(step.dtype)
    if kind_of(step.dtype) == "bool":
        return unwrapped(name, operands) if name in _ON_BOOLEANS else None
    if name in ("xor", "add"):  # Random bits stay random when anything independent is mixed into them.
        for bits, other in (operands, operands[::-1]):
            is_apart = other.is_exact or other[:2] == limits[:2]  # A narrower range may be a part of these very bits.
            if bits.is_uniform and _covers(bits, limits.high - limits.low + 1) and is_apart:
                return bits
    if name in ("and", "or", "xor"):
        return _bitwise(name, *sorted(operands, key=lambda facts: facts.is_splat))
    if name == "remainder":
        return _remainder(first, last)
    if name in ("convert", "bitcast_convert") and _covers(first, limits.high - limits.low + 1):
        return limits._replace(reach=Reach.EVERY_INTEGER, random=first.random)
    if name == "shift_right_logical" and first.low < 0:
        span = 2 ** bit_width(step.dtype)
        whole = Facts(0, span - 1)
        operands = [whole._replace(reach=first.reach, random=first.random) if _covers(first, span) else whole, last]
    if (
        name not in ON_INTEGERS
        or (name == "divide" and last.low <= 0 <= last.high)
        or (name in SHIFTS and not 0 <= last.low <= last.high < bit_width(step.dtype))
        or (name == "bitcast_convert" and bit_width(dtypes[0]) != bit_width(step.dtype))
    ):
        return None
    result = unwrapped(name, operands)
    return result if limits.low <= result.low and result.high <= limits.high else None


def _covers(x: Facts, modulus: int) -> bool:
    """Whether `x` leaves every remainder."""
    return x.reach == Reach.EVERY_INTEGER and bool(x.high - x.low + 1 >= modulus)


def _bitwise(name: str, x: Facts, mask: Facts) -> Facts | None:
    if name == "and":
        if mask.is_splat and mask.low > 0 and not mask.low & (mask.low + 1) and _covers(x, mask.low + 1):
            return Facts(0, mask.low, Reach.EVERY_INTEGER, random=x.random)
        highs = [facts.high for facts in (x, mask) if facts.low >= 0]
        return Facts(0, min(highs)).loosened() if highs else None
    if min(x.low, mask.low) < 0:
        return None
    if mask.is_splat and not mask.low % 2 ** x.high.bit_length():
        return unwrapped("add", [x, mask])
    return Facts(0, 2 ** max(x.high, mask.high).bit_length() - 1)


def _remainder(x: Facts, divisor: Facts) -> Facts | None:
    if divisor.low <= 0 <= divisor.high:
        return None
    smallest, largest = sorted((abs(divisor.low), abs(divisor.high)))
    if -smallest < x.low and x.high < smallest:
        return x._replace(array=None, limits=())
    low, high = max(min(x.low, 0), 1 - largest), min(max(x.high, 0), largest - 1)
    every = divisor.is_splat and x.reach == Reach.EVERY_INTEGER and (x.low <= 0 <= x.high or _covers(x, largest))
    return Facts(low, high, Reach.EVERY_INTEGER, random=x.random) if every else Facts(low, high).loosened()
