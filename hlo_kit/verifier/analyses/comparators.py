"""Whether a sort's comparator is a strict weak order.

It is one exactly when it is asymmetric and `a < c` implies `a < b` or `b < c`. Being false for equal keys follows, and
is tried first as the commonest fault.
"""

from typing import NamedTuple

from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.operands import axes_of, refute
from hlo_kit.verifier.analyses.program import Op, producer, returned
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term, region_of
from hlo_kit.verifier.analyses.search import Element, Law, spell_witness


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
    with_nan = None
    for law, evidence in _LAWS.items():
        if (witness := refute(sort, analysis, region, law)) is None:
            continue
        if (plain := refute(sort, analysis, region, law, nan=False)) is not None:
            return Flaw(law.arity, evidence.format(spell_witness(region, plain)), False, region.mixes_operands())
        with_nan = with_nan or Flaw(law.arity, evidence.format(spell_witness(region, witness)), True, False)
    return with_nan


def deciding_op(sort: Op) -> Op:
    """The op that makes the comparator's answer, which is where its reader should look first."""
    op = producer(returned(sort.regions[0].blocks[0])[0])
    return op if op is not None and op.parent == sort else sort
