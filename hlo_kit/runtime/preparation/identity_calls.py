"""Remove the custom calls that the user says only mark their operands."""

from collections import Counter
from collections.abc import Iterable

from hlo_kit.errors import InputError
from hlo_kit.ir import Module
from hlo_kit.ir.attributes import call_target
from hlo_kit.ir.editing import can_pass_through, pass_through
from hlo_kit.runtime.preparation.obstacles import describe


def drop_identity_calls(module: Module, names: Iterable[str]) -> list[str]:
    wanted = {name.removeprefix("@") for name in ([names] if isinstance(names, str) else names)}
    if not wanted:
        return []
    dropped = Counter[str]()
    for op in module.operations():
        target = call_target(op)
        if target is not None and target in wanted:
            if not can_pass_through(op):
                raise InputError(
                    f"{describe(op)}: it cannot be an identity, since its results' types are not its operands'"
                )
            pass_through(op)
            dropped[target] += 1
    return [f"dropped {count} of custom call @{target}, as an identity" for target, count in dropped.items()]
