"""Whether a sort's comparator is a strict weak order.

It is one exactly when it is asymmetric and `a < c` implies `a < b` or `b < c`. Being false for equal keys follows, and
is tried first as the commonest fault.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from hlo_kit.ir import kind_of
from hlo_kit.ir.navigation import body_of, producer, returned
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.operands import axes_of, first_breach
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term
from hlo_kit.verifier.analyses.search import Element, Law, Operand, decide
from hlo_kit.verifier.analyses.spelling import spell_witness


def less(algebra: Algebra, region: Region, a: Element, b: Element) -> Term:
    return region.run(algebra, a, b)[0]


def _reflexive(algebra: Algebra, region: Region, a: Element) -> Term:
    return less(algebra, region, a, a)


def _symmetric(algebra: Algebra, region: Region, a: Element, b: Element) -> Term:
    return less(algebra, region, a, b) & less(algebra, region, b, a)


def _intransitive(algebra: Algebra, region: Region, a: Element, b: Element, c: Element) -> Term:
    return less(algebra, region, a, c) & ~less(algebra, region, a, b) & ~less(algebra, region, b, c)


Kind: TypeAlias = Literal["reflexive", "symmetric", "intransitive", "crossed", "nan"]

_LAWS: dict[Law, tuple[Kind, str]] = {
    Law(_reflexive, 1): ("reflexive", "that a comes before a"),
    Law(_symmetric, 2): ("symmetric", "both that a comes before b and that b comes before a"),
    Law(_intransitive, 3): ("intransitive", "that a comes before c, yet neither a before b nor b before c"),
}


class Flaw(NamedTuple):
    kind: Kind
    evidence: str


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
    abstract = _over_keys(region)
    if _is_lexicographic(abstract):
        return None
    any_keys = tuple(map(Operand.of, abstract.dtypes))
    doubtful = (law for law in _LAWS if not decide(abstract, law, any_keys).proved)
    if (breach := first_breach(sort, analysis, region, doubtful)) is None:
        return None
    kind, claim = _LAWS[breach.law]
    kind = "nan" if breach.needs_nan else "crossed" if region.mixes_operands() else kind
    return Flaw(kind, f"for {spell_witness(region, breach.witness)} it says {claim}")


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


def _is_lexicographic(region: Region) -> bool:
    """Whether it is `a < b | (a == b & rest)` down to a last `<`, on keys in a total order. That needs no solver."""
    count = len(region.dtypes)

    def key_of(term: int, *directions: str) -> int | None:
        node = region.node(term)
        if node is None or node.step.name != "compare" or node.step.direction not in directions:
            return None
        left, right = sorted(node.inputs)
        if left >= count or right != left + count:
            return None
        kind = kind_of(region.dtypes[left])
        return left if kind != "complex" and (kind != "float" or node.step.total_order) else None

    def halves(term: int, name: str) -> list[tuple[int, ...]]:
        node = region.node(term)
        return [node.inputs, node.inputs[::-1]] if node and node.step.name == name else []

    term: int | None = region.results[0]
    while term is not None and key_of(term, "LT", "GT") is None:
        rests = (
            rest
            for before, tied in halves(term, "or")
            for equal, rest in halves(tied, "and")
            if (key := key_of(before, "LT", "GT")) is not None and key == key_of(equal, "EQ")
        )
        term = next(rests, None)
    return term is not None


def deciding_op(sort: Op) -> Op:
    """The op that makes the comparator's answer, which is where its reader should look first."""
    op = producer(returned(body_of(sort))[0])
    return op if op is not None and op.parent == sort else sort
