"""Judging one float op, run on identical operands, against float64."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hlo_kit.differential.closeness import (
    Pair,
    Run,
    any_of,
    beyond_last_bits,
    beyond_ulps,
    differing,
    disputes,
    flush_limit,
    gap,
    magnitude,
    wide,
)
from hlo_kit.differential.ops import kind, term_count
from hlo_kit.differential.rounding.accumulation import exceeds_narrow_sum
from hlo_kit.differential.rounding.tolerances import Rounding, accuracy_of, rounding_of, term_positions
from hlo_kit.differential.rounding.widening import widen
from hlo_kit.differential.sides import Bench
from hlo_kit.ir import DType, Module, as_dtype, mlir
from hlo_kit.ir.limits import (
    epsilon,
    is_inexact,
    largest_finite,
    smallest_normal,
)
from hlo_kit.ir.surgery import isolate
from hlo_kit.runtime import Array

_ALGORITHM_TYPE = re.compile(r"[lr]hs_precision_type = (\w+)")
_SHAKES = (1, -1, 2, -2, 3, -3)
"""Units in the last place by which operands are moved, to see how the result responds."""
_RESPONSE_SAFETY = 8.0


@dataclass(frozen=True)
class Ruling:
    beyond: list[Array]
    """For each result, the elements that differ by more than rounding."""
    reference: Run | None = None
    """The results in float64, where it took them to decide."""
    error: float = 0.0
    """The larger side's error: for a sum, as a share of its terms' magnitudes."""
    unbounded: bool = False
    """They differ where any result is allowed, as when some order of summing overflows."""


def rule_on(bench: Bench, module: Module, op: mlir.Operation, operands: Run, pair: Pair) -> Ruling:
    """`operands` are the op's own, followed by what its regions capture."""
    rounding, masks = rounding_of(op), disputes(pair)
    # Two sides that both accumulate in bf16 agree here, and part as soon as their operands do. So measure it anyway.
    narrow_sum = rounding is Rounding.SUM and pair[0][0].itemsize < 4
    if rounding is Rounding.EXACT or not (any_of(masks) or narrow_sum):
        return Ruling(masks)
    for index, (a, b) in enumerate(zip(*pair, strict=True)):
        if is_inexact(a.dtype):
            masks[index] = beyond_ulps(a, b, accuracy_of(op, a.dtype).ulps)
    if rounding is Rounding.CHOICE or not (any_of(masks) or narrow_sum):
        return Ruling(masks)
    alone = widen(isolate(module, op))
    replay = _Replay(op, operands, pair, lambda changed: bench.judge.results(alone, changed))
    with np.errstate(all="ignore"):
        if rounding is Rounding.SUM:
            return replay.sum(max(side.operand_epsilon for side in bench.sides))
        return replay.product() if rounding is Rounding.PRODUCT else replay.by_response(rounding)


