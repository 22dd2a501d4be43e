"""A comparator or a reducer as a small program on scalars, apart from the IR, so that equal ones are judged once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from hlo_kit.ir import DType, kind_of, mlir
from hlo_kit.ir.navigation import Value, producer, returned
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE, Array, Step
from hlo_kit.verifier.analyses.flow import origin
from hlo_kit.verifier.analyses.folds import COMMUTATIVE, sole_operation
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.program import Op, name_of

Term: TypeAlias = Any
"""An array of trial values, or a formula. Either kind of truth takes `&`, `|` and `~`."""

_MOST_NODES = 500
_BOOL = np.dtype(bool)
_CHOOSING = frozenset({"compare", "select", "maximum", "minimum"})
_EXACT_ON_FLOATS = _CHOOSING | {"abs", "bitcast_convert", "clamp", "convert", "imag", "negate", "real", "sign"}


class Algebra(NamedTuple):
    """A way to compute: on arrays, or on formulas."""

    apply: Callable[..., Term]
    constant: Callable[[Array], Term]

    def compare(self, direction: str, a: Term, b: Term) -> Term:
        return self.apply(Step("compare", _BOOL, direction), a, b)

    def is_nan(self, a: Term) -> Term:
        return self.compare("NE", a, a)

    def same(self, a: Term, b: Term) -> Term:
        """Zeros are the same whatever their sign, and so are NaNs."""
        return self.compare("EQ", a, b) | (self.is_nan(a) & self.is_nan(b))

    def any(self, truths: Sequence[Term]) -> Term:
        result = self.constant(np.array(False))
        for truth in truths:
            result = result | truth
        return result


class Node(NamedTuple):
    """A step on earlier nodes, or a constant and its bytes."""

    step: Step
    inputs: tuple[int, ...] = ()
    content: bytes = b""

    def array(self) -> Array:
        return np.frombuffer(self.content, self.step.dtype).reshape(())


class Region(NamedTuple):
    """A function of two elements, each a scalar from every operand. Those scalars are numbered before the nodes."""

    dtypes: tuple[DType, ...]
    nodes: tuple[Node, ...]
    results: tuple[int, ...]

    def run(self, algebra: Algebra, a: Sequence[Term], b: Sequence[Term]) -> list[Term]:
        terms = [*a, *b]
        for node in self.nodes:
            inputs = [terms[index] for index in node.inputs]
            terms.append(algebra.apply(node.step, *inputs) if inputs else algebra.constant(node.array()))
        return [terms[index] for index in self.results]

    def terms_used(self) -> set[int]:
        return {*self.results, *(index for node in self.nodes for index in node.inputs)}

    def scalars_read(self) -> set[int]:
        return self.terms_used() & set(range(2 * len(self.dtypes)))

    def operands_read(self) -> set[int]:
        return {index % len(self.dtypes) for index in self.scalars_read()}

    def rounds(self) -> bool:
        return any(
            node.inputs and kind_of(node.step.dtype) in ("float", "complex") and node.step.name not in _EXACT_ON_FLOATS
            for node in self.nodes
        )

    def mixes_operands(self) -> bool:
        """Whether some step takes numbers from two different operands."""
        sources = [{index} for index in range(len(self.dtypes))] * 2
        for node in self.nodes:
            merged = set().union(*(sources[index] for index in node.inputs))
            if len(merged) > 1:
                return True
            sources.append(set() if node.step.dtype == _BOOL else merged)
        return False

    def sees_only_order(self) -> bool:
        """Whether all that matters of an operand's values is how they stand to each other, to zero and to NaN."""
        used = self.terms_used()
        for index, node in enumerate(self.nodes, 2 * len(self.dtypes)):
            if index not in used:
                continue
            if not node.inputs:
                fits = node.step.dtype == _BOOL or (kind_of(node.step.dtype) == "float" and not abs(node.array()) > 0)
            else:
                fits = node.step.name in _CHOOSING or (node.step.dtype == _BOOL and node.step.name != "convert")
            if not fits or node.step.name == "is_finite":
                return False
        return not self.mixes_operands() and all(
            kind_of(self.dtypes[index]) != "complex" for index in self.operands_read()
        )


