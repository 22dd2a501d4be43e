"""A comparator or a reducer as a small program on scalars, apart from the IR, so that equal ones are judged once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from hlo_kit.ir import DType, kind_of
from hlo_kit.ir.limits import is_inexact
from hlo_kit.verifier.analyses.elementwise import BOOL, Array, Step
from hlo_kit.verifier.analyses.folds import COMMUTATIVE

Term: TypeAlias = Any
"""An array of trial values, or a formula. Either kind of truth takes `&`, `|` and `~`."""

_CHOOSING = frozenset({"compare", "select", "maximum", "minimum"})
_EXACT_ON_FLOATS = _CHOOSING | {"abs", "bitcast_convert", "clamp", "convert", "imag", "negate", "real", "sign"}


class Algebra(NamedTuple):
    """A way to compute: on arrays, or on formulas."""

    apply: Callable[..., Term]
    constant: Callable[[Array], Term]

    def compare(self, direction: str, a: Term, b: Term) -> Term:
        return self.apply(Step("compare", BOOL, direction), a, b)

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

    def node(self, term: int) -> Node | None:
        """None for a scalar of one of the two elements."""
        return self.nodes[term - 2 * len(self.dtypes)] if term >= 2 * len(self.dtypes) else None

    def terms_used(self) -> set[int]:
        return {*self.results, *(index for node in self.nodes for index in node.inputs)}

    def scalars_read(self) -> set[int]:
        return self.terms_used() & set(range(2 * len(self.dtypes)))

    def operands_read(self) -> set[int]:
        return {index % len(self.dtypes) for index in self.scalars_read()}

    def rounds(self) -> bool:
        return any(
            node.inputs and is_inexact(node.step.dtype) and node.step.name not in _EXACT_ON_FLOATS
            for node in self.nodes
        )

    def mixes_operands(self) -> bool:
        """Whether some step takes numbers from two different operands."""
        sources = [{index} for index in range(len(self.dtypes))] * 2
        for node in self.nodes:
            merged = set().union(*(sources[index] for index in node.inputs))
            if len(merged) > 1:
                return True
            sources.append(set() if node.step.dtype == BOOL else merged)
        return False

    def sees_only_order(self) -> bool:
        """Whether all that matters of an operand's values is how they stand to each other, to zero and to NaN."""
        used = self.terms_used()
        for index, node in enumerate(self.nodes, 2 * len(self.dtypes)):
            if index not in used:
                continue
            if not node.inputs:
                fits = node.step.dtype == BOOL or (kind_of(node.step.dtype) == "float" and not abs(node.array()) > 0)
            else:
                fits = node.step.name in _CHOOSING or (node.step.dtype == BOOL and node.step.name != "convert")
            if not fits or node.step.name == "is_finite":
                return False
        return not self.mixes_operands() and all(
            kind_of(self.dtypes[index]) != "complex" for index in self.operands_read()
        )


@lru_cache(maxsize=1024)
def plain_operations(region: Region) -> tuple[str, ...]:
    """The commutative and associative op that each operand is folded with. Empty if the region does anything else."""
    count = len(region.dtypes)

    def unconverted(term: int) -> int:
        node = region.node(term)
        return node.inputs[0] if node and node.step.name == "convert" else term

    names = []
    for slot, (result, dtype) in enumerate(zip(region.results, region.dtypes, strict=False)):
        if (node := region.node(unconverted(result))) is None:
            return ()
        step, inputs, _ = node
        is_as_wide = kind_of(step.dtype) == kind_of(dtype) and step.dtype.itemsize >= dtype.itemsize
        if step.name not in COMMUTATIVE or not is_as_wide or sorted(map(unconverted, inputs)) != [slot, slot + count]:
            return ()
        names.append(step.name)
    return tuple(names) if len(region.results) == count else ()
