"""Deal with constants whose values are held outside the op: read those that are there, and ask for the rest."""

import re

import numpy as np

from hlo_kit.ir import Module, TensorType, mlir
from hlo_kit.ir.attributes import attributes_of, callees
from hlo_kit.ir.editing import insert, insert_constant, replace, sync_type
from hlo_kit.ir.navigation import Value, body_of, reachable, walk
from hlo_kit.runtime.preparation.obstacles import unsupported

_RESOURCE = re.compile(r'dense_resource<"?(.*?)"?> :')
# A blob's first four bytes are its alignment.
_BLOB = re.compile(r'^\s*"?(.*?)"?: "0x[0-9A-F]{8}([0-9A-F]*)"', re.MULTILINE)


def lift_weights(module: Module) -> tuple[int, list[str]]:
    """Append an argument to `@main` for each elided constant, and count them."""
    held = [op for op in module.operations() if _resource_name(op)]
    if not held:
        return 0, []
    read = _read_blobs(module, held)
    changes = [f"read {read} of the constants from the file's resources"] if read else []
    functions = module.functions()
    added: dict[str, list[Value]] = {}
    for name in reachable(module):
        added[name] = _lift_from(functions[name], added)
    count = len(added["main"])
    if count:
        changes.append(f"turned {count} elided {'constant' if count == 1 else 'constants'} into arguments at the end")
    return count, changes


def _resource_name(op: mlir.Operation) -> str | None:
    if not op.name.endswith(".constant") or isinstance(op.attributes["value"], mlir.DenseElementsAttr):
        return None
    match = _RESOURCE.match(str(op.attributes["value"]))
    return match[1] if match else None


def _read_blobs(module: Module, held: list[mlir.Operation]) -> int:
    """The bindings give no other way to a blob than the module's text."""
    blobs = dict(_BLOB.findall(module.text().partition("\n{-#")[2]))
    present = [(op, blobs[name]) for op in held if (name := _resource_name(op)) in blobs]
    for op, digits in present:
        tensor = TensorType.from_mlir(op.result.type)
        if tensor is None or len(digits) != 2 * tensor.nbytes:
            raise unsupported(op, f"its resource does not hold a whole {op.result.type}")
        replace(op, [insert_constant(np.frombuffer(bytes.fromhex(digits), tensor.dtype).reshape(tensor.shape), op)])
    return len(present)


def _lift_from(function: mlir.Operation, added: dict[str, list[Value]]) -> list[Value]:
    """Every call of a function passes it the same weights, so each constant becomes one argument."""
    block = body_of(function)
    own: list[Value] = []
    passed: dict[str, list[Value]] = {}
    for op in walk(function):
        if _resource_name(op):
            own.append(block.add_argument(op.result.type, op.location))
            replace(op, own[-1:])
            continue
        for callee in (name for name in callees(op) if added[name]):
            if op.name.endswith("custom_call"):
                raise unsupported(op, f"@{callee} holds elided constants, and a custom call cannot pass them to it")
            if callee not in passed:
                passed[callee] = [block.add_argument(weight.type, op.location) for weight in added[callee]]
                own += passed[callee]
            results = [result.type for result in op.results]
            replace(op, list(insert(op.name, op, [*op.operands, *passed[callee]], results, attributes_of(op)).results))
    sync_type(function)
    return own
