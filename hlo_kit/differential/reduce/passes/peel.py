"""Find the turn of a loop that first goes wrong, and keep the body alone, with that turn's values as arguments."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hlo_kit.differential.loops import LOOP, MOST_TURNS, limit_turns
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit, count_ops_named
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import each, lowest
from hlo_kit.ir import mlir
from hlo_kit.ir.editing import inline_block, insert_constant
from hlo_kit.ir.navigation import body_of, tensor_of

ORDER = (Stage.COARSE, 5)


def run(problem: Problem) -> None:
    if problem.best.inputs is not None:
        each(problem, lambda case: count_ops_named(case, LOOP), partial(_offers, problem))


def _offers(problem: Problem, case: Case, position: int) -> Iterator[Case | None]:
    def goes_wrong_within(turns: int) -> bool:
        edit, _ = _limited(case, position, turns)
        probe = edit.finish()
        return probe is not None and problem.holds(probe)

    edit, loop = _limited(case, position, MOST_TURNS)
    if loop.parent != edit.main or not all(map(tensor_of, loop.results)):
        return
    (total,) = edit.observed(list(loop.results)[-1:], problem.observe)
    if total is None or total < 2:
        return
    edit, loop = _limited(case, position, lowest(goes_wrong_within, 0, int(total)) - 1)
    state = edit.observed(list(loop.results), problem.observe)
    arguments = [edit.add_argument(result.type, array) for result, array in zip(loop.results, state, strict=True)]
    inline_block(loop, body_of(loop, 1), arguments)
    yield edit.finish()


def _limited(case: Case, position: int, turns: int) -> tuple[Edit, mlir.Operation]:
    edit = Edit(case)
    loop = edit.ops_named(LOOP)[position]
    return edit, limit_turns(loop, insert_constant(np.array(turns, np.int32), loop))
