"""What decides how long loops run. A careless change there makes one endless, and a test wait for its time limit."""

from __future__ import annotations

from typing import Any

from hlo_kit.ir import Module, mlir
from hlo_kit.ir.attributes import callees
from hlo_kit.ir.navigation import Value, body_of, producer, reachable, returned, uses_of, walk


def steering_values(module: Module) -> set[Value]:
    """Every value on which the condition of some loop depends."""
    functions = module.functions()
    pending = [returned(body_of(op))[0] for op in module.operations() if op.name == "stablehlo.while"]
    found: set[Value] = set()
    makers: set[mlir.Operation] = set()
    while pending:
        if (value := pending.pop()) in found:
            continue
        found.add(value)
        if (op := producer(value)) is None:
            pending += _feeding(mlir.BlockArgument(value))
        elif op not in makers:
            makers.add(op)
            pending += uses_of(op)
    called = {name for op in makers for callee in callees(op) for name in reachable(module, callee)}
    enclosing = (*makers, *(functions[name] for name in called))
    return found | {result for outer in enclosing for inner in walk(outer) for result in inner.results}


def carried_in(loop: mlir.Operation, values: set[Value]) -> list[int]:
    """The positions of the loop's carried values that are among `values`."""
    pairs = zip(body_of(loop, 0).arguments, body_of(loop, 1).arguments, strict=True)
    return [position for position, pair in enumerate(pairs) if not values.isdisjoint(pair)]


def _feeding(parameter: mlir.BlockArgument[Any]) -> list[Value]:
    """What a loop starts with in this position, and what its body yields there."""
    owner, position = parameter.owner.owner.operation, parameter.arg_number
    return [owner.operands[position], returned(body_of(owner, 1))[position]] if owner.name == "stablehlo.while" else []
