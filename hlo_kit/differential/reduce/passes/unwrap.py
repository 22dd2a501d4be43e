"""Put a branch, or one turn of a loop's body, in the place of its op."""

from collections.abc import Iterator

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit, count_ops_named
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import each
from hlo_kit.ir.editing import inline_block
from hlo_kit.ir.navigation import CONTROL_FLOW, body_of

ORDER = (Stage.COARSE, 4)


def run(problem: Problem) -> None:
    each(problem, lambda case: count_ops_named(case, *CONTROL_FLOW), _offers)


def _offers(case: Case, position: int) -> Iterator[Case | None]:
    original = [op for op in case.module.operations() if op.name in CONTROL_FLOW][position]
    is_loop = original.name == "stablehlo.while"
    for region in [1] if is_loop else range(len(original.regions)):
        edit = Edit(case)
        op = edit.ops_named(*CONTROL_FLOW)[position]
        inline_block(op, body_of(op, region), list(op.operands) if is_loop else [])
        yield edit.finish()
