"""Small steps for looking into a module and changing it in place."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from jaxlib.mlir import passmanager
from jaxlib.mlir._mlir_libs import _mlirHlo
from numpy.typing import NDArray

from hlo_kit.errors import UnsupportedError
from hlo_kit.ir.bindings import mlir, stablehlo, summarize
from hlo_kit.ir.constants import to_attribute
from hlo_kit.ir.module import Module
from hlo_kit.ir.types import TensorType

Value: TypeAlias = mlir.Value[Any]

_CALLEE_ATTRIBUTES = {
    "func.call": "callee",
    "stablehlo.composite": "decomposition",
    "mhlo.composite": "decomposition",
    "stablehlo.custom_call": "called_computations",
    "mhlo.custom_call": "called_computations",
}


def walk(root: mlir.Operation) -> list[mlir.Operation]:
    """Every op inside `root`, at every depth, in the order of the text."""
    found: list[mlir.Operation] = []

    def collect(op: mlir.Operation) -> mlir.WalkResult:
        found.append(op)
        return mlir.WalkResult.ADVANCE

    root.walk(collect, mlir.WalkOrder.PRE_ORDER)
    return found[1:]


def symbol_name(op: mlir.Operation) -> str:
    return mlir.StringAttr(op.attributes["sym_name"]).value


def call_target(op: mlir.Operation) -> str | None:
    """What a custom call calls; None for any other op."""
    if op.name not in ("stablehlo.custom_call", "mhlo.custom_call"):
        return None
    return mlir.StringAttr(op.attributes["call_target_name"]).value


def callees(op: mlir.Operation) -> list[str]:
    """The functions that this op itself names."""
    name = _CALLEE_ATTRIBUTES.get(op.name)
    if name is None or name not in op.attributes:
        return []
    named = op.attributes[name]
    references = list(named) if isinstance(named, mlir.ArrayAttr) else [named]
    return [mlir.FlatSymbolRefAttr(reference).value for reference in references]


def reachable(module: Module, root: str = "main") -> list[str]:
    """The functions that `root` needs, each after those that it calls (recursion aside), and so `root` last."""
    functions = module.functions()

    def called_by(name: str) -> Iterator[str]:
        return (callee for op in walk(functions[name]) for callee in callees(op) if callee in functions)

    seen, order, path = {root}, [], [(root, called_by(root))]
    while path:
        callee = next((name for name in path[-1][1] if name not in seen), None)
        if callee is None:
            order.append(path.pop()[0])
        else:
            seen.add(callee)
            path.append((callee, called_by(callee)))
    return order


def body_of(op: mlir.Operation, region: int = 0) -> mlir.Block:
    block: mlir.Block = op.regions[region].blocks[0]
    return block


def terminator(block: mlir.Block) -> mlir.Operation:
    return block.operations[len(block.operations) - 1].operation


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


def attributes_of(holder: mlir.Operation | mlir.Attribute) -> dict[str, mlir.Attribute]:
    """Those of an op, or the entries of a dictionary attribute."""
    attributes = mlir.DictAttr(holder) if isinstance(holder, mlir.Attribute) else holder.attributes
    return {named.name: named.attr for named in (attributes[index] for index in range(len(attributes)))}


def replace(op: mlir.Operation, values: Sequence[Value]) -> None:
    """Erase an op, and give its users `values` for its results."""
    for result, value in zip(op.results, values, strict=True):
        result.replace_all_uses_with(value)
    op.erase()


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


def set_results(function: mlir.Operation, values: Sequence[Value]) -> None:
    """Make a function return `values`."""
    old = terminator(body_of(function))
    insert("func.return", old, values)
    old.erase()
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
