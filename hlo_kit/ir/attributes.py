"""Reading an op's attributes."""

import re
from collections import defaultdict

from hlo_kit.ir.bindings import mlir

_CALLEE_ATTRIBUTES = {
    "func.call": "callee",
    "stablehlo.composite": "decomposition",
    "mhlo.composite": "decomposition",
    "stablehlo.custom_call": "called_computations",
    "mhlo.custom_call": "called_computations",
}


_FIELD = re.compile(r"(\w+) = (\[[^\]]*\]|\d+)")


def attributes_of(holder: mlir.Operation | mlir.Attribute) -> dict[str, mlir.Attribute]:
    """Those of an op, or the entries of a dictionary attribute."""
    attributes = mlir.DictAttr(holder) if isinstance(holder, mlir.Attribute) else holder.attributes
    return {named.name: named.attr for named in (attributes[index] for index in range(len(attributes)))}


def attribute(op: mlir.Operation, name: str) -> mlir.Attribute | None:
    attributes = op.attributes
    return attributes[name] if name in attributes else None  # noqa: SIM401 (older bindings have no `get`)


def integer(op: mlir.Operation, name: str, default: int = 0) -> int:
    found = attribute(op, name)
    return default if found is None else mlir.IntegerAttr(found).value


def integers(op: mlir.Operation, name: str) -> tuple[int, ...]:
    """A list of integers, which StableHLO keeps as an array and MHLO as a tensor."""
    found = attribute(op, name)
    return () if found is None else tuple(found)  # type: ignore[arg-type]


def is_set(op: mlir.Operation, name: str) -> bool:
    found = attribute(op, name)
    return found is not None and mlir.BoolAttr(found).value


def enum(op: mlir.Operation, name: str) -> str | None:
    """The case of an attribute such as `#stablehlo<comparison_direction LT>`."""
    found = attribute(op, name)
    return None if found is None else str(found).replace("<", " ").rstrip(">").rpartition(" ")[2]


def fields(op: mlir.Operation, name: str) -> dict[str, tuple[int, ...]]:
    """The lists in an attribute such as `#stablehlo.gather<...>`, which leaves the empty ones out."""
    found = _FIELD.findall(str(op.attributes[name]))
    return defaultdict(tuple, {key: tuple(map(int, re.findall(r"\d+", value))) for key, value in found})


def symbol_name(op: mlir.Operation) -> str:
    return mlir.StringAttr(op.attributes["sym_name"]).value


def function_type(function: mlir.Operation) -> mlir.FunctionType:
    return mlir.FunctionType(mlir.TypeAttr(function.attributes["function_type"]).value)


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
