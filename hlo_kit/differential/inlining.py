"""Inlining the calls of a module that has not been prepared."""

from hlo_kit.ir import Module
from hlo_kit.ir.attributes import callees
from hlo_kit.ir.navigation import reachable, walk
from hlo_kit.ir.surgery import inline_calls
from hlo_kit.runtime.preparation import unsupported


def inline_unprepared(module: Module) -> Module:
    """As `inline_calls`, but a call that cannot be inlined raises `UnsupportedError`."""
    functions, finished = module.functions(), set[str]()
    for name in reachable(module):
        for op in walk(functions[name]):
            if not finished.issuperset(callees(op)):
                raise unsupported(op, "the call is recursive, or its function has no body")
        if len(functions[name].regions[0].blocks):
            finished.add(name)
    return inline_calls(module)
