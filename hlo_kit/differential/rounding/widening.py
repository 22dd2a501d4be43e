"""A module that computes in float64."""

import re
from functools import partial

from hlo_kit.differential.ops import holds_floats, kind
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.editing import insert, sync_type
from hlo_kit.ir.navigation import Value, body_of, producer, walk
from hlo_kit.ir.surgery import interpose

_NARROW_FLOAT = re.compile(r"(?<=[x<])(?:b?f16|f32|f[468]E\w+)(?=[>,])")
# What these compute depends on the width of their floats.
KEEP_THEIR_TYPES = frozenset(
    (
        *("constant", "constant_like", "bitcast_convert", "custom_call", "next_after", "rng", "rng_bit_generator"),
        *("uniform_quantize", "uniform_dequantize"),
    )
)


def widen(module: Module) -> Module:
    """A copy that takes the same inputs, and computes and returns float64. Calls must have been inlined."""
    wide = module.copy()
    widen_in_place(wide.functions()["main"])
    return wide


def wide_type(narrow: mlir.Type) -> mlir.Type:
    return mlir.Type.parse(_NARROW_FLOAT.sub("f64", str(narrow)), narrow.context)


def converted(target: mlir.Type, value: Value, at: mlir.Operation) -> Value:
    return value if value.type == target else insert("stablehlo.convert", at, [value], [target]).result


def _keeps_types(op: mlir.Operation) -> bool:
    source = producer(op.operands[0]) if kind(op) == "get_tuple_element" else None
    return kind(op) in KEEP_THEIR_TYPES or (source is not None and _keeps_types(source))


def widen_in_place(main: mlir.Operation) -> dict[Value, Value]:
    """Returns the float64 stand-in for each value that had to keep its type."""
    # An op's hash changes with its operands, so ops are sorted into lists before any is touched.
    kept = [(op, [value.type for value in op.operands]) for op in walk(main) if _keeps_types(op)]
    retyped = [op for op in walk(main) if not _keeps_types(op)]
    widened: dict[Value, Value] = {}
    for value in [*body_of(main).arguments, *(result for op, _ in kept for result in op.results)]:
        if holds_floats(value):
            widened[value] = interpose(value, partial(converted, wide_type(value.type)))
    for op in retyped:
        for value in (*op.results, *(each for region in op.regions for each in region.blocks[0].arguments)):
            value.set_type(wide_type(value.type))
        for name in ("algorithm", "result_accuracy"):
            if name in op.attributes:
                del op.attributes[name]
    for op, types in kept:
        for position, narrow in enumerate(types):
            op.operands[position] = converted(narrow, op.operands[position], op)
    sync_type(main)
    return widened
