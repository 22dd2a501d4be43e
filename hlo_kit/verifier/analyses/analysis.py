"""What a rule is given: the module's index, and the facts of an op's operands each time that it runs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from itertools import islice, repeat
from typing import Any, NamedTuple, TypeAlias, TypeVar

from hlo_kit.ir import Module, mlir
from hlo_kit.ir.navigation import Value, body_of
from hlo_kit.verifier.analyses import loops
from hlo_kit.verifier.analyses.facts import ANYTHING, Facts, either
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.program import Op, Program, loop_body, name_of
from hlo_kit.verifier.analyses.values import Values, possible_branches

_T = TypeVar("_T")
Range: TypeAlias = tuple[float, float]
Case: TypeAlias = tuple[Frame, list[Facts]]

_MOST_VISITS = 512
_MOST_NESTING = 100
_FEW_TRIPS = 16


class Visit(NamedTuple):
    """A frame in which a block may run. It is `sure` unless some condition on the way to it is unknown."""

    frame: Frame
    sure: bool = True
    any_caller: bool = False
    """The frame stands for all callers of a function at once; each also has its own."""


class Analysis(Program):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.values = Values(self)
        self.memo: dict[tuple[object, Op], Any] = {}
        self._visits: dict[tuple[mlir.Block, bool], list[Visit]] = {}

    def cases(self, op: Op, values: Sequence[Value], fine: Range | None = None) -> Iterator[Case]:
        """The facts of `values` for each time that `op` runs: in general, then by call and by iteration.

        Once they are known to lie in the range that is `fine`, narrower cases are left out.
        """
        return self.cases_by(op, lambda frame: [self.values.facts(value, frame) for value in values], repeat(fine))

    def cases_by(
        self, op: Op, facts_in: Callable[[Frame], list[Facts]], fine: Iterable[Range | None]
    ) -> Iterator[Case]:
        settled: set[Frame] = set()
        for visit in self.general_first(op):
            if visit.frame.depth and self.values.budget <= 0:
                return
            if settled and visit.frame.refines(settled):
                continue
            found = facts_in(visit.frame)
            if not visit.sure:
                # The unknown condition may be just what keeps the extremes away.
                found = [facts if facts.is_exact else facts.loosened() for facts in found]
            yield visit.frame, found
            if all(map(_is_settled, found, fine)):
                if not visit.frame.depth:
                    return
                settled.add(visit.frame)

    def general_first(self, op: Op) -> Iterator[Visit]:
        """The first visit often settles the matter, and is far cheaper to find than the rest."""
        yield from self.visits(op, general=True)
        yield from (visit for visit in self.visits(op) if visit.frame.depth)

    def frames(self, op: Op) -> list[Frame]:
        """One frame for each chain of calls that leads to `op`, with no loop bound to an iteration."""
        return [visit.frame for visit in self.visits(op) if not visit.any_caller and not visit.frame.iterations()]

    def overall(self, op: Op, value: Value) -> Facts:
        """What holds of `value` whenever `op` runs."""
        general = self.values.facts(value, self.values.root)
        if general.is_exact or len(self.visits(op)) >= _MOST_VISITS:
            return general
        found = [self.values.facts(value, frame) for frame in self.frames(op)]
        return found[0] if len(found) == 1 else either(found or [ANYTHING])

    def visits(self, op: Op, *, general: bool = False, nesting: int = 0) -> list[Visit]:
        """The frames in which an op may run, wider ones first. With `general`, only the root frame."""
        key = op.block, general
        if key not in self._visits:
            too_deep = nesting >= _MOST_NESTING
            self._visits[key] = [Visit(self.values.root, sure=False)] if too_deep else []  # Recursion adds nothing.
            if not too_deep:
                self._visits[key] = list(islice(self._enter(*key, nesting + 1), _MOST_VISITS))
        return self._visits[key]

    def _enter(self, block: mlir.Block, general: bool, nesting: int) -> Iterator[Visit]:
        owner = block.owner.operation
        name = name_of(owner)
        if name in ("func.func", "builtin.module"):
            callers = self.callers(owner)
            # A function with one caller, which is sure to call it, would only be worked through twice over.
            has_one_caller = not general and len(callers) == 1
            if not (has_one_caller and any(visit.sure for visit in self.visits(callers[0], nesting=nesting))):
                yield Visit(self.values.root, any_caller=bool(callers))
            for call in () if general else callers:
                for visit in self.visits(call, nesting=nesting):
                    yield visit._replace(frame=visit.frame.enter(call))
            return
        for visit in self.visits(owner, general=general, nesting=nesting):
            if name in ("if", "case"):
                branches = possible_branches(owner, self.values.facts(owner.operands[0], visit.frame))
                if any(body_of(owner, branch) == block for branch in branches):
                    yield from [visit] if len(branches) == 1 else _unsure(visit)
            elif name == "while" and loop_body(owner) == block:
                yield from islice(self._iterations(owner, visit), 1 if general else None)
            else:
                # Another dialect's region may be a branch or a loop.
                yield from _unsure(visit) if "." in name and not name.startswith("sdy.") else [visit]

    def _iterations(self, loop: Op, visit: Visit) -> Iterator[Visit]:
        count = self.values.trips(loop, visit.frame)
        if count is None:
            if not self.values.solve(loops.runs(loop, visit.frame, 0)).low:
                yield from _unsure(visit)
                return
            count = 1
        if count:
            yield visit
        # What a counter does wrong it does at one end. A short outer loop may also walk a table.
        short = count <= _FEW_TRIPS and not visit.frame.iterations()
        for iteration in (range(count) if short else sorted({0, count - 1})) if visit.sure and count else ():
            yield visit._replace(frame=visit.frame.enter(loop, iteration))


def _is_settled(facts: Facts, fine: Range | None) -> bool:
    return facts.is_exact or (fine is not None and not facts.nan and fine[0] <= facts.low and facts.high <= fine[1])


def _unsure(visit: Visit) -> list[Visit]:
    """Under an unknown condition there is no telling which iterations get this far."""
    return [] if visit.frame.iterations() else [visit._replace(sure=False)]


def once_per_op(function: Callable[[Op, Analysis], _T]) -> Callable[[Op, Analysis], _T]:
    """For work that several rules share."""

    @wraps(function)
    def remembered(op: Op, analysis: Analysis) -> _T:
        if (function, op) not in analysis.memo:
            analysis.memo[function, op] = function(op, analysis)
        found: _T = analysis.memo[function, op]
        return found

    return remembered


def once_per_module(function: Callable[[Analysis], _T]) -> Callable[[Analysis], _T]:
    remembered = once_per_op(lambda _, analysis: function(analysis))
    return lambda analysis: remembered(analysis.operations[0], analysis)


def when(frame: Frame) -> str:
    """A few words on the frame in which a fault shows, to end a sentence."""
    iterations = frame.iterations()
    if iterations:
        return f" in iteration {iterations[0]} of the loop"
    return " with the arguments of one of its calls" if frame.depth else ""
