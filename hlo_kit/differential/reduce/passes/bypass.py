"""Put an operand, or else a constant, in the place of ops at any depth. This reaches into regions and functions."""

from functools import partial

import numpy as np

from hlo_kit.differential.loops import steering_values
from hlo_kit.differential.ops import is_constant, is_counted
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import sweep
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.editing import insert_constant, replace
from hlo_kit.ir.navigation import Value, producer, tensor_of

ORDER = (Stage.FINE, 1)


def run(problem: Problem) -> None:
    for choice in (0, -1):
        sweep(problem, lambda case: len(_movable(case.module)), partial(_without, choice))


def _movable(module: Module) -> list[mlir.Operation]:
    steering = steering_values(module)
    ops = (op for op in module.operations() if is_counted(op) and op.parent != module.mlir.operation)
    return [op for op in ops if steering.isdisjoint(op.results)]


def _without(choice: int, case: Case, chosen: slice) -> Case | None:
    edit = Edit(case)
    for op in reversed(_movable(edit.module)[chosen]):
        stand_ins = [_stand_in(op, result, choice) for result in op.results]
        found = [value for value in stand_ins if value is not None]
        if len(found) == len(stand_ins):
            replace(op, found)
    return edit.finish()


def _stand_in(op: mlir.Operation, result: Value, choice: int) -> Value | None:
    alike = [operand for operand in op.operands if operand.type == result.type]
    if op.parent is not None and op.parent.name == "stablehlo.sort":
        # A sort that compares constants may return any permutation, which makes a poor bug report.
        alike = [value for value in alike if (source := producer(value)) is None or not is_constant(source)]
        return alike[choice] if alike else None
    if alike:
        return alike[choice]
    tensor = tensor_of(result)
    return insert_constant(np.broadcast_to(np.ones((), tensor.dtype), tensor.shape), op) if tensor else None
