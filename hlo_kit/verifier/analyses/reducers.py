"""The laws of a region that combines elements in an order of the back end's choosing."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations, zip_longest
from typing import NamedTuple

import numpy as np

from hlo_kit.ir.attributes import integers
from hlo_kit.ir.limits import epsilon, is_inexact
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.flow import used_results
from hlo_kit.verifier.analyses.operands import first_breach
from hlo_kit.verifier.analyses.program import Op, name_of
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term, plain_operations
from hlo_kit.verifier.analyses.search import ARRAYS, Element, Law, Operand, Witness, counterexample
from hlo_kit.verifier.analyses.spelling import spell_element, spell_witness

REDUCTIONS = ("reduce", "reduce_window", "select_and_scatter")


def terms_combined(op: Op, analysis: Analysis) -> float:
    """How many elements go into one result; infinite if the shape does not say."""
    if name_of(op) == "reduce_window":
        return math.prod(integers(op, "window_dimensions"))
    if name_of(op) == "select_and_scatter":
        windows, strides = integers(op, "window_dimensions"), integers(op, "window_strides")
        return math.prod(-(-window // stride) for window, stride in zip_longest(windows, strides, fillvalue=1))
    tensor = analysis.type_of(op.operands[0])
    sizes = [tensor.shape[axis] for axis in integers(op, "dimensions")] if tensor else [-1]
    return math.inf if -1 in sizes else math.prod(sizes)


def differ(algebra: Algebra, region: Region, x: Element, y: Element, watched: Sequence[int]) -> Term:
    """Whether two outcomes differ in a result that matters, and by more than rounding explains."""
    if not is_approximate(region):
        return algebra.any([~algebra.same(x[index], y[index]) for index in watched])
    return algebra.any([_far_apart(x[index], y[index]) for index in watched])


def is_approximate(region: Region) -> bool:
    return region.rounds() and not plain_operations(region)


def _far_apart(x: Term, y: Term) -> Term:
    if not is_inexact(x.dtype):
        return x != y
    tolerance = max(1e-3, 8 * epsilon(x.dtype))
    x, y = x.astype(np.complex128), y.astype(np.complex128)
    return np.isfinite(x) & np.isfinite(y) & ~np.isclose(x, y, tolerance, tolerance)


def _regrouped(algebra: Algebra, region: Region, a: Element, b: Element, c: Element) -> tuple[Element, Element]:
    return region.run(algebra, region.run(algebra, a, b), c), region.run(algebra, a, region.run(algebra, b, c))


def _swapped(algebra: Algebra, region: Region, a: Element, b: Element) -> tuple[Element, Element]:
    return region.run(algebra, a, b), region.run(algebra, b, a)


def _applied_in_turn(algebra: Algebra, region: Region, a: Element, b: Element, c: Element) -> tuple[Element, Element]:
    return region.run(algebra, region.run(algebra, a, b), c), region.run(algebra, region.run(algebra, a, c), b)


_PAIRS: dict[str, tuple[Callable[..., tuple[Element, Element]], int, str, str]] = {
    "grouping": (_regrouped, 3, "f(f(a, b), c)", "f(a, f(b, c))"),
    "order": (_swapped, 2, "f(a, b)", "f(b, a)"),
    "updates": (_applied_in_turn, 3, "f(f(a, b), c)", "f(f(a, c), b)"),
}


def _broken(algebra: Algebra, region: Region, *arguments: Term) -> Term:
    *elements, name, watched = arguments
    # No one minds which of two NaNs is picked, and JAX's own argmax leaves that to the order.
    has_nan = [
        algebra.any([algebra.is_nan(element[index]) for index in region.operands_read()]) for element in elements
    ]
    two_nans = algebra.any([first & second for first, second in combinations(has_nan, 2)])
    return differ(algebra, region, *_PAIRS[name][0](algebra, region, *elements), watched) & ~two_nans


def _evidence(region: Region, name: str, witness: Witness) -> str:
    outcomes, _, left, right = _PAIRS[name]
    shown = sorted(region.operands_read() | set(region.results) & set(range(len(region.dtypes)))) or [0]
    x, y = (spell_element(outcome, shown) for outcome in outcomes(ARRAYS, region, *witness))
    return f"for {spell_witness(region, witness)}, {left} is {x} but {right} is {y}"


def _law(op: Op, region: Region, name: str) -> Law:
    watched = tuple(slot for slot in used_results(op) if slot < len(region.dtypes)) or (0,)
    return Law(_broken, _PAIRS[name][1], (name, watched), is_approximate(region))


class Dependence(NamedTuple):
    """What a reduction's result depends on that it should not: `grouping`, `order` or `nan`."""

    on: str
    evidence: str


@once_per_op
def dependence_of(op: Op, analysis: Analysis) -> Dependence | None:
    region = region_of(op, analysis)
    if region is None or plain_operations(region) or (name_of(op) in REDUCTIONS and terms_combined(op, analysis) < 2):
        return None
    names = {_law(op, region, name): name for name in ("grouping", "order")}
    if (breach := first_breach(op, analysis, region, names)) is None:
        return None
    name = names[breach.law]
    return Dependence("nan" if breach.needs_nan else name, _evidence(region, name, breach.witness))


@once_per_op
def update_order_matters(scatter: Op, analysis: Analysis) -> str | None:
    """Evidence that two updates of one element give a result that depends on which comes first."""
    region = region_of(scatter, analysis)
    if region is None or plain_operations(region):
        return None
    operands = tuple(Operand.of(dtype)._replace(nan=False) for dtype in region.dtypes)
    witness = counterexample(region, _law(scatter, region, "updates"), operands)
    return None if witness is None else _evidence(region, "updates", witness)
