"""An index of a module's ops, and quick ways to read them.

The bindings take microseconds for each access and milliseconds to print an op, so nothing here prints one.
"""

import re
from collections import defaultdict
from functools import cache, cached_property
from typing import TypeAlias

from hlo_kit.ir import Module, TensorType, mlir
from hlo_kit.ir.editing import Value, terminator, walk

Op: TypeAlias = mlir.Operation

CALLS = {"func.call": "callee", "composite": "decomposition"}
RETURNS = ("func.return", "return", "sdy.return")

_FIELD = re.compile(r"(\w+) = (\[[^\]]*\]|\d+)")


@cache
def _short(name: str) -> str:
    return name.removeprefix("stablehlo.").removeprefix("mhlo.")


def name_of(op: Op) -> str:
    """StableHLO's and MHLO's ops mean the same, so both go without their dialect."""
    return _short(op.name)


def producer(value: Value) -> Op | None:
    """None for the argument of a block."""
    owner = value.owner
    return None if isinstance(owner, mlir.Block) else owner.operation


def returned(block: mlir.Block) -> list[Value]:
    return list(terminator(block).operands)


def attribute(op: Op, name: str) -> mlir.Attribute | None:
    attributes = op.attributes
    return attributes[name] if name in attributes else None  # noqa: SIM401 (older bindings have no `get`)


def integer(op: Op, name: str, default: int = 0) -> int:
    found = attribute(op, name)
    return default if found is None else mlir.IntegerAttr(found).value


def integers(op: Op, name: str) -> tuple[int, ...]:
    """A list of integers, which StableHLO keeps as an array and MHLO as a tensor."""
    found = attribute(op, name)
    return () if found is None else tuple(found)  # type: ignore[arg-type]


def flag(op: Op, name: str) -> bool:
    found = attribute(op, name)
    return found is not None and mlir.BoolAttr(found).value


def enum(op: Op, name: str) -> str | None:
    """The case of an attribute such as `#stablehlo<comparison_direction LT>`."""
    found = attribute(op, name)
    return None if found is None else str(found).replace("<", " ").rstrip(">").rpartition(" ")[2]


def fields(op: Op, name: str) -> dict[str, tuple[int, ...]]:
    """The lists in an attribute such as `#stablehlo.gather<...>`, which leaves the empty ones out."""
    found = _FIELD.findall(str(op.attributes[name]))
    return defaultdict(tuple, {key: tuple(map(int, re.findall(r"\d+", value))) for key, value in found})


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
            (function.parent, mlir.StringAttr(function.attributes["sym_name"]).value): function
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
