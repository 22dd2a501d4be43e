"""Appending one verified op, with its regions, to the module under construction."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hlo_kit.builder.arguments import integer, integers
from hlo_kit.builder.trace import Trace, active_trace
from hlo_kit.builder.value import Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType, mlir
from hlo_kit.ir.bindings import summarize


class Region(NamedTuple):
    """`trace` takes the block's arguments and gives what the block returns.

    XLA lets only the regions of control flow use values from outside, so only those set `captures`.
    """

    description: str
    parameters: Sequence[TensorType]
    trace: Callable[..., Sequence[Value]]
    captures: bool = False


def emit(
    name: str,
    operands: Sequence[Value],
    results: Sequence[TensorType] | None = None,
    regions: Sequence[Region | mlir.Block] = (),
    /,
    **attributes: Any,
) -> list[Value]:
    """Append `stablehlo.<name>`, or `name` if it has a dialect. Without `results`, MLIR infers them."""
    trace = active_trace()
    for operand in operands:
        trace.scope.check_visible(operand)
    result_types = None if results is None else [trace.mlir_type(result) for result in results]
    trace.diagnostics.clear()
    try:
        op = mlir.Operation.create(
            name if "." in name else f"stablehlo.{name}",
            result_types,
            [operand.mlir for operand in operands],
            _attributes(attributes),
            regions=len(regions),
            loc=trace.location,
            ip=trace.scope.insertion_point,
            infer_type=results is None,
        )
    except (ValueError, mlir.MLIRError) as error:
        raise mistake(name, operands, _reason(trace, error)) from None
    try:
        for region, mlir_region in zip(regions, op.regions, strict=True) if regions else ():
            if isinstance(region, Region):
                fill(mlir_region, region, "stablehlo.return")
            else:
                region.append_to(mlir_region)
        try:
            op.verify()
        except mlir.MLIRError as error:
            raise mistake(name, operands, _reason(trace, error)) from None
    except BaseException:
        # The user's function may catch the error and go on; the module must stay valid.
        op.erase()
        raise
    if results is None:
        results = [TensorType.from_mlir(result.type) for result in op.results]  # type: ignore[misc]
    return [Value(result, tensor_type, trace.scope) for result, tensor_type in zip(op.results, results, strict=True)]


def emit_one(name: str, operands: Sequence[Value], result: TensorType | None = None, /, **attributes: Any) -> Value:
    return emit(name, operands, None if result is None else [result], **attributes)[0]


def fill(mlir_region: mlir.Region, region: Region, terminator: str) -> list[TensorType]:
    """Trace a region's body into `mlir_region`, and give the types that it returns."""
    trace = active_trace()
    block = mlir_region.blocks.append(*map(trace.mlir_type, region.parameters))
    with trace.inside(block, region.description, captures=region.captures) as scope:
        arguments = [Value(*pair, scope) for pair in zip(block.arguments, region.parameters, strict=True)]
        results = region.trace(*arguments)
        for result in results:
            scope.check_visible(result)
        mlir.Operation.create(terminator, [], [result.mlir for result in results], ip=scope.insertion_point)
    return [result.type for result in results]


def mistake(name: str, operands: Iterable[Value], reason: str) -> BuildError:
    return BuildError(f"{name}({', '.join(str(operand.type) for operand in operands)}): {reason}")


def spell(types: Iterable[TensorType]) -> str:
    return f"({', '.join(map(str, types))})"


def _reason(trace: Trace, error: Exception) -> str:
    if isinstance(error, mlir.MLIRError) and error.error_diagnostics:
        return summarize(error)
    return "; ".join(trace.diagnostics) or str(error)


def _attributes(given: Mapping[str, Any]) -> dict[str, mlir.Attribute]:
    return {name: _attribute(value) for name, value in given.items() if value is not None}


def _attribute(value: Any) -> mlir.Attribute:
    match value:
        case mlir.Attribute():
            return value
        case bool() | np.bool_():
            return mlir.BoolAttr.get(bool(value))
        case int():
            return mlir.IntegerAttr.get(mlir.IntegerType.get_signless(64), integer("an attribute", value))
        case float():
            return mlir.FloatAttr.get(mlir.F64Type.get(), value)
        case str():
            return mlir.StringAttr.get(value)
        case Mapping():
            return mlir.DictAttr.get(_attributes(value))
        case tuple() | list():
            return mlir.DenseI64ArrayAttr.get(integers("each entry of an attribute", value))
    raise BuildError(f"{value!r} cannot be an attribute")


def i32_attribute(name: str, given: int) -> mlir.Attribute:
    return mlir.IntegerAttr.get(mlir.IntegerType.get_signless(32), integer(name, given, 0, 2**31 - 1))
