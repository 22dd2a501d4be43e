"""What each elementwise op computes, as Z3 formulas. A float is its bits, so that NaNs keep their signs."""

import operator
from collections.abc import Callable, Collection, Sequence
from functools import reduce
from typing import Any

import ml_dtypes
import numpy as np
import z3

from hlo_kit.ir import DType, bit_width, kind_of
from hlo_kit.verifier.analyses.elementwise import BOOL, DIRECTIONS, Array, Step, from_bits, to_bits
from hlo_kit.verifier.analyses.regions import Algebra
from hlo_kit.verifier.analyses.search import Element, Unsupported, Witness

_RESOURCE_LIMIT = 10_000_000
"""Counted in the solver's steps and not in seconds, so that a busy machine gives the same answers."""


class Formula:
    """A scalar as a bit vector; a truth is one bit wide."""

    def __init__(self, bits: Any, dtype: DType) -> None:
        self.bits = bits
        self.dtype = dtype
        self.kind = kind_of(dtype)
        self.width = bit_width(dtype)
        self.sign = 1 << (self.width - 1)

    def __and__(self, other: "Formula") -> "Formula":
        return Formula(self.bits & other.bits, self.dtype)

    def __or__(self, other: "Formula") -> "Formula":
        return Formula(self.bits | other.bits, self.dtype)

    def __invert__(self) -> "Formula":
        return Formula(~self.bits, self.dtype)

    def magnitude(self) -> Any:
        return self.bits & (self.sign - 1)

    def rank(self) -> Any:
        """A signed bit vector in the scalar's own order; for a float, IEEE 754's total order."""
        if self.kind == "float":
            return z3.If(self.bits < 0, self.bits ^ (self.sign - 1), self.bits)
        return self.bits if self.kind == "signed" else self.bits ^ self.sign

    def is_nan(self) -> Any:
        return z3.UGT(self.magnitude(), _infinity(self.dtype))

    def to_float(self) -> Any:
        return z3.fpBVToFP(self.bits, _float_sort(self.dtype, self.bits.ctx), self.bits.ctx)


def solve(
    broken: Callable[[Algebra, Sequence[Element]], Formula], dtypes: list[DType], read: Collection[int], arity: int
) -> Witness | None:
    """Elements that make `broken` true. None if there are none."""
    context = z3.Context()  # A shared one would let earlier queries steer this one.

    def constant(array: Array) -> Formula:
        if kind_of(array.dtype) == "complex":
            raise Unsupported
        return Formula(z3.BitVecVal(int(to_bits(array)), bit_width(array.dtype), context), array.dtype)

    def unknown(name: str, dtype: DType) -> Formula:
        return Formula(z3.BitVec(name, constant(np.zeros((), dtype)).width, context), dtype)

    elements = [
        [unknown(f"x{number}_{index}", dtype if index in read else BOOL) for index, dtype in enumerate(dtypes)]
        for number in range(arity)
    ]
    solver = z3.Solver(ctx=context)
    solver.set(rlimit=_RESOURCE_LIMIT)
    solver.add(broken(Algebra(_apply, constant), elements).bits == 1)
    if (answer := solver.check()) == z3.unknown:
        raise Unsupported
    if answer == z3.unsat:
        return None
    model = solver.model()
    return [[from_bits(model.eval(x.bits, True).as_long(), x.dtype) for x in element] for element in elements]


def _apply(step: Step, *operands: Formula) -> Formula:
    name, first = step.name, operands[0]
    if name == "select":
        bits = z3.If(first.bits == 1, operands[1].bits, operands[2].bits)
    elif name == "compare":
        bits = _bit(_compare(step, *operands))
    elif name == "clamp":
        return _apply(step._replace(name="minimum"), _apply(step._replace(name="maximum"), *operands[:2]), operands[2])
    elif name in ("maximum", "minimum"):
        bits = _extreme(operator.gt if name == "maximum" else operator.lt, *operands)
    elif name == "convert":
        bits = _convert(first, step.dtype)
    elif name == "bitcast_convert" and first.width == bit_width(step.dtype):
        bits = first.bits
    elif name in (table := _BY_KIND[first.kind]):
        bits = table[name](*(operands if first.kind == "float" else (operand.bits for operand in operands)))
    else:
        raise Unsupported
    return Formula(bits, step.dtype)


def _bit(truth: Any) -> Any:
    return z3.If(truth, z3.BitVecVal(1, 1, truth.ctx), z3.BitVecVal(0, 1, truth.ctx))


def _infinity(dtype: DType) -> int:
    """The bits of infinity. The small floats that lack it have rules of their own for NaN, and are left to the grid."""
    infinity = np.array(np.inf).astype(dtype)
    if not np.isinf(infinity):
        raise Unsupported
    return int(to_bits(infinity))


