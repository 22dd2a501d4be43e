"""What is reduced, and the one order in which a case is smaller than another."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hlo_kit.differential.ops import array_in, is_counted
from hlo_kit.ir import Module, dtype_name, kind_of
from hlo_kit.ir.attributes import callees
from hlo_kit.ir.navigation import body_of, reachable, tensor_of, terminator, walk
from hlo_kit.runtime import Array

USUAL_TYPES = ("i1", "i32", "f32")


class Structure(NamedTuple):
    """Compared field by field, so an earlier one matters more than all that follow."""

    ops: int
    """Constants and returns aside. A function's ops count once for each call, so inlining makes a case smaller."""
    results: int
    values: int
    """Arguments, constants and the results of all other ops."""
    elements: int
    unusual: int
    """Values of a type other than i1, i32 and f32."""
    attributes: int


class Plainness(NamedTuple):
    """Of the elements of all inputs and constants. It decides between cases of equal `Structure`."""

    not_zero: int
    not_zero_or_one: int
    not_whole: int
    magnitude: float


@dataclass(frozen=True, eq=False)
class Case:
    """A module with a top-level `@main`, and an array for each argument; None if the test needs no inputs."""

    module: Module
    inputs: tuple[Array, ...] | None = None

    def is_smaller_than(self, other: Case) -> bool:
        if self.structure != other.structure:
            return self.structure < other.structure
        return self.plainness < other.plainness

    @cached_property
    def structure(self) -> Structure:
        functions = self.module.functions()
        inlined: dict[str, int] = {}
        for name in reachable(self.module):
            counted = filter(is_counted, walk(functions[name]))
            inlined[name] = sum(1 + sum(inlined.get(callee, 0) for callee in callees(op)) for op in counted)
        unused = sum(1 + len(walk(function)) for name, function in functions.items() if name not in inlined)
        main, operations = body_of(functions["main"]), list(self.module.operations())
        values = [*main.arguments, *(result for op in operations for result in op.results)]
        tensors = [tensor for tensor in map(tensor_of, values) if tensor]
        return Structure(
            ops=inlined["main"] + unused,
            results=len(terminator(main).operands),
            values=len(values),
            elements=sum(tensor.size for tensor in tensors),
            unusual=sum(dtype_name(tensor.dtype) not in USUAL_TYPES for tensor in tensors),
            attributes=sum(len(op.attributes) for op in (self.module.mlir.operation, *operations)),
        )

    @cached_property
    def plainness(self) -> Plainness:
        constants = map(array_in, self.module.operations())
        each = [_plainness(array) for array in (*(self.inputs or ()), *constants) if array is not None]
        return Plainness._make(map(sum, zip(Plainness(0, 0, 0, 0.0), *each, strict=True)))

    @cached_property
    def digest(self) -> bytes:
        digest = hashlib.sha256(self.module.text().encode())
        for array in self.inputs or ():
            digest.update(array.tobytes())
        return digest.digest()

    def __str__(self) -> str:
        ops, results, _, elements, *_ = self.structure
        return f"{_some(ops, 'op')}, {_some(results, 'result')}, {_some(elements, 'element')}"


def _plainness(array: Array) -> Plainness:
    if kind_of(array.dtype) == "complex":
        array = np.stack([array.real, array.imag])
    with np.errstate(all="ignore"):
        wide = array.astype(np.float64)
        finite = np.isfinite(wide)
        not_zero = (wide != 0) | np.signbit(wide)
        counts = (not_zero, not_zero & (wide != 1), ~finite | (wide != np.round(wide)))
        first, second, third = (int(np.count_nonzero(each)) for each in counts)
        return Plainness(first, second, third, float(np.abs(wide[finite]).sum()))


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
