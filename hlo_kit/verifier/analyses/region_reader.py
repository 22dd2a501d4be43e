"""Read an op's comparator or reducer into a `Region`."""

import numpy as np

from hlo_kit.ir import DType
from hlo_kit.ir.navigation import Value, body_of, returned
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.elementwise import BOOL, ELEMENTWISE, Array, Step
from hlo_kit.verifier.analyses.folds import COMMUTATIVE, sole_operation
from hlo_kit.verifier.analyses.frames import Frame, Instance
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of, slot_of
from hlo_kit.verifier.analyses.regions import Node, Region

_MOST_NODES = 500
_DEEPEST = 250
"""Each level takes two frames of Python's stack."""


class _Unreadable(Exception):
    pass


@once_per_op
def region_of(op: Op, analysis: Analysis) -> Region | None:
    """None if the op's region does anything but elementwise arithmetic on its arguments and on constants."""
    block = body_of(op, len(op.regions) - 1)
    arguments: list[Value] = list(block.arguments)
    if (name := sole_operation(block)) in COMMUTATIVE and (scalar := analysis.type_of(arguments[0])):
        return Region((scalar.dtype,), (Node(Step(name, scalar.dtype), (0, 1)),), (2,))
    if name_of(op) == "sort":
        arguments = arguments[0::2] + arguments[1::2]
    reader = _Reader(analysis, op, arguments)
    try:
        dtypes = tuple(map(reader.dtype_of, arguments[: len(arguments) // 2]))
        results = tuple(reader.read(value, analysis.values.root) for value in returned(block))
    except _Unreadable:
        return None
    return Region(dtypes, tuple(reader.nodes), results)


class _Reader:
    def __init__(self, analysis: Analysis, op: Op, arguments: list[Value]) -> None:
        self.analysis = analysis
        self.op = op
        self.arguments = {argument: term for term, argument in enumerate(arguments)}
        self.nodes: list[Node] = []
        self.terms: dict[Instance, int] = {}

    def dtype_of(self, value: Value) -> DType:
        scalar = self.analysis.type_of(value)
        if scalar is None or scalar.size != 1:
            raise _Unreadable
        return scalar.dtype

    def read(self, value: Value, frame: Frame, depth: int = 0) -> int:
        """The number of the value's term."""
        dtype = self.dtype_of(value)
        value, frame = origin(self.analysis, value, frame, ("reshape", "broadcast_in_dim"))
        if value in self.arguments:
            return self.arguments[value]
        if (value, frame) in self.terms:
            return self.terms[value, frame]
        if depth > _DEEPEST or len(self.nodes) > _MOST_NODES:
            raise _Unreadable
        if maker := made_by(value, *ELEMENTWISE):
            term = self._add(Step.of(maker, dtype), *(self.read(x, frame, depth + 1) for x in maker.operands))
        elif maker := made_by(value, "if", "case"):
            outcomes = (returned(region.blocks[0])[slot_of(value)] for region in maker.regions)
            term = self._branched(
                maker, dtype, *(self.read(x, frame, depth + 1) for x in (maker.operands[0], *outcomes))
            )
        else:
            facts = self.analysis.values.facts(value, frame) if frame.depth else self.analysis.overall(self.op, value)
            if not facts.is_exact:
                raise _Unreadable
            term = self._constant(facts.elements(dtype))
        return self.terms.setdefault((value, frame), term)

    def _branched(self, op: Op, dtype: DType, chooser: int, *outcomes: int) -> int:
        term = outcomes[-1]
        for number, outcome in enumerate(outcomes[:-1]):
            is_taken = chooser
            if name_of(op) == "case":
                is_taken = self._add(Step("compare", BOOL, "EQ"), chooser, self._constant(np.array(number, np.int32)))
            term = self._add(Step("select", dtype), is_taken, outcome, term)
        return term

    def _constant(self, scalar: Array) -> int:
        return self._add(Step("constant", scalar.dtype), content=scalar.tobytes())

    def _add(self, step: Step, *inputs: int, content: bytes = b"") -> int:
        self.nodes.append(Node(step, inputs, content))
        return len(self.arguments) + len(self.nodes) - 1
