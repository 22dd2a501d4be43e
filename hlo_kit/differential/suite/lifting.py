"""Turn the `check.*` ops of a self-checking module into results, which any back end can return."""

import dataclasses

import numpy as np

from hlo_kit.differential.inlining import inline_unprepared
from hlo_kit.differential.ops import array_in
from hlo_kit.differential.suite.cases import Case, Check, Trial
from hlo_kit.differential.suite.tolerances import rule_of, widened
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module, TensorType, mlir, place_of, to_array
from hlo_kit.ir.attributes import attributes_of, call_target, callees
from hlo_kit.ir.editing import insert_constant, pass_through, replace, set_results, sync_type
from hlo_kit.ir.navigation import Value, body_of, ops_of, producer, terminator, walk
from hlo_kit.ir.surgery import inline_calls
from hlo_kit.runtime import Array
from hlo_kit.runtime.preparation import prepare
from hlo_kit.runtime.preparation.entry import choose_entry
from hlo_kit.runtime.preparation.obstacles import describe, unsupported


class NoCheckError(UnsupportedError):
    """A module that checks nothing proves nothing."""


def holds_checks(module: Module) -> bool:
    return any(map(_check_name, module.operations()))


def lift_checks(module: Module) -> list[Trial]:
    """A trial for `@main`, or if there is none, for each function that nothing calls."""
    if not holds_checks(module):
        raise NoCheckError("it has no check.* op")
    trials = [trial for entry in _entries(module) if (trial := _lift(module, entry))]
    if not trials:
        raise NoCheckError("none of its check.* ops would run")
    return trials


def with_constants_as_inputs(case: Case) -> Case:
    """A compiler may fold a module made of constants, and the device then computes nothing."""
    return dataclasses.replace(case, load=lambda: [_constants_to_inputs(trial) for trial in case.load()])


def _constants_to_inputs(trial: Trial) -> Trial:
    """Scalars stay, since some ops need theirs to be constant."""
    module, inputs = inline_calls(trial.module), list(trial.inputs)
    main = module.functions()["main"]
    for op in ops_of(body_of(main)):
        array = array_in(op)
        if array is not None and array.ndim:
            inputs.append(array)
            replace(op, [body_of(main).add_argument(op.result.type, op.location)])
    sync_type(main)
    return dataclasses.replace(trial, module=module, inputs=inputs)


def _entries(module: Module) -> list[str | None]:
    functions = module.functions()
    if "main" in functions or not functions:
        return [None]
    called = {name for op in module.operations() for name in callees(op)}
    return [name for name in functions if name not in called]


def _lift(module: Module, entry: str | None) -> Trial | None:
    draft = module.copy()
    choose_entry(draft, entry)
    if any(_check_name(op) for name, function in draft.functions().items() if name != "main" for op in walk(function)):
        draft = inline_unprepared(draft)
    main = draft.functions()["main"]
    for op in walk(main):
        if op.name in ("interpreter.probe", "interpreter.print"):
            pass_through(op)
    ops = [op for op in walk(main) if _check_name(op)]
    if not ops:
        return None
    if len(body_of(main).arguments):
        raise unsupported(main, "a self-checking function takes no arguments")
    results: dict[Value, int] = {}
    checks, unchecked = [], []
    for op in ops:
        try:
            checks.append(_to_check(op, draft, results))
        except UnsupportedError as error:
            unchecked.append(str(error))
    if not checks:
        raise UnsupportedError(unchecked[0])
    set_results(main, list(results))
    for op in ops:
        replace(op, [insert_constant(np.array(True), op) for _ in op.results])
    prepared = prepare(draft)
    if prepared.weights:
        raise UnsupportedError(f"{module.name} leaves out the values of its constants")
    return Trial(prepared.module, (), checks, unchecked[0] if unchecked else "")


def _to_check(op: mlir.Operation, module: Module, results: dict[Value, int]) -> Check:
    name, attributes, operands = _check_name(op), attributes_of(op), list(op.operands)
    if op.parent is None or op.parent.name != "func.func":
        raise unsupported(op, "a check inside a loop or a branch is not evaluated")
    rule = rule_of(op, name)
    if len(operands) + ("value" in attributes) != 2 or any(str(result.type) != "tensor<i1>" for result in op.results):
        raise InputError(f"{describe(op)}: a check compares two tensors")
    if not all(TensorType.from_mlir(operand.type) for operand in operands):
        raise unsupported(op, "no NumPy array can hold what it compares")
    # An expected value stays on the host where it can: a device that garbled both sides alike would otherwise pass.
    expected: Array | int | None
    if "value" in attributes:
        if (expected := to_array(attributes["value"])) is None:
            raise unsupported(op, "the expected value is left out")
    else:
        if _constant(operands[0], module) is not None and _constant(operands[1], module) is None:
            operands.reverse()
        if (expected := _constant(operands[1], module)) is None:
            expected = results.setdefault(operands[1], len(results))
    if not isinstance(expected, int):
        rule = widened(rule, op, producer(operands[0]), expected)
    place = place_of(op)
    label = f"line {place.line}: {name}" if place else name
    return Check(label, results.setdefault(operands[0], len(results)), expected, rule)


def _check_name(op: mlir.Operation) -> str:
    name = call_target(op) or op.name
    return name if name.startswith("check.") else ""


def _constant(value: Value, module: Module) -> Array | None:
    """The value of a constant, or of a call to a function that returns one."""
    op = producer(value)
    if op is not None and op.name == "func.call":
        callee = module.functions()[callees(op)[0]]
        if len(callee.regions[0].blocks):
            op = producer(terminator(body_of(callee)).operands[mlir.OpResult(value).result_number])
    return array_in(op)
