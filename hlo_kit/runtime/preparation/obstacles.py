"""What no single device can run. Some of these would kill the process if a compiler saw them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from hlo_kit.errors import UnsupportedError
from hlo_kit.ir import Module, mlir, place_of, source_of, to_array
from hlo_kit.ir.attributes import attributes_of, call_target, callees
from hlo_kit.ir.editing import can_pass_through
from hlo_kit.ir.navigation import reachable, walk

_DEVICE_LISTS = {
    **dict.fromkeys(("all_gather", "all_reduce", "all_to_all", "collective_broadcast"), "replica_groups"),
    "reduce_scatter": "replica_groups",
    "collective_permute": "source_target_pairs",
}
_HOST_TRANSFERS = ("infeed", "outfeed", "send", "recv")
_PYTHON_CALLBACK = re.compile(r"xla_\w*python_\w+_callback")


def describe(op: mlir.Operation) -> str:
    """An op, and where it is if that is known."""
    place, target = place_of(op) or source_of(op), call_target(op)
    return (f"{place}: " if place else "") + op.name + (f" @{target}" if target else "")


def unsupported(op: mlir.Operation, reason: str) -> UnsupportedError:
    return UnsupportedError(f"{describe(op)}: {reason}")


@contextmanager
def placing_refusals(module: Module) -> Iterator[None]:
    """Where a compiler declines a module and names a custom call or an op of it, add that op's line."""
    try:
        yield
    except UnsupportedError as error:
        words = {word.rstrip(".") for word in re.findall(r"[\w.$]+", str(error).partition("\n")[0])}
        operations = [op for op in module.operations() if not op.name.startswith("func.")]
        named = [op for op in operations if call_target(op) in words] or [op for op in operations if op.name in words]
        if not named:
            raise
        may_be_marker = call_target(named[0]) and can_pass_through(named[0])
        hint = "; if it only marks its operands, drop it with --identity-call" if may_be_marker else ""
        raise unsupported(named[0], f"{error}{hint}") from error


def refuse_obstacles(module: Module) -> None:
    functions = module.functions()
    finished: set[str] = set()
    for name in reachable(module):
        function = functions[name]
        if not len(function.regions[0].blocks):
            raise unsupported(function, f"@{name} is declared without a body")
        for op in walk(function):
            reason = _obstacle(op, finished)
            if reason:
                raise unsupported(op, reason)
        finished.add(name)
    attributes = attributes_of(module.mlir.operation)
    for name in ("mhlo.num_partitions", "mhlo.num_replicas"):
        count = attributes.get(name)
        if isinstance(count, mlir.IntegerAttr) and count.value > 1:
            raise unsupported(module.mlir.operation, f"{name} is {count.value}, and modules run on one device")


def _obstacle(op: mlir.Operation, finished: set[str]) -> str | None:
    name = op.name
    dialect, _, kind = name.partition(".")
    if not op.context.is_registered_operation(name):
        return f"no back end knows this op of the {dialect} dialect; lower it to StableHLO first"
    for callee in callees(op):
        if callee not in finished:
            return f"the call of @{callee} is recursive, which no back end compiles"
    if name in ("mhlo.fusion", "mhlo.bitcast"):
        return "only XLA's optimizer makes this op; of a dump, give the file named before_optimizations"
    if _PYTHON_CALLBACK.fullmatch(call_target(op) or ""):
        return "it calls back into the Python process that traced it, as jax.debug.print and jax.pure_callback do"
    if kind in _HOST_TRANSFERS:
        return "it exchanges data with a host or another device, and modules run alone on one device"
    if kind in _DEVICE_LISTS and _DEVICE_LISTS[kind] in op.attributes:
        devices = to_array(op.attributes[_DEVICE_LISTS[kind]])
        if devices is None or devices.max(initial=0) > 0:
            return "it spans several devices, and modules run on one"
    return None
