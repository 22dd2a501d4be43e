"""The inputs and constants of a case, as one list whose values can be changed."""

from typing import NamedTuple

from hlo_kit.differential.loops import steering_values
from hlo_kit.differential.ops import array_in
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.ir import Module, mlir, to_attribute
from hlo_kit.ir.navigation import Value, body_of
from hlo_kit.runtime import Array


class Tensor(NamedTuple):
    array: Array
    steers_a_loop: bool


def tensors_of(case: Case) -> list[Tensor]:
    steering = steering_values(case.module)
    arguments = body_of(case.module.functions()["main"]).arguments
    held: list[tuple[Array, Value]] = [*zip(case.inputs or (), arguments, strict=False)]
    held += [(array, op.result) for op, array in _constants(case.module)]
    return [Tensor(array, value in steering) for array, value in held]


def with_tensors(case: Case, changed: dict[int, Array]) -> Case:
    """The case with new values at some positions of `tensors_of(case)`."""
    inputs = case.inputs and tuple(changed.get(position, array) for position, array in enumerate(case.inputs))
    first = len(inputs or ())
    if all(position < first for position in changed):
        return Case(case.module, inputs)
    edit = Edit(case)
    for position, (op, _) in enumerate(_constants(edit.module), first):
        if position in changed:
            op.attributes["value"] = to_attribute(changed[position], op.context)
    return Case(edit.module, inputs)


def _constants(module: Module) -> list[tuple[mlir.Operation, Array]]:
    return [(op, array) for op in module.operations() if (array := array_in(op)) is not None]
