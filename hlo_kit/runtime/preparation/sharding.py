"""Remove sharding ops. On one device they pass their operands through."""

from collections import Counter

from hlo_kit.ir import Module
from hlo_kit.ir.attributes import call_target
from hlo_kit.ir.editing import can_pass_through, inline_block, pass_through
from hlo_kit.ir.navigation import body_of, terminator
from hlo_kit.runtime.preparation.obstacles import unsupported

_CALLS = {
    *("Sharding", "SPMDFullToShardShape", "SPMDShardToFullShape"),
    *("xla.sdy.FuncResultSharding", "xla.sdy.GlobalToLocalShape", "xla.sdy.LocalToGlobalShape"),
}
_WITH_BODY = ("sdy.manual_computation", "sdy.named_computation")
_SPLITS = "it splits its operands between devices, and modules run on one"


def drop_sharding(module: Module) -> list[str]:
    dropped = Counter[str]()
    found = [op for op in module.operations() if op.name.startswith("sdy.") or call_target(op) in _CALLS]
    for op in [op for op in found if op.name != "sdy.return"]:
        target = call_target(op)
        dropped[f"@{target}" if target else op.name] += 1
        if op.name in _WITH_BODY:
            body = body_of(op)
            inside = [value.type for value in (*body.arguments, *terminator(body).operands)]
            if inside != [value.type for value in (*op.operands, *op.results)]:
                raise unsupported(op, _SPLITS)
            inline_block(op, body, list(op.operands))
        elif can_pass_through(op):
            pass_through(op)
        else:
            raise unsupported(op, _SPLITS)
    return [f"dropped sharding ops, to run on one device: {', '.join(dropped)}"] if dropped else []
