"""Set to zero the elements that do not matter, and bring the last few integers down to their thresholds."""

import operator

import numpy as np

from hlo_kit.differential.loops import LOOP, MOST_TURNS, limit_turns
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Observe, Problem
from hlo_kit.differential.reduce.search import lowest
from hlo_kit.differential.reduce.tensors import tensors_of, with_tensors
from hlo_kit.ir.editing import insert_constant
from hlo_kit.ir.limits import (
    is_integer,
)
from hlo_kit.runtime import Array

ORDER = (Stage.VALUES, 1)

_MOST_MISSES = 8
_FEW = 2


def run(problem: Problem) -> None:
    for position, (array, steers_a_loop) in enumerate(tensors_of(problem.best)):
        if not steers_a_loop:
            array = _zero_parts(problem, position, array)
        if is_integer(array.dtype) and np.count_nonzero(array) <= _FEW:
            for index in np.flatnonzero(array):
                array = _lower(problem, position, array, int(index), steers_a_loop)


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


def _lower(problem: Problem, position: int, array: Array, index: int, steers_a_loop: bool) -> Array:
    """Never so that a loop takes more turns, as it does with a lower start or step, or a lower bound to count down to.

    Each test of such a case could take the whole time limit.
    """
    value = int(array.flat[index])
    if abs(value) < 2:
        return array
    turns = _turns(problem.best, MOST_TURNS, problem.observe) if steers_a_loop else []
    if turns is None:
        return array

    def is_no_longer(case: Case) -> bool:
        now = _turns(case, min(max(turns) + 1, MOST_TURNS), problem.observe) if turns else []
        return now is not None and all(map(operator.le, now, turns))

    def accepts(magnitude: int) -> bool:
        nonlocal array
        lowered = np.array(array)
        lowered.flat[index] = magnitude if value > 0 else -magnitude
        candidate = with_tensors(problem.best, {position: lowered})
        accepted = problem.consider(candidate if is_no_longer(candidate) else None)
        array = lowered if accepted else array
        return accepted

    if not accepts(1) and accepts(abs(value) - 1):
        lowest(accepts, 1, abs(value) - 1)
    return array


def _turns(case: Case, limit: int, observe: Observe) -> list[int] | None:
    """How many each loop takes, up to `limit`. None where that cannot be seen, as for a loop inside another op."""
    edit = Edit(case)
    loops = edit.ops_named(LOOP)
    if any(loop.parent != edit.main for loop in loops):
        return None
    limited = [limit_turns(loop, insert_constant(np.array(limit, np.int32), loop)) for loop in loops]
    counts = edit.observed([list(loop.results)[-1] for loop in limited], observe)
    known = [int(count) for count in counts if count is not None]
    return known if len(known) == len(loops) else None
