"""Drop one of the values that a loop, branch, sort, reduction or barrier handles side by side."""

from typing import Any

import numpy as np

from hlo_kit.differential.loops import carried_in, steering_values
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit, is_used
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import each
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.editing import make_constant, rebuild, set_yield
from hlo_kit.ir.navigation import body_of, returned, tensor_of

ORDER = (Stage.FINE, 0)

_REDUCTIONS = ("stablehlo.reduce", "stablehlo.reduce_window")
_BRANCHES = ("stablehlo.case", "stablehlo.if")
_NAMES = ("stablehlo.while", "stablehlo.sort", "stablehlo.optimization_barrier", *_REDUCTIONS, *_BRANCHES)


def run(problem: Problem) -> None:
    each(problem, lambda case: len(_lanes(case.module)), lambda case, position: [_without(case, position)])


def _lanes(module: Module) -> list[tuple[mlir.Operation, int]]:
    ops = [op for op in module.operations() if op.name in _NAMES and len(op.results) > 1]
    return [(op, lane) for op in ops for lane in range(len(op.results))]


def _without(case: Case, position: int) -> Case | None:
    edit = Edit(case)
    op, lane = _lanes(edit.module)[position]
    count = len(op.results)
    if op.name == "stablehlo.while" and lane in carried_in(op, steering_values(edit.module)):
        return None
    if op.name == "stablehlo.sort" and not any(map(is_used, _but(list(body_of(op).arguments), _parameters(op, lane)))):
        return None  # It is the only key.
    if is_used(op.results[lane]):
        if op.name in (*_REDUCTIONS, *_BRANCHES):
            return None
        op.results[lane].replace_all_uses_with(op.operands[lane])
    for block in (body_of(op, index) for index in range(len(op.regions))):
        if op.name != "stablehlo.sort":
            set_yield(block, _but(returned(block), [lane]))
        for parameter in _parameters(op, lane):
            argument = block.arguments[parameter]
            if op.name == "stablehlo.while":
                argument.replace_all_uses_with(op.operands[lane])
            elif tensor := tensor_of(argument):
                make_constant(block, argument, np.zeros((), tensor.dtype))
            else:
                return None
            block.erase_argument(parameter)
    operands = _but(list(op.operands), [] if op.name in _BRANCHES else [lane, count + lane])
    new = rebuild(op, operands, _but(list(op.results.types), [lane]))
    for old, result in zip(_but(list(op.results), [lane]), new.results, strict=True):
        old.replace_all_uses_with(result)
    op.erase()
    return edit.finish()


def _parameters(op: mlir.Operation, lane: int) -> list[int]:
    """The arguments of the op's regions that belong to a lane, the last first."""
    if op.name == "stablehlo.sort":
        return [2 * lane + 1, 2 * lane]
    if op.name in _REDUCTIONS:
        return [len(op.results) + lane, lane]
    return [] if op.name in _BRANCHES else [lane]


def _but(items: list[Any], positions: list[int]) -> list[Any]:
    return [item for position, item in enumerate(items) if position not in positions]