def _float_sort(dtype: DType, context: Any) -> Any:
    _infinity(dtype)
    return z3.FPSort(ml_dtypes.finfo(dtype).nexp, ml_dtypes.finfo(dtype).nmant + 1, context)


def _compare(step: Step, a: Formula, b: Formula) -> Any:
    relation = DIRECTIONS[step.direction]
    if a.kind != "float" or step.total_order:
        return relation(a.rank(), b.rank())
    ordered = relation(*(z3.If(x.magnitude() == 0, x.magnitude(), x.rank()) for x in (a, b)))
    return z3.If(z3.Or(a.is_nan(), b.is_nan()), step.direction == "NE", ordered)


def _extreme(beats: Callable[[Any, Any], Any], a: Formula, b: Formula) -> Any:
    winner = z3.If(beats(a.rank(), b.rank()), a.bits, b.bits)
    return z3.If(a.is_nan(), a.bits, z3.If(b.is_nan(), b.bits, winner)) if a.kind == "float" else winner


def _convert(x: Formula, dtype: DType) -> Any:
    context, kind, width = x.bits.ctx, kind_of(dtype), bit_width(dtype)
    if kind == "bool":
        return _bit((x.magnitude() if x.kind == "float" else x.bits) != 0)
    if kind == "float":
        cast = {"float": z3.fpFPToFP, "signed": z3.fpSignedToFP}.get(x.kind, z3.fpUnsignedToFP)
        source = x.to_float() if x.kind == "float" else x.bits
        return z3.fpToIEEEBV(cast(z3.RNE(context), source, _float_sort(dtype, context), context), context)
    if kind == "complex":
        raise Unsupported
    if x.kind == "float":
        truncate = z3.fpToSBV if kind == "signed" else z3.fpToUBV
        return truncate(z3.RTZ(context), x.to_float(), z3.BitVecSort(width, context), context)
    if width <= x.width:
        return z3.Extract(width - 1, 0, x.bits)
    return (z3.SignExt if x.kind == "signed" else z3.ZeroExt)(width - x.width, x.bits)


def _rounded(operation: Callable[..., Any]) -> Callable[[Formula, Formula], Any]:
    def rounded(a: Formula, b: Formula) -> Any:
        context = a.bits.ctx
        return z3.fpToIEEEBV(operation(z3.RNE(context), a.to_float(), b.to_float(), context), context)

    return rounded


def _to_integral(mode: Callable[[Any], Any]) -> Callable[[Formula], Any]:
    return lambda x: z3.fpToIEEEBV(z3.fpRoundToIntegral(mode(x.bits.ctx), x.to_float(), x.bits.ctx), x.bits.ctx)


def _count(bits: Any, test: Callable[[Any], Any]) -> Any:
    """For how many shifts to the right `test` holds."""
    size = bits.size()
    return reduce(operator.add, (z3.ZeroExt(size - 1, _bit(test(z3.LShR(bits, shift)))) for shift in range(size)))


_Table = dict[str, Any]
_LOGIC: _Table = {"and": operator.and_, "not": operator.invert, "or": operator.or_, "xor": operator.xor}
_UNSIGNED: _Table = {
    **_LOGIC,
    "abs": lambda x: x,
    "add": operator.add,
    "count_leading_zeros": lambda x: _count(x, lambda rest: rest == 0),
    "divide": z3.UDiv,
    "multiply": operator.mul,
    "negate": operator.neg,
    "popcnt": lambda x: _count(x, lambda rest: rest & 1 == 1),
    "remainder": z3.URem,
    "shift_left": operator.lshift,
    "shift_right_arithmetic": operator.rshift,
    "shift_right_logical": z3.LShR,
    "subtract": operator.sub,
}
_BY_KIND: dict[str, _Table] = {
    "bool": {**_LOGIC, "add": operator.or_, "multiply": operator.and_},
    "unsigned": _UNSIGNED,
    "signed": {
        **_UNSIGNED,
        "abs": lambda x: z3.If(x < 0, -x, x),
        "divide": lambda a, b: z3.If(b == 0, ~b, a / b),
        "remainder": z3.SRem,
        "sign": lambda x: z3.If(x == 0, x, (x >> (x.size() - 1)) | 1),
    },
    "float": {
        "abs": Formula.magnitude,
        "add": _rounded(z3.fpAdd),
        "ceil": _to_integral(z3.RTP),
        "divide": _rounded(z3.fpDiv),
        "floor": _to_integral(z3.RTN),
        "is_finite": lambda x: _bit(z3.ULT(x.magnitude(), _infinity(x.dtype))),
        "multiply": _rounded(z3.fpMul),
        "negate": lambda x: x.bits ^ x.sign,
        "round_nearest_afz": _to_integral(z3.RNA),
        "round_nearest_even": _to_integral(z3.RNE),
        "subtract": _rounded(z3.fpSub),
    },
}
