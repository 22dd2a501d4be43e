"""What a rule is given: the module's index, and the facts of an op's operands each time that it runs."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from itertools import islice
from typing import NamedTuple, TypeVar

from hlo_kit.ir import Module, mlir
from hlo_kit.ir.editing import Value
from hlo_kit.verifier.analyses import loops
from hlo_kit.verifier.analyses.facts import ANYTHING, Facts, either
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.program import Op, Program, name_of
from hlo_kit.verifier.analyses.values import Values, possible_branches

_T = TypeVar("_T")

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
        self.memo: dict[tuple[object, Op], object] = {}
        self._visits: dict[mlir.Block, list[Visit]] = {}

    def cases(self, op: Op, values: Sequence[Value]) -> Iterator[tuple[Frame, list[Facts]]]:
        """The facts of `values` for each time that `op` runs: in general, then by call and by iteration."""
        for visit in self.visits(op):
            if visit.frame.depth and self.values.budget <= 0:
                return
            found = [self.values.facts(value, visit.frame) for value in values]
            if not visit.sure:
                # The unknown condition may be just what keeps the extremes away.
                found = [facts if facts.is_exact else facts.loosened() for facts in found]
            yield visit.frame, found
            if not visit.frame.depth and all(facts.is_exact for facts in found):
                return

    def overall(self, op: Op, value: Value) -> Facts:
        """What holds of `value` whenever `op` runs."""
        general = self.values.facts(value, self.values.root)
        visits = self.visits(op)
        if general.is_exact or len(visits) >= _MOST_VISITS:
            return general
        frames = [visit.frame for visit in visits if not visit.any_caller and not visit.frame.iterations()]
        found = [self.values.facts(value, frame) for frame in frames]
        return found[0] if len(found) == 1 else either(found or [ANYTHING])

    def visits(self, op: Op, nesting: int = 0) -> list[Visit]:
        block = op.block
        if block not in self._visits:
            self._visits[block] = []  # A recursive call adds nothing.
            found = (
                self._enter(block, nesting + 1) if nesting < _MOST_NESTING else iter([Visit(self.values.root, False)])
            )
            self._visits[block] = list(islice(found, _MOST_VISITS))
        return self._visits[block]

    def _enter(self, block: mlir.Block, nesting: int) -> Iterator[Visit]:
        owner = block.owner.operation
        name = name_of(owner)
        if name in ("func.func", "builtin.module"):
            callers = self.callers(owner)
            yield Visit(self.values.root, any_caller=bool(callers))
            for call in callers:
                for visit in self.visits(call, nesting):
                    yield visit._replace(frame=visit.frame.enter(call))
            return
        for visit in self.visits(owner, nesting):
            if name in ("if", "case"):
                branches = possible_branches(owner, self.values.facts(owner.operands[0], visit.frame))
                if any(owner.regions[branch].blocks[0] == block for branch in branches):
                    yield from [visit] if len(branches) == 1 else _unsure(visit)
            elif name == "while" and owner.regions[1].blocks[0] == block:
                yield from self._iterations(owner, visit)
            else:
                # Another dialect's region may be a branch or a loop.
                yield from _unsure(visit) if "." in name and not name.startswith("sdy.") else [visit]

    def _iterations(self, loop: Op, visit: Visit) -> Iterator[Visit]:
        count = self.values.solve(loops.trips(self, loop, visit.frame))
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


def _unsure(visit: Visit) -> list[Visit]:
    """Under an unknown condition there is no telling which iterations get this far."""
    return [] if visit.frame.iterations() else [visit._replace(sure=False)]


def once_per_op(function: Callable[[Op, Analysis], _T]) -> Callable[[Op, Analysis], _T]:
    """For work that several rules share."""

    @wraps(function)
    def remembered(op: Op, analysis: Analysis) -> _T:
        if (function, op) not in analysis.memo:
            analysis.memo[function, op] = function(op, analysis)
        return analysis.memo[function, op]  # type: ignore[return-value]

    return remembered


def when(frame: Frame) -> str:
    """A few words on the frame in which a fault shows, to end a sentence."""
    iterations = frame.iterations()
    if iterations:
        return f" in iteration {iterations[0]} of the loop"
    return " with the arguments of one of its calls" if frame.depth else ""
