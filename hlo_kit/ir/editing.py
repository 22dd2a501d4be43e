"""Small steps for looking into a module and changing it in place."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from jaxlib.mlir import passmanager
from jaxlib.mlir._mlir_libs import _mlirHlo
from numpy.typing import NDArray

from hlo_kit.errors import UnsupportedError
from hlo_kit.ir.attributes import attributes_of
from hlo_kit.ir.bindings import mlir, stablehlo, summarize
from hlo_kit.ir.constants import to_attribute
from hlo_kit.ir.module import Module
from hlo_kit.ir.navigation import Value, body_of, terminator
from hlo_kit.ir.types import TensorType


def insert(
    name: str,
    before: mlir.Operation,
    operands: Sequence[Value] = (),
    results: Sequence[mlir.Type] = (),
    attributes: Mapping[str, mlir.Attribute] | None = None,
) -> mlir.Operation:
    """A new op without regions, just ahead of `before` and with its location."""
    return mlir.Operation.create(
        name,
        results=list(results),
        operands=list(operands),
        attributes=dict(attributes or {}),
        loc=before.location,
        ip=mlir.InsertionPoint(before),
    ).operation


def insert_constant(array: NDArray[Any], before: mlir.Operation) -> Value:
    result = TensorType.of(array).to_mlir(before.context)
    return insert("stablehlo.constant", before, (), [result], {"value": to_attribute(array, before.context)}).result


def make_constant(block: mlir.Block, value: Value, array: NDArray[Any]) -> None:
    """Give a value's users a constant instead, at the top of a block that holds them all."""
    value.replace_all_uses_with(insert_constant(array, block.operations[0].operation))


def replace(op: mlir.Operation, values: Sequence[Value]) -> None:
    """Erase an op, and give its users `values` for its results."""
    for result, value in zip(op.results, values, strict=True):
        result.replace_all_uses_with(value)
    op.erase()


def rebuild(op: mlir.Operation, operands: Sequence[Value], results: Sequence[mlir.Type]) -> mlir.Operation:
    """An op like `op` and just ahead of it, which takes over its regions. The caller erases the old one."""
    new = mlir.Operation.create(
        op.name,
        results=list(results),
        operands=list(operands),
        attributes=attributes_of(op),
        regions=len(op.regions),
        loc=op.location,
        ip=mlir.InsertionPoint(op),
    ).operation
    for index in range(len(op.regions)):
        body_of(op, index).append_to(new.regions[index])
    return new


def can_pass_through(op: mlir.Operation) -> bool:
    """Whether each result has the type of the operand in its position."""
    return [result.type for result in op.results] == [operand.type for operand in op.operands][: len(op.results)]


def pass_through(op: mlir.Operation) -> None:
    replace(op, list(op.operands)[: len(op.results)])


def inline_block(op: mlir.Operation, block: mlir.Block, arguments: Sequence[Value]) -> None:
    """Put the ops of one of `op`'s blocks in its place, as though that block ran once on `arguments`."""
    for parameter, argument in zip(block.arguments, arguments, strict=True):
        parameter.replace_all_uses_with(argument)
    *body, last = (view.operation for view in block.operations)
    for inner in body:
        inner.move_before(op)
    replace(op, list(last.operands))


def set_yield(block: mlir.Block, values: Sequence[Value]) -> None:
    old = terminator(block)
    insert(old.name, old, values)
    old.erase()


def set_results(function: mlir.Operation, values: Sequence[Value]) -> None:
    """Make a function return `values`."""
    set_yield(body_of(function), values)
    if "res_attrs" in function.attributes:
        del function.attributes["res_attrs"]
    sync_type(function)


def sync_type(function: mlir.Operation) -> None:
    """Make a function's declared type that of its body. Arguments' attributes go if their number has changed."""
    block = body_of(function)
    inputs = [argument.type for argument in block.arguments]
    outputs = [value.type for value in terminator(block).operands]
    function_type = mlir.FunctionType.get(inputs, outputs, function.context)
    function.attributes["function_type"] = mlir.TypeAttr.get(function_type, function.context)
    if "arg_attrs" in function.attributes and len(mlir.ArrayAttr(function.attributes["arg_attrs"])) != len(inputs):
        del function.attributes["arg_attrs"]


def run_passes(module: Module, pipeline: str) -> None:
    """Run MLIR passes, spelled as for `mlir-opt --pass-pipeline`, on the module itself."""
    _register_passes()
    try:
        passmanager.PassManager.parse(f"builtin.module({pipeline})", module.context).run(module.mlir.operation)
    except mlir.MLIRError as error:
        raise UnsupportedError(f"{module.name}: {summarize(error)}") from error


@cache
def _register_passes() -> None:
    stablehlo.register_stablehlo_passes()
    _mlirHlo.register_mhlo_passes()
