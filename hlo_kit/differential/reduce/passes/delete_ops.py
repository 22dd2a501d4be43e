"""Delete runs of `@main`'s ops. What they computed comes in as arguments, and what they used goes out as results."""

from functools import partial

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.edit import Edit, count_top_ops
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Observe, Problem
from hlo_kit.differential.reduce.search import sweep
from hlo_kit.ir.navigation import Value, producer, tensor_of, uses_of

ORDER = (Stage.COARSE, 2)


def run(problem: Problem) -> None:
    sweep(problem, count_top_ops, partial(_without, problem.observe))


def _without(observe: Observe, case: Case, chosen: slice) -> Case | None:
    edit = Edit(case)
    ops = edit.top_ops()
    doomed = set(ops[chosen])
    needed: dict[Value, None] = {}
    for op in reversed(ops):
        # A tuple or a token cannot come in as an array, so its op stays.
        if case.inputs is not None and any(result in needed and not tensor_of(result) for result in op.results):
            doomed.discard(op)
        if op not in doomed:
            needed.update(dict.fromkeys(uses_of(op)))
    kept = set(ops) - doomed
    cut = [value for value in reversed(needed) if producer(value) in doomed]
    loose = [
        value for op in ops if op in doomed for value in uses_of(op) if producer(value) in kept and tensor_of(value)
    ]
    results = list(dict.fromkeys([*(value for value in edit.results if producer(value) not in doomed), *loose]))
    if not results and edit.results:
        results += [result for op in ops if op in kept for result in op.results if tensor_of(result)][-1:]
        if not results:
            return None
    last_first = [op for op in reversed(ops) if op in doomed]  # Now, since an op's hash changes with its operands.
    for value, array in zip(cut, edit.observed(cut, observe), strict=True):
        value.replace_all_uses_with(edit.add_argument(value.type, array))
    edit.set_results(results)
    for op in last_first:
        op.erase()
    return edit.finish(keep_dead_ops=True)
