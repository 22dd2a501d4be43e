"""Find the arguments of `@main` whose values decide a shape, as the dimension variables of an export do."""

from collections import defaultdict

from hlo_kit.ir import Module, TensorType, kind_of, mlir
from hlo_kit.ir.attributes import call_target, callees
from hlo_kit.ir.navigation import Value, body_of, producer, terminator

_SIZE_OPERANDS = {
    "stablehlo.dynamic_broadcast_in_dim": slice(1, None),
    "stablehlo.dynamic_conv": slice(2, None),
    "stablehlo.dynamic_gather": slice(2, None),
    "stablehlo.dynamic_iota": slice(0, None),
    "stablehlo.dynamic_pad": slice(2, None),
    "stablehlo.dynamic_reshape": slice(1, None),
    "stablehlo.real_dynamic_slice": slice(1, None),
}
_SIZE_OPERANDS_OF_CALLS = {
    "shape_assertion": slice(0, None),
    "stablehlo.dynamic_approx_top_k": slice(-1, None),
    "stablehlo.dynamic_reduce_window": slice(-5, None),
    "stablehlo.dynamic_rng_bit_generator": slice(-1, None),
    "stablehlo.dynamic_top_k": slice(-1, None),
}


def size_arguments(module: Module) -> list[int]:
    functions = module.functions()
    sources: defaultdict[Value, list[Value]] = defaultdict(list)
    pending: list[Value] = []
    for op in module.operations():
        pending += _size_operands(op)
        if op.name == "func.call":
            body = body_of(functions[callees(op)[0]])
            for value, source in zip(
                (*body.arguments, *op.results), (*op.operands, *terminator(body).operands), strict=True
            ):
                sources[value].append(source)
        elif op.name != "stablehlo.get_dimension_size":
            for result in op.results:
                sources[result] += op.operands
    reached: set[Value] = set()
    while pending:
        value = pending.pop()
        if value not in reached and _could_be_sizes(value):
            reached.add(value)
            pending += sources[value]
    return [index for index, argument in enumerate(body_of(functions["main"]).arguments) if argument in reached]


def _size_operands(op: mlir.Operation) -> list[Value]:
    operands = list(op.operands)
    if op.name == "stablehlo.real_dynamic_slice":
        # With `limit = start + size`, the start may be data: only the size decides the shape.
        _, start, limit, strides = operands
        maker = producer(limit)
        if maker is not None and maker.name == "stablehlo.add":
            terms = list(maker.operands)
            if start in terms:
                terms.remove(start)
                return [*terms, strides]
    chosen = _SIZE_OPERANDS.get(op.name) or _SIZE_OPERANDS_OF_CALLS.get(call_target(op) or "")
    return operands[chosen] if chosen else []


def _could_be_sizes(value: Value) -> bool:
    tensor = TensorType.from_mlir(value.type)
    if tensor is None:
        return str(value.type).endswith("index>")
    return tensor.is_static and len(tensor.shape) <= 2 and kind_of(tensor.dtype) in ("signed", "unsigned", "bool")
