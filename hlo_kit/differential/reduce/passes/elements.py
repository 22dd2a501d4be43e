"""Set to zero the elements that do not matter, and bring the last few integers down to their thresholds."""

import numpy as np

from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import lowest
from hlo_kit.differential.reduce.tensors import tensors_of, with_tensors
from hlo_kit.ir.limits import (
    is_integer,
)
from hlo_kit.runtime import Array

ORDER = (Stage.VALUES, 1)

_MOST_MISSES = 8
_FEW = 2


def run(problem: Problem) -> None:
    for position, (array, steers) in enumerate(tensors_of(problem.best)):
        if not steers:
            array = _zero_parts(problem, position, array)
        if is_integer(array.dtype) and np.count_nonzero(array) <= _FEW:
            for index in np.flatnonzero(array):
                array = _lower(problem, position, array, int(index))


def _zero_parts(problem: Problem, position: int, array: Array) -> Array:
    """Where a fault needs many of the elements, finding which would take a test for each, so this gives up."""
    pending = [np.flatnonzero(array)]
    misses = 0
    while pending and misses < _MOST_MISSES + array.size.bit_length():
        part = pending.pop(0)
        zeroed = np.array(array)
        zeroed.flat[part] = 0
        if problem.consider(with_tensors(problem.best, {position: zeroed})):
            array = zeroed
        else:
            misses += 1
            pending += np.array_split(part, 2) if len(part) > 1 else []
    return array


def _lower(problem: Problem, position: int, array: Array, index: int) -> Array:
    """Never to zero, which as a loop's step would make it endless."""
    value = int(array.flat[index])

    def accepts(magnitude: int) -> bool:
        nonlocal array
        lowered = np.array(array)
        lowered.flat[index] = magnitude if value > 0 else -magnitude
        accepted = problem.consider(with_tensors(problem.best, {position: lowered}))
        array = lowered if accepted else array
        return accepted

    if abs(value) > 1 and not accepts(1) and accepts(abs(value) - 1):
        lowest(accepts, 1, abs(value) - 1)
    return array
