"""Loops and branches. Their functions may use outside values, and take and return nested tuples, lists or dicts."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hlo_kit.builder import trees
from hlo_kit.builder.emit import Region, emit, fill, mistake, spell
from hlo_kit.builder.ops.constants import as_value, as_values
from hlo_kit.builder.trace import active_trace
from hlo_kit.builder.value import Operand, Value
from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType, mlir

PREDICATE = TensorType((), np.dtype(bool))


def returning(
    description: str,
    fn: Callable[..., Any],
    parameters: Sequence[TensorType],
    results: Sequence[TensorType],
    *,
    captures: bool = False,
) -> Region:
    """`fn` as a region that must return `results`."""

    def checked(*arguments: Value) -> list[Value]:
        return _conforming(description, fn(*arguments), results)

    return Region(description, parameters, checked, captures)


def _conforming(description: str, returned: Any, expected: Sequence[TensorType]) -> list[Value]:
    leaves = trees.leaves(returned)
    dtypes = [tensor_type.dtype for tensor_type in expected] if len(leaves) == len(expected) else [None] * len(leaves)
    values = [as_value(leaf, dtype) for leaf, dtype in zip(leaves, dtypes, strict=True)]
    types = [value.type for value in values]
    if types != list(expected):
        raise BuildError(f"{description} must return {spell(expected)}, not {spell(types)}")
    return values


def while_(cond: Callable[..., Operand], body: Callable[..., Any], *operands: Any) -> Any:
    """Replace the operands by `body(*operands)` while `cond(*operands)`. One operand gives one result, more a tuple."""
    initial = [as_value(leaf) for leaf in trees.leaves(operands)]
    types = [value.type for value in initial]

    def region(name: str, fn: Callable[..., Any], results: Sequence[TensorType]) -> Region:
        def nested(*state: Value) -> Any:
            return fn(*trees.rebuild(operands, state))

        return returning(f"the {name} of while_", nested, types, results, captures=True)

    final = emit("while", initial, types, [region("cond", cond, [PREDICATE]), region("body", body, types)])
    return trees.rebuild(operands[0] if len(operands) == 1 else operands, final)


def for_(start: Operand, stop: Operand, body: Callable[..., Any], *operands: Any) -> Any:
    """Replace the operands by `body(i, *operands)` for each `i` in `range(start, stop)`."""
    first, last = as_values([start, stop])
    _, final = while_(
        lambda step, _: step < (last if isinstance(stop, Value) else stop),
        lambda step, state: (step + 1, body(step, *state)),
        first,
        operands,
    )
    return final[0] if len(operands) == 1 else final


def if_(pred: Operand, true_branch: Callable[..., Any], false_branch: Callable[..., Any], *operands: Any) -> Any:
    """Run one of two functions on `operands`."""
    return _branch("if", as_value(pred), PREDICATE, [true_branch, false_branch], operands)


def case(index: Operand, branches: Sequence[Callable[..., Any]], *operands: Any) -> Any:
    """Run `branches[index]` on `operands`, or the last branch if `index` is out of range."""
    return _branch("case", as_value(index), TensorType.of("i32"), branches, operands)


def _branch(
    name: str, selector: Value, wanted: TensorType, branches: Sequence[Callable[..., Any]], operands: Sequence[Any]
) -> Any:
    if selector.type != wanted or not branches:
        raise mistake(name, [selector], f"it needs a scalar {wanted} and at least one branch")
    returned = None

    def first_branch() -> list[Value]:
        nonlocal returned
        returned = branches[0](*operands)
        return [as_value(leaf) for leaf in trees.leaves(returned)]

    # An op's result types are fixed when it is made, but only tracing a branch reveals them: trace it in a stand-in.
    stand_in = mlir.Operation.create("stablehlo.case", regions=1, ip=active_trace().scope.insertion_point)
    try:
        types = fill(stand_in.regions[0], Region(f"a branch of {name}", [], first_branch, True), "stablehlo.return")
        others = [
            returning(f"each branch of {name}", lambda fn=fn: fn(*operands), [], types, captures=True)
            for fn in branches[1:]
        ]
        return trees.rebuild(returned, emit(name, [selector], types, [stand_in.regions[0].blocks[0], *others]))
    finally:
        stand_in.erase()
