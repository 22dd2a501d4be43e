"""An index of a module's ops.

The bindings take microseconds for each access and milliseconds to print an op, so nothing here prints one.
"""

from collections import defaultdict
from functools import cache, cached_property
from typing import TypeAlias

from hlo_kit.ir import Module, TensorType, mlir
from hlo_kit.ir.attributes import symbol_name
from hlo_kit.ir.navigation import Value, walk

Op: TypeAlias = mlir.Operation

CALLS = {"func.call": "callee", "composite": "decomposition"}
RETURNS = ("func.return", "return", "sdy.return")


@cache
def _short(name: str) -> str:
    return name.removeprefix("stablehlo.").removeprefix("mhlo.")


def name_of(op: Op) -> str:
    """StableHLO's and MHLO's ops mean the same, so both go without their dialect."""
    return _short(op.name)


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
        callees = {}
        for call in self.named(*CALLS):
            scope = call.parent
            while scope is not None and scope.name != "builtin.module":
                scope = scope.parent
            name = mlir.FlatSymbolRefAttr(call.attributes[CALLS[name_of(call)]]).value
            if (scope, name) in functions:
                callees[call] = functions[scope, name]
        return callees

    @cached_property
    def _callers(self) -> dict[Op, list[Op]]:
        callers = defaultdict(list)
        for call, function in self._callees.items():
            callers[function].append(call)
        return callers