class _Replay:
    def __init__(self, op: mlir.Operation, operands: Run, pair: Pair, in_float64: Callable[[Run], Run]) -> None:
        self._op, self._operands, self._pair, self._in_float64 = op, operands, pair, in_float64
        self._reference = in_float64(operands)
        self._dtype = pair[0][0].dtype
        self._unbounded = False

    def sum(self, device_epsilon: float) -> Ruling:
        """In any order, each side is within n·eps/2·Σ|terms| of the truth."""
        op, dtype, count = self._op, self._dtype, term_count(self._op)
        terms = np.abs(self._with_terms(magnitude))
        # A dot may multiply in its operands' type before it accumulates in a wider one.
        coarsest = max(epsilon(self._operands[position].dtype) for position in term_positions(op))
        share = (count + 2) * epsilon(dtype) + coarsest + 2 * _operand_epsilon(op, dtype, device_epsilon)
        allowed = share * terms + count * flush_limit(dtype)
        regulated = (terms * (1 + share) < largest_finite(dtype)) & (
            dtype.kind != "c" or np.isfinite(self._reference[0])
        )
        beyond = self._beyond(0, np.where(regulated, allowed, np.inf))
        if not beyond.any():
            beyond = exceeds_narrow_sum(op, self._operands, self._pair)
        excess = self._error(0) - epsilon(dtype) * magnitude(self._reference[0]) - smallest_normal(dtype)
        usable = (terms > 0) & (terms < largest_finite(dtype)) & np.isfinite(excess)
        return self._ruling([beyond], float(np.max(excess / terms, where=usable, initial=0.0)))

    def product(self) -> Ruling:
        dtype = self._dtype
        highest = np.abs(self._with_terms(lambda terms: np.maximum(magnitude(terms), 1)))
        lowest = np.abs(
            self._with_terms(lambda terms: np.where(magnitude(terms) > 0, np.minimum(magnitude(terms), 1), 1))
        )
        allowed = 4 * term_count(self._op) * epsilon(dtype) * magnitude(self._reference[0])
        in_range = (highest < largest_finite(dtype)) & (lowest > smallest_normal(dtype))  # Whatever the order.
        return self._ruling([self._beyond(0, np.where(in_range, allowed, np.inf))])

    def by_response(self, rounding: Rounding) -> Ruling:
        shaken = [] if rounding is Rounding.ARITHMETIC else [self._shaken(rounding, ulps) for ulps in _SHAKES]
        masks, error = [], 0.0
        for index, (a, b, truth) in enumerate(zip(*self._pair, self._reference, strict=True)):
            if not is_inexact(a.dtype):
                masks.append(differing(a, b) & np.all([~differing(run[index], truth) for run in shaken], axis=0))
                continue
            response = np.max([np.zeros(a.shape), *(gap(run[index], truth, a.dtype) for run in shaken)], axis=0)
            if rounding is Rounding.OTHER:
                scale = magnitude(truth).max(initial=0)
                allowed = _RESPONSE_SAFETY * response + self._steps() * epsilon(a.dtype) * scale
                errors = self._error(index)
                error = max(error, float(np.max(errors, where=np.isfinite(errors), initial=0.0)))
            else:
                ulps, floor = accuracy_of(self._op, a.dtype)
                # As exp(y·log x), a power errs in proportion to its logarithm.
                stretch = 1 + magnitude(np.log(magnitude(truth))) / ulps if kind(self._op) == "power" else 1
                error_size = ulps * (epsilon(a.dtype) * (stretch * magnitude(truth) + floor) + flush_limit(a.dtype))
                allowed = 2 * (response + error_size)
            masks.append(self._beyond(index, np.where(self._is_unregulated(index), np.inf, allowed)))
        return self._ruling(masks, error)

    def _ruling(self, beyond: list[Array], error: float = 0.0) -> Ruling:
        return Ruling(beyond, self._reference, error, self._unbounded)

    def _steps(self) -> float:
        """How many roundings may fall on one element of a result."""
        if len(self._op.regions):
            return 8 + term_count(self._op)
        return 8 + 8 * math.sqrt(max(max(array.shape, default=1) for array in (*self._operands, *self._reference)))

    def _is_unregulated(self, index: int) -> Array:
        """Where no standard settles the result: complex or many-step arithmetic at the ends of the range, and the
        overflow of a type that has no infinity."""
        dtype, truth = self._pair[0][index].dtype, self._reference[index]
        floats = [wide(array) for array in self._operands if is_inexact(array.dtype)]
        many_steps = rounding_of(self._op) is Rounding.OTHER
        if not many_steps and not any(array.dtype.kind == "c" for array in (*floats, truth)):
            return np.asarray((np.abs(truth) > largest_finite(dtype)) & (dtype.itemsize == 1))
        edge = math.sqrt(largest_finite(dtype)) / 2
        extreme = [~(np.abs(array) < edge) | ((array != 0) & (np.abs(array) < 1 / edge)) for array in floats]
        if many_steps:
            return np.asarray(~np.isfinite(truth) | any(not (np.abs(array) < edge).all() for array in floats))
        return np.asarray(np.any(np.broadcast_arrays(~(np.abs(truth) < edge), *extreme), axis=0))

    def _shaken(self, rounding: Rounding, ulps: int) -> Run:
        random = np.random.default_rng(abs(ulps))
        changed = list(self._operands)
        for position, array in enumerate(changed[:1] if rounding is Rounding.FUNCTION else changed):
            if is_inexact(array.dtype):
                signs = random.choice((-1, 1), array.shape) if rounding is Rounding.OTHER else 1
                moved = np.asarray(wide(array) * (1 + ulps * epsilon(array.dtype) * signs)).astype(array.dtype)
                changed[position] = np.where(np.isfinite(moved), moved, array)
        return self._in_float64(changed)

    def _with_terms(self, change: Callable[[Array], Array]) -> Array:
        changed = list(self._operands)
        for position in term_positions(self._op):
            changed[position] = change(changed[position]).astype(changed[position].dtype)
        return self._in_float64(changed)[0]

    def _beyond(self, index: int, allowed: Array) -> Array:
        a, b = self._pair[0][index], self._pair[1][index]
        self._unbounded |= bool((np.isinf(allowed) & beyond_last_bits(a, b)).any())
        return np.asarray(gap(a, b, a.dtype) > allowed + smallest_normal(a.dtype))

    def _error(self, index: int) -> Array:
        errors = (gap(run[index], self._reference[index], run[index].dtype) for run in self._pair)
        return np.asarray(np.maximum(*errors))


def _operand_epsilon(op: mlir.Operation, dtype: DType, device_epsilon: float) -> float:
    """The module itself may let a dot or convolution round its operands first."""
    if "algorithm" in op.attributes:
        names = _ALGORITHM_TYPE.findall(str(op.attributes["algorithm"]))
        return max(epsilon(as_dtype("f16" if name == "tf32" else name)) for name in names)
    highest = "precision_config" in op.attributes and str(op.attributes["precision_config"]).count("HIGHEST") == 2
    is_product = kind(op) in ("dot_general", "dot", "convolution")
    return device_epsilon if is_product and not highest and dtype in (np.float32, np.complex64) else 0.0
