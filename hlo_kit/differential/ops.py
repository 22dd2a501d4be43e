"""What comparing and reducing need to know of an op, whichever dialect spells it."""

import math

from hlo_kit.differential.closeness import denormals, wide
from hlo_kit.ir import mlir, stablehlo, to_array
from hlo_kit.ir.attributes import integers
from hlo_kit.ir.limits import (
    is_inexact,
)
from hlo_kit.ir.navigation import Value, producer, shape_of, tensor_of
from hlo_kit.runtime import Array


def kind(op: mlir.Operation) -> str:
    """An op's name without its dialect: StableHLO, MHLO and CHLO agree on what a name means."""
    return op.name.removeprefix("chlo.broadcast_").rpartition(".")[2]


def signature_of(op: mlir.Operation) -> str:
    """An op's name and types: a key that outlives copying."""
    return " ".join((op.name, *(str(value.type) for value in (*op.operands, *op.results))))


def holds_floats(value: Value) -> bool:
    tensor = tensor_of(value)
    return tensor is not None and is_inexact(tensor.dtype)


def is_constant(op: mlir.Operation) -> bool:
    return op.name.endswith(".constant") and "value" in op.attributes


def is_counted(op: mlir.Operation) -> bool:
    """Whether it adds to the size of a module: constants, returns and functions do not."""
    return not is_constant(op) and not op.name.endswith((".return", ".yield", ".func"))


def array_in(op: mlir.Operation | None) -> Array | None:
    """A constant's value. None for any other op, and where the value is left out."""
    return to_array(op.attributes["value"]) if op is not None and is_constant(op) else None


def holds_denormals(op: mlir.Operation) -> bool:
    return (array := array_in(op)) is not None and bool(denormals(array).any())


def constant_of(value: Value) -> Array | None:
    """The numbers in a constant, however it has been broadcast or reshaped since."""
    op = producer(value)
    while op is not None and kind(op) in ("broadcast_in_dim", "reshape"):
        op = producer(op.operands[0])
    return None if (array := array_in(op)) is None else wide(array)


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