class _Unreadable(Exception):
    pass


@once_per_op
def region_of(op: Op, analysis: Analysis) -> Region | None:
    """None if the op's region does anything but elementwise arithmetic on its arguments and on constants."""
    block = op.regions[len(op.regions) - 1].blocks[0]
    arguments: list[Value] = list(block.arguments)
    if (name := sole_operation(block)) in COMMUTATIVE and (scalar := analysis.type_of(arguments[0])):
        return Region((scalar.dtype,), (Node(Step(name, scalar.dtype), (0, 1)),), (2,))
    if name_of(op) == "sort":
        arguments = arguments[0::2] + arguments[1::2]
    numbers = {(argument, analysis.values.root): number for number, argument in enumerate(arguments)}
    nodes: list[Node] = []

    def dtype_of(value: Value) -> DType:
        scalar = analysis.type_of(value)
        if scalar is None or scalar.size != 1:
            raise _Unreadable
        return scalar.dtype

    def read(value: Value, frame: Frame, depth: int = 0) -> int:
        if (value, frame) in numbers:
            return numbers[value, frame]
        dtype, source = dtype_of(value), origin(analysis, value, frame, ("reshape", "broadcast_in_dim"))
        value, frame = source[0], analysis.values.root if source[0] in arguments else source[1]
        if (value, frame) in numbers:
            return numbers[value, frame]
        if max(depth, len(nodes)) > _MOST_NODES:
            raise _Unreadable
        maker = producer(value)
        if maker is not None and name_of(maker) in ELEMENTWISE:
            step, operands = Step.of(maker, dtype), list(maker.operands)
        elif maker is not None and name_of(maker) == "if":
            slot = mlir.OpResult(value).result_number
            step = Step("select", dtype)
            operands = [maker.operands[0], *(returned(region.blocks[0])[slot] for region in maker.regions)]
        else:
            facts = analysis.values.facts(value, frame) if frame.depth else analysis.overall(op, value)
            if not facts.is_exact:
                raise _Unreadable
            nodes.append(Node(Step("constant", dtype), content=facts.elements(dtype).tobytes()))
            return numbers.setdefault((value, frame), len(arguments) + len(nodes) - 1)
        inputs = []
        for operand in operands:
            inputs.append(read(operand, frame, depth + 1))
        nodes.append(Node(step, tuple(inputs)))
        return numbers.setdefault((value, frame), len(arguments) + len(nodes) - 1)

    try:
        dtypes = tuple(map(dtype_of, arguments[: len(arguments) // 2]))
        results = tuple(read(value, analysis.values.root) for value in returned(block))
    except _Unreadable:
        return None
    return Region(dtypes, tuple(nodes), results)


@lru_cache(maxsize=1024)
def plain_operations(region: Region) -> tuple[str, ...]:
    """The commutative and associative op that each operand is folded with. Empty if the region does anything else."""
    count = len(region.dtypes)
    dtypes = [*region.dtypes * 2, *(node.step.dtype for node in region.nodes)]

    def unconverted(index: int) -> int:
        node = region.nodes[index - 2 * count] if index >= 2 * count else None
        return node.inputs[0] if node and node.step.name == "convert" else index

    names = []
    for slot, result in enumerate(map(unconverted, region.results)):
        if result < 2 * count or slot >= count:
            return ()
        step, inputs, _ = region.nodes[result - 2 * count]
        is_as_wide = kind_of(step.dtype) == kind_of(dtypes[slot]) and step.dtype.itemsize >= dtypes[slot].itemsize
        if step.name not in COMMUTATIVE or not is_as_wide or sorted(map(unconverted, inputs)) != [slot, slot + count]:
            return ()
        names.append(step.name)
    return tuple(names) if len(names) == count else ()
