"""Reading an op's types and dimension numbers."""

import math
import re

from hlo_kit.differential.closeness import wide
from hlo_kit.ir import TensorType, kind_of, mlir, stablehlo, to_array
from hlo_kit.ir.editing import Value
from hlo_kit.ir.surgery import producer
from hlo_kit.runtime import Array


def kind(op: mlir.Operation) -> str:
    """An op's name without its dialect: StableHLO, MHLO and CHLO agree on what a name means."""
    return op.name.removeprefix("chlo.broadcast_").rpartition(".")[2]


def signature_of(op: mlir.Operation) -> str:
    """An op's name and types: a key that outlives copying."""
    return " ".join((op.name, *(str(value.type) for value in (*op.operands, *op.results))))


def tensor_of(value: Value) -> TensorType | None:
    """None for what cannot cross to a back end as an array: tuples, tokens, and quantized or dynamic tensors."""
    tensor = TensorType.from_mlir(value.type)
    return tensor if tensor is not None and tensor.is_static else None


def shape_of(value: Value) -> list[int]:
    return list(mlir.ShapedType(value.type).shape)


def is_inexact(value: Value) -> bool:
    tensor = tensor_of(value)
    return tensor is not None and kind_of(tensor.dtype) in ("float", "complex")


def constant_of(value: Value) -> Array | None:
    """The numbers in a constant, however it has been broadcast or reshaped since."""
    op = producer(value)
    while op is not None and kind(op) in ("broadcast_in_dim", "reshape"):
        op = producer(op.operands[0])
    array = to_array(op.attributes["value"]) if op is not None and kind(op) == "constant" else None
    return None if array is None else wide(array)


def is_set(op: mlir.Operation, flag: str) -> bool:
    return flag in op.attributes and mlir.BoolAttr(op.attributes[flag]).value


def integer(op: mlir.Operation, name: str) -> int:
    return mlir.IntegerAttr(op.attributes[name]).value


def integers(op: mlir.Operation, name: str) -> list[int]:
    """An attribute that lists integers, in either of its spellings."""
    spelling = str(op.attributes[name])
    listed = spelling.partition(":")[2] if spelling.startswith("array") else spelling.partition(">")[0]
    return [int(number) for number in re.findall(r"-?\d+", listed)]


def term_count(op: mlir.Operation) -> int:
    """How many terms go into each element of a dot, convolution, reduction or scatter."""
    first = shape_of(op.operands[0])
    match op.name:
        case "stablehlo.dot_general":
            numbers = stablehlo.DotDimensionNumbers(op.attributes["dot_dimension_numbers"])
            return math.prod(first[axis] for axis in numbers.lhs_contracting_dimensions)
        case "stablehlo.dot":
            return first[-1]
        case "stablehlo.convolution":
            kernel = shape_of(op.operands[1])
            del kernel[
                stablehlo.ConvDimensionNumbers(op.attributes["dimension_numbers"]).kernel_output_feature_dimension
            ]
            return math.prod(kernel)
        case "stablehlo.reduce_window" | "stablehlo.select_and_scatter" if "window_dimensions" in op.attributes:
            return math.prod(integers(op, "window_dimensions"))
        case "stablehlo.scatter":
            return math.prod(shape_of(op.operands[len(op.results)])) + 1
    return max(1, math.prod(first) // max(1, math.prod(shape_of(op.results[0]))))
