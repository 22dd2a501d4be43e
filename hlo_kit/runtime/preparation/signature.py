"""Make `@main` take and return plain tensors: no tuples, tokens or quantized types."""

from hlo_kit.ir import Module, mlir, stablehlo
from hlo_kit.ir.editing import insert, run_passes, set_results
from hlo_kit.ir.navigation import Value, body_of, terminator


def flatten_signature(module: Module) -> list[str]:
    changes = []
    spelling = str(module.functions()["main"].attributes["function_type"])
    if "!quant." in spelling:
        run_passes(module, "func.func(stablehlo-legalize-quant-to-math)")
        changes.append("lowered quantized types to integers")
    if "tuple<" in spelling or "!stablehlo.token" in spelling:
        _flatten(module.functions()["main"])
        changes.append("flattened the tuples of @main's signature and left out its tokens")
    return changes


def _flatten(main: mlir.Operation) -> None:
    block = body_of(main)
    first = block.operations[0].operation

    def assemble(whole: mlir.Type) -> Value:
        if isinstance(whole, mlir.TupleType):
            parts = [assemble(whole.get_type(index)) for index in range(whole.num_types)]
            return insert("stablehlo.tuple", first, parts, [whole]).result
        if stablehlo.TokenType.isinstance(whole):
            return insert("stablehlo.after_all", first, (), [whole]).result
        return block.add_argument(whole, main.location)

    for _ in range(len(block.arguments)):
        block.arguments[0].replace_all_uses_with(assemble(block.arguments[0].type))
        block.erase_argument(0)
    last = terminator(block)
    set_results(main, [leaf for value in list(last.operands) for leaf in _leaves(value, last)])


def _leaves(value: Value, before: mlir.Operation) -> list[Value]:
    whole = value.type
    if not isinstance(whole, mlir.TupleType):
        return [] if stablehlo.TokenType.isinstance(whole) else [value]
    leaves = []
    for index in range(whole.num_types):
        position = {"index": mlir.Attribute.parse(f"{index} : i32", before.context)}
        part = insert("stablehlo.get_tuple_element", before, [value], [whole.get_type(index)], position)
        leaves += _leaves(part.result, before)
    return leaves
