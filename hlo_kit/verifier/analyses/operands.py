"""The values that a sort or a reduction hands to its region."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hlo_kit.ir.attributes import integer, integers
from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.facts import MOST_ELEMENTS, compact
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of, slot_of
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.analyses.regions import Region
from hlo_kit.verifier.analyses.search import Law, Operand, Witness, counterexample
from hlo_kit.verifier.analyses.specials import specials_of


def inputs_of(op: Op) -> list[Value]:
    """The tensors whose elements the op's region is given."""
    return [op.operands[1]] if name_of(op) == "select_and_scatter" else list(op.operands)[: len(op.results)]


def inits_of(op: Op) -> list[Value]:
    return list(op.operands)[-len(op.results) :]


def axes_of(op: Op, rank: int) -> tuple[int, ...]:
    """The dimensions along which elements meet in the op's region."""
    match name_of(op):
        case "sort":
            return (integer(op, "dimension", -1) % rank,)
        case "reduce":
            return integers(op, "dimensions")
        case _:
            return tuple(axis for axis, size in enumerate(integers(op, "window_dimensions")) if size > 1)


@once_per_op
def operands_of(op: Op, analysis: Analysis) -> tuple[Operand, ...]:
    """What is known of each operand that the op's region reads."""
    region = region_of(op, analysis)
    assert region is not None
    operands = [Operand.of(dtype) for dtype in region.dtypes]
    for index in region.operands_read():
        value = inputs_of(op)[index]
        known = Operand.of(region.dtypes[index], analysis.overall(op, value))
        can_be_nan = known.nan and specials_of(op, value, analysis).nan
        operands[index] = known._replace(nan=can_be_nan, distinct=_is_distinct(op, value, analysis))
    return tuple(operands)


def refute(op: Op, analysis: Analysis, region: Region, law: Law, **known: bool) -> Witness | None:
    """A counterexample among the values that can occur. `known` overrides what is known of every operand."""
    # A law that holds for all values needs no look at these, and is judged once for every op with this region.
    if counterexample(region, law, _override(list(map(Operand.of, region.dtypes)), known)) is None:
        return None
    return counterexample(region, law, _override(operands_of(op, analysis), known))


class Breach(NamedTuple):
    law: Law
    witness: Witness
    needs_nan: bool


def first_breach(op: Op, analysis: Analysis, region: Region, laws: Iterable[Law]) -> Breach | None:
    """The first law that plain numbers break. Failing that, the one that a NaN breaks with the fewest elements."""
    with_nan = []
    for law in laws:
        if (witness := refute(op, analysis, region, law)) is None:
            continue
        if (plain := refute(op, analysis, region, law, nan=False)) is not None:
            return Breach(law, plain, needs_nan=False)
        with_nan.append(Breach(law, witness, needs_nan=True))
    return min(with_nan, key=lambda breach: breach.law.arity, default=None)


def _override(operands: Sequence[Operand], known: dict[str, bool]) -> tuple[Operand, ...]:
    return tuple(operand._replace(**known) for operand in operands)  # type: ignore[arg-type]


def _is_distinct(op: Op, value: Value, analysis: Analysis) -> bool:
    tensor = analysis.type_of(value)
    if tensor is None or not (axes := axes_of(op, len(tensor.shape))):
        return False
    frames = [visit.frame for visit in analysis.visits(op) if not visit.any_caller]
    for frame in frames:
        source, frame = origin(analysis, value, frame)
        # Sorting along the same dimension keeps each row's elements.
        while (sort := made_by(source, "sort")) and axes_of(sort, len(tensor.shape)) == axes:
            source, frame = origin(analysis, sort.operands[slot_of(source)], frame)
        if (iota := made_by(source, "iota", "dynamic_iota")) and axes == (integer(iota, "iota_dimension"),):
            continue
        facts = analysis.values.facts(source, frame)
        if facts.array is None or compact(facts.array).size > 16 * MOST_ELEMENTS:
            return False
        array = compact(facts.array)
        if any(array.shape[axis] != tensor.shape[axis] for axis in axes):
            return False
        rows = np.moveaxis(array, axes, range(len(axes))).reshape(np.prod([array.shape[axis] for axis in axes]), -1)
        ordered = np.sort(rows, axis=0)
        if facts.nan or (ordered[1:] == ordered[:-1]).any():
            return False
    return bool(frames)
