"""Swap an element type for i32 or f32 throughout, so that any unusual type that is left is part of the fault."""

import numpy as np

from hlo_kit.differential.ops import array_in
from hlo_kit.differential.reduce.case import USUAL_TYPES, Case
from hlo_kit.differential.reduce.edit import Edit
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.ir import DType, Module, TensorType, dtype_name, kind_of, to_attribute
from hlo_kit.ir.editing import sync_type
from hlo_kit.ir.limits import (
    is_integer,
)
from hlo_kit.ir.navigation import Value, tensor_of
from hlo_kit.runtime import Array

ORDER = (Stage.SHAPES, 1)


def run(problem: Problem) -> None:
    dtypes = dict.fromkeys(tensor.dtype for tensor in map(tensor_of, _values(problem.best.module)) if tensor)
    for old in (dtype for dtype in dtypes if dtype_name(dtype) not in USUAL_TYPES):
        new = np.dtype(np.int32 if is_integer(old) else np.float32)
        problem.consider(_swapped(problem.best, old, new))


def _values(module: Module) -> list[Value]:
    ops = list(module.operations())
    blocks = (block for op in ops for region in op.regions for block in region.blocks)
    return [
        *(argument for block in blocks for argument in block.arguments),
        *(each for op in ops for each in op.results),
    ]


def _swapped(case: Case, old: DType, new: DType) -> Case | None:
    def convert(array: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.real(array).astype(new) if array.dtype == old else array

    edit = Edit(case)
    for op in edit.module.operations():
        if (array := array_in(op)) is not None and array.dtype == old:
            op.attributes["value"] = to_attribute(convert(array), op.context)
        compared = tensor_of(op.operands[0]) if "compare_type" in op.attributes else None
        if compared and compared.dtype == old and kind_of(old) == "unsigned":
            del op.attributes["compare_type"]
    for value in _values(edit.module):
        if (tensor := tensor_of(value)) and tensor.dtype == old:
            value.set_type(TensorType(tensor.shape, new).to_mlir(value.context))
    for function in edit.module.functions().values():
        if len(function.regions[0].blocks):
            sync_type(function)
    if case.inputs is not None:
        edit.inputs = [*map(convert, case.inputs)]
    return edit.finish(keep_dead_ops=True)
