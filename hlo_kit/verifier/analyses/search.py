"""Find the values for which a region breaks a law.

A grid of small and extreme values goes first, since its witnesses are the easiest to read. For a region that sees only
how its values are ordered, the grid holds every case and is a proof. Otherwise Z3 decides, and its witness is checked
by evaluation before anyone sees it. Where Z3 cannot, elements of up to 8 bits are all tried.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from hlo_kit.ir import DType, bit_width, kind_of
from hlo_kit.ir.limits import is_integer
from hlo_kit.verifier.analyses.elementwise import Array, Step, evaluate, from_bits, to_bits
from hlo_kit.verifier.analyses.facts import Facts, any_of
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term, plain_operations

Element: TypeAlias = Sequence[Term]
Witness: TypeAlias = list[list[Array]]
Claim: TypeAlias = Callable[[Algebra, Sequence[Element]], Term]

_LARGEST_GRID = 2**19


class Operand(NamedTuple):
    """The values that one operand may hold. If it is `distinct`, no two elements share one."""

    dtype: DType
    low: Any
    high: Any
    nan: bool
    distinct: bool = False
    hints: tuple[Any, ...] = ()

    @classmethod
    def of(cls, dtype: DType, facts: Facts | None = None) -> "Operand":
        limits = any_of(dtype)
        if facts is None or type(facts.low) is not type(limits.low) or kind_of(dtype) == "complex":
            facts = limits
        return cls(dtype, facts.low, facts.high, facts.nan)

    @property
    def is_narrowed(self) -> bool:
        return (self.low, self.high) != any_of(self.dtype)[:2]


class Law(NamedTuple):
    """`broken(algebra, region, *elements, *settings)` says whether `arity` elements break the law."""

    broken: Callable[..., Term]
    arity: int
    settings: tuple[Hashable, ...] = ()
    approximate: bool = False
    """The law holds only up to rounding, so it is tried on a few tame values and never put to Z3."""


class Unsupported(Exception):
    """This way of computing has no such operation, or gives up."""


def _apply(step: Step, *operands: Array) -> Array:
    if (result := evaluate(step, *map(np.asarray, operands))) is None:
        raise Unsupported
    return result


ARRAYS = Algebra(_apply, lambda array: array)


class Verdict(NamedTuple):
    witness: Witness | None
    proved: bool = False


def counterexample(region: Region, law: Law, operands: tuple[Operand, ...]) -> Witness | None:
    """None if the law holds, and also if that could not be decided."""
    return decide(region, law, operands).witness


@lru_cache(maxsize=1024)
def decide(region: Region, law: Law, operands: tuple[Operand, ...]) -> Verdict:
    read = region.operands_read()
    operands = tuple(
        operand if index in read else Operand(operand.dtype, 0, 0, False) for index, operand in enumerate(operands)
    )

    def broken(algebra: Algebra, elements: Sequence[Element]) -> Term:
        excused = []
        for index in read:
            column = [element[index] for element in elements]
            excused += _out_of_bounds(algebra, operands[index], column)
        return law.broken(algebra, region, *elements, *law.settings) & ~algebra.any(excused)

    by_order = region.sees_only_order()
    trials = [_trials(operand, region, law, by_order) for operand in operands]
    is_complete = (by_order or bool(plain_operations(region))) and (
        law.arity == 1 or not any(operands[index].is_narrowed for index in read)
    )
    while math.prod(map(len, trials)) ** law.arity > _LARGEST_GRID:
        longest = max(range(len(trials)), key=lambda index: len(trials[index]))
        trials[longest], is_complete = trials[longest][:-1], False
    try:
        witness = _on_grid(broken, trials, law.arity)
        if witness is not None or is_complete or law.approximate:
            return Verdict(witness, witness is None and is_complete)
        return _by_solver(broken, [operand.dtype for operand in operands], read, law.arity)
    except Unsupported:
        return Verdict(None)


def _by_solver(broken: Claim, dtypes: list[DType], read: set[int], arity: int) -> Verdict:
    from hlo_kit.verifier.analyses import smt  # Most modules never need Z3, and it is slow to start.

    try:
        witness = smt.solve(broken, dtypes, read, arity)
    except Unsupported:
        if sum(bit_width(dtypes[index]) for index in read) > 8:
            raise
        every = [
            from_bits(range(2 ** bit_width(dtype) if index in read else 1), dtype) for index, dtype in enumerate(dtypes)
        ]
        witness = _on_grid(broken, every, arity)
    return Verdict(witness, witness is None) if witness is None or broken(ARRAYS, witness) else Verdict(None)


def _out_of_bounds(algebra: Algebra, operand: Operand, column: list[Term]) -> list[Term]:
    faults = [algebra.same(a, b) for a, b in combinations(column, 2)] if operand.distinct else []
    if not operand.nan and not is_integer(operand.dtype):
        faults += map(algebra.is_nan, column)
    if operand.is_narrowed:
        low, high = (algebra.constant(np.array(end, operand.dtype)) for end in (operand.low, operand.high))
        faults += (algebra.compare("LT", term, low) | algebra.compare("GT", term, high) for term in column)
    return faults


def _trials(operand: Operand, region: Region, law: Law, by_order: bool) -> Array:
    """Plainest first."""
    dtype, ends = operand.dtype, [operand.low, operand.high, *operand.hints]
    numbers: list[Any] = [0, 1, 2]
    if operand.low == operand.high and not operand.nan:
        return np.array([operand.low], dtype)
    if law.approximate:
        numbers = [1, 2, 3] + [-1, 0] * (len(region.dtypes) == 1)
    elif kind_of(dtype) == "float":
        numbers += [math.nan, -0.0, -1]
    elif kind_of(dtype) == "complex":
        numbers, ends = [*numbers, 1j], []
    if not law.approximate and (not by_order or law.arity == 1 or operand.is_narrowed):
        numbers += [-1, *ends]
    trials = np.array([n for n in numbers if not is_integer(dtype) or operand.low <= n <= operand.high], dtype)
    if by_order and kind_of(dtype) == "float" and any(not n.inputs or n.step.total_order for n in region.nodes):
        # Three elements may lie on either side of zero, or be three NaNs of either sign.
        nans = to_bits(np.full(3, math.nan, dtype)) + np.arange(3, dtype=f"u{dtype.itemsize}")
        signed_nans = from_bits([*nans, *(nans | 1 << (bit_width(dtype) - 1))], dtype)
        trials = np.concatenate([trials, np.array([3, -2, -3], dtype), signed_nans])
    return np.frombuffer(b"".join(dict.fromkeys(trial.tobytes() for trial in trials)), dtype)


def _on_grid(broken: Claim, trials: list[Array], arity: int) -> Witness | None:
    columns = trials * arity
    varying = [index for index, column in enumerate(columns) if len(column) > 1]
    axes = dict(zip(varying, np.ix_(*(np.arange(len(columns[index])) for index in varying)), strict=True))

    def elements(picks: dict[int, Any]) -> Witness:
        flat = [np.asarray(column[picks.get(index, 0)]) for index, column in enumerate(columns)]
        return [flat[start : start + len(trials)] for start in range(0, len(flat), len(trials))]

    verdicts = np.broadcast_to(broken(ARRAYS, elements(axes)), [len(columns[index]) for index in varying])
    if not verdicts.any():
        return None
    return elements(dict(zip(varying, np.unravel_index(verdicts.argmax(), verdicts.shape), strict=True)))
