"""What decides how long loops run. A careless change there makes one endless, and a test wait for its time limit."""

import numpy as np

from hlo_kit.ir import Module, mlir, stablehlo
from hlo_kit.ir.attributes import callees
from hlo_kit.ir.editing import insert, insert_constant, rebuild, replace, set_yield
from hlo_kit.ir.navigation import Value, body_of, parameter, producer, reachable, returned, terminator, uses_of, walk

LOOP = "stablehlo.while"
MOST_TURNS = 2**31 - 1


def steering_values(module: Module) -> set[Value]:
    """Every value on which the condition of some loop depends."""
    functions = module.functions()
    pending = [returned(body_of(op))[0] for op in module.operations() if op.name == LOOP]
    found: set[Value] = set()
    makers: set[mlir.Operation] = set()
    while pending:
        if (value := pending.pop()) in found:
            continue
        found.add(value)
        if (op := producer(value)) is None:
            pending += _feeding(value)
        elif op not in makers:
            makers.add(op)
            pending += uses_of(op)
    called = {name for op in makers for callee in callees(op) for name in reachable(module, callee)}
    enclosing = (*makers, *(functions[name] for name in called))
    return found | {result for outer in enclosing for inner in walk(outer) for result in inner.results}


def carried_in(loop: mlir.Operation, values: set[Value]) -> list[int]:
    """The positions of the loop's carried values that are among `values`."""
    pairs = zip(body_of(loop, 0).arguments, body_of(loop, 1).arguments, strict=True)
    return [position for position, pair in enumerate(pairs) if not values.isdisjoint(pair)]


def limit_turns(loop: mlir.Operation, limit: Value) -> mlir.Operation:
    """Put in a loop's place one that also stops after `limit` turns, an i32, and counts them in one more result."""
    zero = insert_constant(np.array(0, np.int32), loop)
    limited = rebuild(loop, [*loop.operands, zero], [*loop.results.types, zero.type])
    replace(loop, list(limited.results)[:-1])

    condition = body_of(limited, 0)
    count, end = condition.add_argument(zero.type, limited.location), terminator(condition)
    (goes_on,) = end.operands
    less = {"comparison_direction": stablehlo.ComparisonDirectionAttr.get("LT", limited.context)}
    has_room = insert("stablehlo.compare", end, [count, limit], [goes_on.type], less).result
    set_yield(condition, [insert("stablehlo.and", end, [goes_on, has_room], [goes_on.type]).result])

    body = body_of(limited, 1)
    count, end = body.add_argument(zero.type, limited.location), terminator(body)
    one = insert_constant(np.array(1, np.int32), end)
    set_yield(body, [*end.operands, insert("stablehlo.add", end, [count, one], [zero.type]).result])
    return limited


def _feeding(argument: Value) -> list[Value]:
    """What a loop starts with in this position, and what its body yields there."""
    owner, position = parameter(argument)
    return [owner.operands[position], returned(body_of(owner, 1))[position]] if owner.name == LOOP else []
