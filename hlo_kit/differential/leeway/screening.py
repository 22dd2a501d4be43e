"""Which ops could give more than one result, judging by the module alone. This is never evidence that one did."""

import numpy as np

from hlo_kit.differential.ops import constant_of, holds_floats, kind
from hlo_kit.differential.rounding.tolerances import combiner_of
from hlo_kit.ir import bit_width, kind_of, mlir
from hlo_kit.ir.attributes import enum, integer, is_set
from hlo_kit.ir.limits import (
    is_inexact,
    is_integer,
    largest_count,
)
from hlo_kit.ir.navigation import body_of, ops_of, tensor_of, walk

IDEMPOTENT = frozenset(("maximum", "minimum", "and", "or"))
ORDER_FREE = IDEMPOTENT | {"add", "multiply", "xor"}


def has_leeway(op: mlir.Operation) -> bool:
    """Whether some operands would leave the result of the op, or of one inside it, to the device."""
    return any(map(_is_open, (op, *walk(op))))


def _is_open(op: mlir.Operation) -> bool:
    result = tensor_of(op.results[0]) if len(op.results) else None
    if result is None:
        return False
    match kind(op):
        case "rng" | "rng_bit_generator" | "cholesky" | "custom_call" | "uniform_dequantize":
            return True
        case "sort":
            return not (is_set(op, "is_stable") and _compares_integers_strictly(op))
        case "scatter":
            return is_set(op, "unique_indices") or is_set(op, "indices_are_sorted") or combiner_of(op) not in ORDER_FREE
        case "reduce" | "reduce_window":
            combiner, init = combiner_of(op), constant_of(op.operands[-1])
            identity = {"add": 0, "xor": 0, "multiply": 1}.get(combiner or "")
            return combiner not in IDEMPOTENT and (init is None or identity is None or bool(init != identity))
        case "divide" | "remainder" | "power" if not is_inexact(result.dtype):
            rhs = constant_of(op.operands[1])
            return rhs is None or not np.all(rhs > 0)
        case "shift_left" | "shift_right_logical" | "shift_right_arithmetic":
            count = constant_of(op.operands[1])
            return count is None or not np.all((count >= 0) & (count < bit_width(result.dtype)))
        case "convert" if source := tensor_of(op.operands[0]):
            if is_integer(result.dtype):
                return not np.can_cast(source.dtype, result.dtype)
            return (is_inexact(result.dtype) and result.dtype.itemsize == 1) or kind_of(source.dtype) == "complex"
        case "iota":
            return result.shape[integer(op, "iota_dimension")] - 1 > largest_count(result.dtype)
    return False


def _compares_integers_strictly(op: mlir.Operation) -> bool:
    block = body_of(op)
    ops = ops_of(block)
    if len(ops) != 1 or kind(ops[0]) != "compare" or list(ops[0].operands) != list(block.arguments)[:2]:
        return False
    return not holds_floats(block.arguments[0]) and enum(ops[0], "comparison_direction") in ("LT", "GT")
