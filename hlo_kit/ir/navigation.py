"""Finding one's way among a module's ops and values. Nothing here changes them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from hlo_kit.ir.attributes import callees
from hlo_kit.ir.bindings import mlir
from hlo_kit.ir.types import TensorType

if TYPE_CHECKING:
    from hlo_kit.ir.module import Module

Value: TypeAlias = mlir.Value[Any]

CONTROL_FLOW = ("stablehlo.while", "stablehlo.case", "stablehlo.if")


def walk(root: mlir.Operation) -> list[mlir.Operation]:
    """Every op inside `root`, at every depth, in the order of the text."""
    found: list[mlir.Operation] = []

    def collect(op: mlir.Operation) -> mlir.WalkResult:
        found.append(op)
        return mlir.WalkResult.ADVANCE

    root.walk(collect, mlir.WalkOrder.PRE_ORDER)
    return found[1:]


def body_of(op: mlir.Operation, region: int = 0) -> mlir.Block:
    block: mlir.Block = op.regions[region].blocks[0]
    return block


def ops_of(block: mlir.Block) -> list[mlir.Operation]:
    """A block's own ops, without its terminator."""
    return [view.operation for view in block.operations][:-1]


def terminator(block: mlir.Block) -> mlir.Operation:
    return block.operations[len(block.operations) - 1].operation


def returned(block: mlir.Block) -> list[Value]:
    return list(terminator(block).operands)


def producer(value: Value) -> mlir.Operation | None:
    """None for a block's argument."""
    owner = value.owner
    return None if isinstance(owner, mlir.Block) else owner.operation


def parameter(value: Value) -> tuple[mlir.Operation, int]:
    """For the argument of a block, the op that holds the block, and which argument it is."""
    argument: mlir.BlockArgument[Any] = mlir.BlockArgument(value)
    return argument.owner.owner.operation, argument.arg_number


def uses_of(op: mlir.Operation) -> list[Value]:
    """An op's operands, then the values that its regions capture from outside it. Each is listed once."""
    used = dict.fromkeys(op.operands)
    if len(op.regions):
        inner = walk(op)
        own: set[Value] = {result for each in inner for result in each.results}
        blocks = (block for each in (op, *inner) for region in each.regions for block in region.blocks)
        own.update(argument for block in blocks for argument in block.arguments)
        used.update(dict.fromkeys(value for each in inner for value in each.operands if value not in own))
    return list(used)


def cone(values: Iterable[Value], stop: Callable[[Value], bool] | None = None) -> list[mlir.Operation]:
    """The ops that it takes to compute `values`, each after those it needs. Values that `stop` picks count as given."""
    order: list[mlir.Operation] = []
    seen: set[mlir.Operation] = set()
    path: list[tuple[mlir.Operation | None, list[Value]]] = [(None, list(values)[::-1])]
    while path:
        user, pending = path[-1]
        if not pending:
            path.pop()
            order += [] if user is None else [user]
            continue
        value = pending.pop()
        op = producer(value)
        if op is not None and op not in seen and not (stop and stop(value)):
            seen.add(op)
            path.append((op, uses_of(op)[::-1]))
    return order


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


def tensor_of(value: Value) -> TensorType | None:
    """None for what cannot cross to a back end as an array: tuples, tokens, and quantized or dynamic tensors."""
    tensor = TensorType.from_mlir(value.type)
    return tensor if tensor is not None and tensor.is_static else None


def shape_of(value: Value) -> list[int]:
    return list(mlir.ShapedType(value.type).shape)
