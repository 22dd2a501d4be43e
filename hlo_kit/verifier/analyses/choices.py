"""The facts of a `select` whose branches depend on the very integer that it tests.

That is how front ends write a floor modulo, wrap a negative index, or clamp. The range of the integer is cut at each
number that it is compared with, and in each piece the predicate has one answer.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeAlias

from hlo_kit.ir import DType
from hlo_kit.ir.limits import is_inexact
from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.elementwise import BOOL, Step
from hlo_kit.verifier.analyses.facts import Facts, Reach, any_of, either, exactly
from hlo_kit.verifier.analyses.frames import Derivation, Frame, Instance
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, Program, made_by, name_of
from hlo_kit.verifier.analyses.ranges import apply

Function: TypeAlias = Callable[[Facts], Facts]

_FOLLOWED = ("add", "and", "compare", "negate", "not", "or", "subtract", "xor")
_DEEPEST_PREDICATE = 4
_DEEPEST_BRANCH = 2


def by_cases(program: Program, select: Op, frame: Frame) -> Derivation[Facts | None]:
    """None if the predicate compares no integer with a constant, or if nothing would come of it."""
    reader = _Reader(program)
    predicate = yield from reader.read(select.operands[0], frame, _DEEPEST_PREDICATE)
    if reader.subject is None or predicate is None:
        return None
    subject = yield reader.subject
    is_anything = subject is any_of(reader.dtype)
    wholes = (yield select.operands[1], frame), (yield select.operands[2], frame)
    if is_anything and not any(facts.is_splat for facts in wholes):
        return None  # Every index that JAX wraps comes this way.
    branches = []
    for value, whole in zip(list(select.operands)[1:], wholes, strict=True):
        branches.append((yield from reader.read(value, frame, _DEEPEST_BRANCH)) or _fixed(whole))

    cuts = sorted(cut for cut in reader.cuts if subject.low < cut <= subject.high)
    pieces = [Facts(start, after - 1).loosened() for start, after in pairwise((subject.low, *cuts, subject.high + 1))]
    cases = [(piece, side) for piece in pieces for side in _sides(predicate(piece))]
    result = either(branches[side](piece) for piece, side in cases)

    def images(points: Iterable[int]) -> set[int]:
        """What is sure to come of these values of the subject."""
        decided = ((point, sides) for point in map(exactly, points) if len(sides := _sides(predicate(point))) == 1)
        return {image.low for point, (side,) in decided if (image := branches[side](point)).is_splat}

    limits = {wholes[side].low for _, side in cases if wholes[side].is_splat}
    limits |= images((*subject.limits, subject.low, subject.high) if subject.reach else subject.limits)
    if is_anything or subject.limits or subject.reach == Reach.EVERY_INTEGER:
        limits |= images(end for cut in cuts for end in (cut - 1, cut)) & {result.low, result.high}
    return result.limited_by(limits)


def _sides(truth: Facts) -> list[int]:
    """Which branches may be taken: 0 for true and 1 for false."""
    return [0] * truth.high + [1] * (1 - truth.low)


def _fixed(facts: Facts) -> Function:
    loose = facts.loosened()
    return lambda _: loose


class _Reader:
    """Reads values as functions of the subject, which is the first integer that it finds compared with a constant."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.subject: Instance | None = None
        self.dtype = BOOL
        self.cuts: set[int] = set()

    def read(self, value: Value, frame: Frame, depth: int) -> Derivation[Function | None]:
        """None for a value that is not seen to depend on the subject."""
        value, frame = origin(self.program, value, frame)
        if (value, frame) == self.subject:
            return lambda piece: piece
        op = made_by(value, *_FOLLOWED) if depth else None
        if op is None or (yield value, frame).is_splat:
            return None
        dtype, result_dtype = self.program.dtype_of(op.operands[0]), self.program.dtype_of(value)
        if dtype is None or result_dtype is None or is_inexact(dtype):
            return None
        wholes, parts = [], []
        for operand in op.operands:
            wholes.append((yield operand, frame))
        if name_of(op) == "compare" and dtype != BOOL:
            self._note_test(op, frame, wholes, dtype)
        for operand in op.operands:
            parts.append((yield from self.read(operand, frame, depth - 1)))
        if not any(parts):
            return None
        step = Step.of(op, result_dtype)
        functions = [part or _fixed(whole) for part, whole in zip(parts, wholes, strict=True)]
        return lambda piece: apply(step, [function(piece) for function in functions], [dtype] * len(functions))

    def _note_test(self, compare: Op, frame: Frame, wholes: list[Facts], dtype: DType) -> None:
        for tested, other in zip(compare.operands, reversed(wholes), strict=True):
            if other.is_splat:
                instance = origin(self.program, tested, frame)
                if self.subject in (None, instance):
                    self.subject, self.dtype = instance, dtype
                    self.cuts |= {other.low, other.low + 1}
