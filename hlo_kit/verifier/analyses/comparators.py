"""Whether a sort's comparator is a strict weak order.

It is one exactly when it is asymmetric and `a < c` implies `a < b` or `b < c`. Being false for equal keys follows, and
is tried first as the commonest fault.
"""

from functools import lru_cache
from typing import NamedTuple

from hlo_kit.ir.navigation import producer, returned
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.operands import axes_of, refute
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term, region_of
from hlo_kit.verifier.analyses.search import Element, Law, Operand, decide, spell_witness


def less(algebra: Algebra, region: Region, a: Element, b: Element) -> Term:
    return region.run(algebra, a, b)[0]


def _reflexive(algebra: Algebra, region: Region, a: Element) -> Term:
    return less(algebra, region, a, a)


def _symmetric(algebra: Algebra, region: Region, a: Element, b: Element) -> Term:
    return less(algebra, region, a, b) & less(algebra, region, b, a)


def _intransitive(algebra: Algebra, region: Region, a: Element, b: Element, c: Element) -> Term:
    return less(algebra, region, a, c) & ~less(algebra, region, a, b) & ~less(algebra, region, b, c)


_LAWS = {
    Law(_reflexive, 1): "for {} it says that a comes before a",
    Law(_symmetric, 2): "for {} it says both that a comes before b and that b comes before a",
    Law(_intransitive, 3): "for {} it says that a comes before c, yet neither a before b nor b before c",
}


class Flaw(NamedTuple):
    arity: int
    """How many elements it takes to show."""
    evidence: str
    needs_nan: bool
    crossed: bool


@once_per_op
def comparator_of(sort: Op, analysis: Analysis) -> Region | None:
    """None if it cannot be read, or never runs."""
    keys = analysis.type_of(sort.operands[0])
    if keys is None or 0 in keys.shape or keys.shape[axes_of(sort, len(keys.shape))[0]] == 1:
        return None
    return region_of(sort, analysis)


@once_per_op
def flaw_of(sort: Op, analysis: Analysis) -> Flaw | None:
    region = comparator_of(sort, analysis)
    if region is None:
        return None
    with_nan, abstract = None, _over_keys(region)
    for law, evidence in _LAWS.items():
        if decide(abstract, law, tuple(map(Operand.of, abstract.dtypes))).proved:
            continue
        if (witness := refute(sort, analysis, region, law)) is None:
            continue
        if (plain := refute(sort, analysis, region, law, nan=False)) is not None:
            return Flaw(law.arity, evidence.format(spell_witness(region, plain)), False, region.mixes_operands())
        with_nan = with_nan or Flaw(law.arity, evidence.format(spell_witness(region, witness)), True, False)
    return with_nan


@lru_cache(maxsize=256)
def _over_keys(region: Region) -> Region:
    """The comparator with each function of one element alone as an operand of its own.

    What is an order for any keys is one for these, and this spares the solver the work of seeing through them.
    """
    count = len(region.dtypes)
    shapes: dict[object, int] = {}
    # A term's shape is the same as that of its mirror image in the other element.
    shape = [shapes.setdefault(index, len(shapes)) for index in range(count)] * 2
    sides = [{0}] * count + [{1}] * count
    for node in region.nodes:
        shape.append(shapes.setdefault(node._replace(inputs=tuple(shape[index] for index in node.inputs)), len(shapes)))
        sides.append(set().union(*(sides[index] for index in node.inputs)))
    dtypes = [*region.dtypes * 2, *(node.step.dtype for node in region.nodes)]
    mixed = {index for index, its in enumerate(sides) if len(its) == 2}
    needed = {*region.results, *(index for term in mixed for index in region.nodes[term - 2 * count].inputs)}
    keys = {shape[index]: dtypes[index] for index in sorted(needed) if len(sides[index]) == 1}
    kept = [index for index, its in enumerate(sides) if len(its) != 1]
    if not keys:
        return region
    numbers = {index: 2 * len(keys) + number for number, index in enumerate(kept)}
    for index in needed - set(kept):
        numbers[index] = min(sides[index]) * len(keys) + list(keys).index(shape[index])
    nodes = (region.nodes[index - 2 * count] for index in kept)
    renumbered = tuple(node._replace(inputs=tuple(numbers[index] for index in node.inputs)) for node in nodes)
    return Region(tuple(keys.values()), renumbered, (numbers[region.results[0]],))


def deciding_op(sort: Op) -> Op:
    """The op that makes the comparator's answer, which is where its reader should look first."""
    op = producer(returned(sort.regions[0].blocks[0])[0])
    return op if op is not None and op.parent == sort else sort
