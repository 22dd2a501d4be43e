"""Find the turn of a loop that first goes wrong, and keep the body alone, with that turn's values as arguments."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit, count_ops_named, rebuild
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import each, lowest
from hlo_kit.ir import mlir
from hlo_kit.ir.editing import inline_block, insert, insert_constant, replace, set_yield
from hlo_kit.ir.navigation import body_of, tensor_of, terminator

ORDER = (Stage.COARSE, 5)

_LOOP = "stablehlo.while"
_MOST_TURNS = 2**31 - 1


def run(problem: Problem) -> None:
    if problem.best.inputs is not None:
        each(problem, lambda case: count_ops_named(case, _LOOP), partial(_offers, problem))


def _offers(problem: Problem, case: Case, position: int) -> Iterator[Case | None]:
    def goes_wrong_within(turns: int) -> bool:
        edit, _ = _limited(case, position, turns)
        probe = edit.finish()
        return probe is not None and problem.holds(probe)

    edit, loop = _limited(case, position, _MOST_TURNS)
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
    """The loop counts its turns in one more result, and stops at `turns`."""
    edit = Edit(case)
    old = edit.ops_named(_LOOP)[position]
    zero = insert_constant(np.array(0, np.int32), old)
    loop = rebuild(old, [*old.operands, zero], [*old.results.types, zero.type])
    replace(old, list(loop.results)[:-1])

    condition = body_of(loop, 0)
    count, end = condition.add_argument(zero.type, loop.location), terminator(condition)
    go_on, limit = end.operands[0], insert_constant(np.array(turns, np.int32), end)
    less = {"comparison_direction": mlir.Attribute.parse("#stablehlo<comparison_direction LT>", loop.context)}
    early = insert("stablehlo.compare", end, [count, limit], [go_on.type], less).result
    set_yield(condition, [insert("stablehlo.and", end, [go_on, early], [go_on.type]).result])

    body = body_of(loop, 1)
    count, end = body.add_argument(zero.type, loop.location), terminator(body)
    one = insert_constant(np.array(1, np.int32), end)
    set_yield(body, [*end.operands, insert("stablehlo.add", end, [count, one], [zero.type]).result])
    return edit, loop
