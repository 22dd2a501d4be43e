"""A copy of a case, changed in place on its way to being a candidate."""

from collections.abc import Sequence

from hlo_kit.differential.inputs import generate
from hlo_kit.differential.ops import is_constant, is_counted
from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.problem import Observe
from hlo_kit.errors import HloKitError
from hlo_kit.ir import mlir
from hlo_kit.ir.attributes import is_set
from hlo_kit.ir.editing import set_results, sync_type
from hlo_kit.ir.navigation import Value, body_of, cone, ops_of, reachable, returned
from hlo_kit.ir.surgery import extract
from hlo_kit.runtime import Array


class Edit:
    def __init__(self, case: Case) -> None:
        self.module = case.module.copy()
        self.main = self.module.functions()["main"]
        self.block = body_of(self.main)
        self.inputs: list[Array | None] | None = None if case.inputs is None else list(case.inputs)

    @property
    def results(self) -> list[Value]:
        return returned(self.block)

    def set_results(self, values: Sequence[Value]) -> None:
        set_results(self.main, values)

    def top_ops(self) -> list[mlir.Operation]:
        """`@main`'s own ops, constants aside."""
        return list(filter(is_counted, ops_of(self.block)))

    def ops_named(self, *names: str) -> list[mlir.Operation]:
        return [op for op in self.module.operations() if op.name in names]

    def observed(self, values: Sequence[Value], observe: Observe) -> list[Array | None]:
        """What some values of `@main` hold when the case runs; None where that is not known."""
        if values and self.inputs is not None:
            part, arguments = extract(self.module, cone(values), values)
            given = [self.inputs[mlir.BlockArgument(argument).arg_number] for argument in arguments]
            known = [array for array in given if array is not None]
            if len(known) == len(given) and (arrays := observe(part, known)) is not None:
                return list(arrays)
        return [None] * len(values)

    def add_argument(self, mlir_type: mlir.Type, array: Array | None) -> Value:
        """An array that is None will be generated."""
        if self.inputs is not None:
            self.inputs.append(array)
        self._forget_argument_attributes()
        return self.block.add_argument(mlir_type, self.main.location)

    def finish(self, *, keep_dead_ops: bool = False) -> Case | None:
        """The case, without the ops, functions and arguments that nothing uses."""
        for op in reversed(list(self.module.operations())):
            removable = is_constant(op) or (not keep_dead_ops and is_counted(op) and not _has_effects(op))
            if removable and not any(map(is_used, op.results)):
                op.erase()
        functions = self.module.functions()
        for name in functions.keys() - reachable(self.module):
            functions[name].erase()
        for position in reversed(range(len(self.block.arguments))):
            if not is_used(self.block.arguments[position]):
                self.block.erase_argument(position)
                self._forget_argument_attributes()
                if self.inputs is not None:
                    del self.inputs[position]
        sync_type(self.main)
        if self.inputs is None:
            return Case(self.module)
        known = [array for array in self.inputs if array is not None]
        try:
            return Case(
                self.module, tuple(known if len(known) == len(self.inputs) else generate(self.module, self.inputs))
            )
        except HloKitError:
            return None

    def _forget_argument_attributes(self) -> None:
        if "arg_attrs" in self.main.attributes:
            del self.main.attributes["arg_attrs"]


def is_used(value: Value) -> bool:
    return next(iter(value.uses), None) is not None


def count_top_ops(case: Case) -> int:
    return sum(map(is_counted, ops_of(body_of(case.module.functions()["main"]))))


def count_ops_named(case: Case, *names: str) -> int:
    return sum(op.name in names for op in case.module.operations())


def _has_effects(op: mlir.Operation) -> bool:
    return not len(op.results) or is_set(op, "has_side_effect")
