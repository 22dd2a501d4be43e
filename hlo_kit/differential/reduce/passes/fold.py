"""Put its value in the place of an op, for a fault that needs a constant there and not an argument."""

from functools import partial

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit, count_top_ops
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Observe, Problem
from hlo_kit.differential.reduce.search import sweep
from hlo_kit.ir.editing import make_constant
from hlo_kit.ir.navigation import tensor_of

ORDER = (Stage.FINE, 2)

_MOST_ELEMENTS = 2**16


def run(problem: Problem) -> None:
    sweep(problem, count_top_ops, partial(_folded, problem.observe))


def _folded(observe: Observe, case: Case, chosen: slice) -> Case | None:
    edit = Edit(case)
    values = [result for op in edit.top_ops()[chosen] for result in op.results]
    small = [value for value in values if (tensor := tensor_of(value)) and tensor.size <= _MOST_ELEMENTS]
    for value, array in zip(small, edit.observed(small, observe), strict=True):
        if array is not None:
            make_constant(edit.block, value, array)
    return edit.finish()
