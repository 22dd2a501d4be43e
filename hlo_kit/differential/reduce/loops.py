"""What decides how long loops run. A careless change there makes one endless, and a test wait for its time limit."""

from hlo_kit.ir import Module, mlir
from hlo_kit.ir.attributes import callees
from hlo_kit.ir.navigation import Value, body_of, cone, reachable, terminator, uses_of, walk


def steering_values(module: Module) -> set[Value]:
    """Every value on which the condition of some loop depends."""
    found: set[Value] = set()
    functions = module.functions()
    for loop in [op for op in module.operations() if op.name == "stablehlo.while"]:
        condition, body = body_of(loop, 0), body_of(loop, 1)
        roots = list(terminator(condition).operands)
        while fresh := [value for value in roots if value not in found]:
            ops = cone(fresh, found.__contains__)
            found.update(fresh, *map(uses_of, ops))
            for op in ops:
                called = [functions[name] for callee in callees(op) for name in reachable(module, callee)]
                found.update(result for outer in (op, *called) for inner in walk(outer) for result in inner.results)
            for position in carried_in(loop, found):
                roots += loop.operands[position], terminator(body).operands[position]
    return found


def carried_in(loop: mlir.Operation, values: set[Value]) -> list[int]:
    """The positions of the loop's carried values that are among `values`."""
    pairs = zip(body_of(loop, 0).arguments, body_of(loop, 1).arguments, strict=True)
    return [position for position, pair in enumerate(pairs) if not values.isdisjoint(pair)]
