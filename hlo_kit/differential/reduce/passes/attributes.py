"""Drop the attributes that are no part of an op's definition, such as a front end's notes."""

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import sweep
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.attributes import attributes_of

ORDER = (Stage.FINE, 3)


def run(problem: Problem) -> None:
    sweep(problem, lambda case: len(_optional(case.module)), _without)


def _optional(module: Module) -> list[tuple[mlir.Operation, str]]:
    ops = (module.mlir.operation, *module.operations())
    return [(op, name) for op in ops for name in attributes_of(op) if "." in name or name in ("arg_attrs", "res_attrs")]


def _without(case: Case, chosen: slice) -> Case | None:
    edit = Edit(case)
    for op, name in _optional(edit.module)[chosen]:
        del op.attributes[name]
    return edit.finish(keep_dead_ops=True)
