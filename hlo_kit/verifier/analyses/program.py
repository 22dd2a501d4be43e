"""An index of a module's ops.

The bindings take microseconds for each access and milliseconds to print an op, so nothing here prints one.
"""

from collections import defaultdict
from functools import cache, cached_property
from typing import TypeAlias

from hlo_kit.ir import DType, Module, TensorType, mlir
from hlo_kit.ir.attributes import callees, symbol_name
from hlo_kit.ir.navigation import Value, body_of, producer, terminator, walk

Op: TypeAlias = mlir.Operation

CALLS = ("func.call", "composite")
COPIES = ("optimization_barrier", "copy", "sdy.sharding_constraint", "sdy.reshard")
RETURNS = ("func.return", "return", "sdy.return")


@cache
def _short(name: str) -> str:
    return name.removeprefix("stablehlo.").removeprefix("mhlo.")


def name_of(op: Op) -> str:
    """StableHLO's and MHLO's ops mean the same, so both go without their dialect."""
    return _short(op.name)


def made_by(value: Value, *names: str) -> Op | None:
    """The op that makes a value, if it has one of these names."""
    op = producer(value)
    return op if op is not None and name_of(op) in names else None


def slot_of(result: Value) -> int:
    return mlir.OpResult(result).result_number


def loop_body(loop: Op) -> mlir.Block:
    return body_of(loop, 1)


def is_invariant(loop: Op, slot: int) -> bool:
    body = loop_body(loop)
    return bool(terminator(body).operands[slot] == body.arguments[slot])


class Program:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.operations = walk(module.mlir.operation)
        self.by_name: dict[str, list[Op]] = defaultdict(list)
        for op in self.operations:
            self.by_name[_short(op.name)].append(op)
        self._types: dict[mlir.Type, TensorType | None] = {}

    def named(self, *names: str) -> list[Op]:
        return [op for name in names for op in self.by_name.get(name, ())]

    def has(self, *names: str) -> bool:
        return any(name in self.by_name for name in names)

    def type_of(self, value: Value) -> TensorType | None:
        """None for tokens, tuples and quantized tensors, of which the rules say nothing."""
        mlir_type = value.type
        try:
            return self._types[mlir_type]
        except KeyError:
            found = self._types[mlir_type] = TensorType.from_mlir(mlir_type)
            return found

    def dtype_of(self, value: Value) -> DType | None:
        """None also for a tensor without elements, on which no op can go wrong."""
        tensor = self.type_of(value)
        return None if tensor is None or 0 in tensor.shape else tensor.dtype

    def callee(self, call: Op) -> Op | None:
        """The function that a call runs, if its body is here and is one block."""
        return self._callees.get(call)

    def callers(self, function: Op) -> list[Op]:
        return self._callers.get(function, [])

    @cached_property
    def _callees(self) -> dict[Op, Op]:
        functions = {
            (function.parent, symbol_name(function)): function
            for function in self.named("func.func")
            if len(function.regions[0].blocks) == 1
        }
        found = {}
        for call in self.named(*CALLS):
            scope = call.parent
            while scope is not None and scope.name != "builtin.module":
                scope = scope.parent
            (name,) = callees(call)
            if (scope, name) in functions:
                found[call] = functions[scope, name]
        return found

    @cached_property
    def _callers(self) -> dict[Op, list[Op]]:
        callers = defaultdict(list)
        for call, function in self._callees.items():
            callers[function].append(call)
        return callers
