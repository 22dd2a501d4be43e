"""A module in float64, with rounding errors of a chosen size put back in."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import ml_dtypes
import numpy as np

from hlo_kit.differential.closeness import flush_limit, raised
from hlo_kit.differential.ops import array_in, holds_denormals, holds_floats, kind, signature_of, term_count
from hlo_kit.differential.rounding.tolerances import Rounding, accuracy_of, rounding_of, term_positions
from hlo_kit.differential.rounding.widening import KEEP_THEIR_TYPES, converted, wide_type, widen_in_place
from hlo_kit.ir import DType, Module, TensorType, kind_of, mlir, stablehlo, to_attribute
from hlo_kit.ir.editing import insert, insert_constant, sync_type
from hlo_kit.ir.limits import (
    epsilon,
    largest_finite,
    smallest_normal,
)
from hlo_kit.ir.navigation import CONTROL_FLOW, Value, body_of, producer, tensor_of, walk
from hlo_kit.ir.surgery import clone_ops, interpose

NOISE_PEAK = 127
"""The noise table holds i8 values up to this, either side of zero."""

_F32_EPSILON = 2.0**-23
_TABLE_STRIDE = 7


def with_noise(module: Module, measured: Mapping[str, float]) -> Module:
    """The widened module, in which each op adds an error about as large as a device's may be.

    It takes two more inputs: a table of noise, and a level. Where the table exceeds the level, a result is also cut to
    its own type's precision and range, so both excess precision and flushed denormals are among the outcomes.
    `measured` is the error that each signature of op was seen to make: of a sum, as a share of its terms' magnitudes.
    """
    noisy = module.copy()
    main = noisy.functions()["main"]
    for op in walk(main):
        if holds_denormals(op) and (array := array_in(op)) is not None:
            op.attributes["value"] = to_attribute(raised(array), noisy.context)
    ops = [op for op in walk(main) if op.parent == main or (op.parent and op.parent.name in CONTROL_FLOW)]
    sites = [(op, rounding_of(op), measured.get(signature_of(op)), _floats_among(op.results)) for op in ops]
    arguments = _floats_among(body_of(main).arguments)
    widened = widen_in_place(main)
    noise = _Noise(main)
    for value, dtype in arguments:
        interpose(widened.get(value, value), partial(noise.flush, dtype))
    for op, rounding, error, results in sites:
        for value, dtype in results:
            if rounding is not Rounding.EXACT:
                interpose(widened.get(value, value), partial(noise.round, op, rounding, error, dtype))
            elif kind(op) in KEEP_THEIR_TYPES:
                interpose(widened.get(value, value), partial(noise.flush, dtype))
    noise.finish()
    return noisy


def _floats_among(values: Iterable[Value]) -> list[tuple[Value, DType]]:
    return [(value, tensor.dtype) for value in values if holds_floats(value) and (tensor := tensor_of(value))]


class _Emitter:
    """Elementwise ops on tensors of one shape, put ahead of one op."""

    def __init__(self, like: Value, at: mlir.Operation) -> None:
        self._at = at
        self.shape = tuple(mlir.ShapedType(like.type).shape)
        self.real, self._truth = self.type(np.float64), self.type(bool)

    def type(self, dtype: type) -> mlir.Type:
        return TensorType(self.shape, np.dtype(dtype)).to_mlir(self._at.context)

    def __call__(self, name: str, *operands: Value | float, to: mlir.Type | None = None, **attributes: str) -> Value:
        values = [each if isinstance(each, mlir.Value) else self._number(each) for each in operands]
        parsed = {key: mlir.Attribute.parse(text, self._at.context) for key, text in attributes.items()}
        return insert(f"stablehlo.{name}", self._at, values, [to or values[-1].type], parsed).result

    def compare(self, lhs: Value, direction: str, rhs: Value | float) -> Value:
        spelling = str(stablehlo.ComparisonDirectionAttr.get(direction, self._at.context))
        return self("compare", lhs, rhs, to=self._truth, comparison_direction=spelling)

    def finite(self, value: Value) -> Value:
        return self("is_finite", value, to=self._truth)

    def size(self, value: Value) -> Value:
        return self("abs", value, to=self.real)

    def spread(self, scalar: Value) -> Value:
        return self("broadcast_in_dim", scalar, to=self.real, broadcast_dimensions="array<i64>")

    def _number(self, number: float) -> Value:
        return self.spread(insert_constant(np.array(number, np.float64), self._at))


class _Noise:
    def __init__(self, main: mlir.Operation) -> None:
        self._main = main
        block = body_of(main)
        self._table = block.add_argument(TensorType.of("1xi8").to_mlir(main.context), main.location)
        self._level = block.add_argument(TensorType.of("f64").to_mlir(main.context), main.location)
        self._draws = self._length = 0

    def finish(self) -> None:
        self._table.set_type(TensorType.of(f"{self._length}xi8").to_mlir(self._main.context))
        sync_type(self._main)

    def flush(self, dtype: DType, value: Value, at: mlir.Operation) -> Value:
        """A value that no op has rounded may still be a denormal, or stand in for one, and be read as zero."""
        if kind_of(dtype) == "complex":
            return value
        emit = _Emitter(value, at)
        tiny = emit.compare(emit.size(value), "LE", flush_limit(dtype))
        return emit("select", emit("and", tiny, self._strict(emit)), emit("multiply", value, 0.0), value)

    def round(
        self,
        op: mlir.Operation,
        rounding: Rounding,
        error: float | None,
        dtype: DType,
        value: Value,
        at: mlir.Operation,
    ) -> Value:
        emit = _Emitter(value, at)
        if rounding is Rounding.CHOICE:
            return value if kind_of(dtype) == "complex" else self._either_sign(emit, value)
        if rounding in (Rounding.FUNCTION, Rounding.OTHER):
            self._shake_operands(op, rounding, dtype)
        terms = self._sum_of_magnitudes(emit, op, at) if rounding is Rounding.SUM else None
        if kind(op) != "convert":
            size = _error_size(emit, op, rounding, error, dtype, emit.size(value), terms)
            value = self._shifted(emit, value, size)
        if kind_of(dtype) == "complex":
            return value
        return self._either_sign(emit, self._narrowed(emit, op, rounding, dtype, value, terms))

    def _draw(self, emit: _Emitter) -> Value:
        """Fresh noise, from the table's next offset."""
        start, count = self._draws * _TABLE_STRIDE, int(np.prod(emit.shape))
        self._draws += 1
        self._length = max(self._length, start + count)
        flat = TensorType.of(f"{count}xi8").to_mlir(self._main.context)
        bounds = {"start_indices": start, "limit_indices": start + count, "strides": 1}
        part = emit("slice", self._table, to=flat, **{key: f"array<i64: {bound}>" for key, bound in bounds.items()})
        return emit("convert", emit("reshape", part, to=emit.type(np.int8)), to=emit.real)

    def _strict(self, emit: _Emitter) -> Value:
        return emit.compare(self._draw(emit), "GT", emit.spread(self._level))

    def _shifted(self, emit: _Emitter, value: Value, size: Value) -> Value:
        step = emit("select", emit.finite(size), emit("multiply", size, 1 / NOISE_PEAK), 0.0)
        shift = emit("multiply", step, self._draw(emit))
        if value.type != emit.real:
            shift = emit("complex", shift, emit("multiply", step, self._draw(emit)), to=value.type)
        return emit("add", value, shift)

    def _shake_operands(self, op: mlir.Operation, rounding: Rounding, dtype: DType) -> None:
        # A power's exponent is left alone: off a whole number, a negative base would give NaN.
        for position in range(1 if rounding is Rounding.FUNCTION else len(op.operands)):
            value = op.operands[position]
            if holds_floats(value):
                emit, wide_value = _Emitter(value, op), converted(wide_type(value.type), value, op)
                shaken = self._shifted(emit, wide_value, emit("multiply", emit.size(wide_value), epsilon(dtype)))
                op.operands[position] = converted(value.type, shaken, op)

    def _sum_of_magnitudes(self, emit: _Emitter, op: mlir.Operation, at: mlir.Operation) -> Value:
        sizes = {}
        for position in term_positions(op):
            value = op.operands[position]
            each = _Emitter(value, at)
            size = each.size(value)
            sizes[position] = converted(value.type, each("select", each.finite(size), size, 0.0), at)
        total = clone_ops([op], at, {})[op.results[0]]
        twin = producer(total)
        assert twin is not None
        for position, size in sizes.items():
            twin.operands[position] = size
        return emit.size(total)

    def _either_sign(self, emit: _Emitter, value: Value) -> Value:
        """Compilers do not keep the sign of a zero or of a NaN."""
        signed = emit.compare(emit.size(value), "GT", 0.0)
        return emit(
            "select", emit("or", signed, emit.compare(self._draw(emit), "GE", 0.0)), value, emit("negate", value)
        )

    def _narrowed(
        self,
        emit: _Emitter,
        op: mlir.Operation,
        rounding: Rounding,
        dtype: DType,
        value: Value,
        terms: Value | None,
    ) -> Value:
        limits = ml_dtypes.finfo(dtype)
        widths = {"exponent_bits": f"{limits.nexp} : i32", "mantissa_bits": f"{limits.nmant} : i32"}
        strict = value if dtype == np.float64 else emit("reduce_precision", value, to=emit.real, **widths)
        loose = _wider_still(emit, op, value) if dtype == np.float64 else value
        if terms is not None:  # Some order of summing overflows.
            draw = self._draw(emit)
            either = emit("select", emit.compare(emit.size(draw), "LT", NOISE_PEAK / 4), 0.0, draw)
            overflow = emit("multiply", either, np.inf)  # Either infinity, or their sum.
            strict = emit("select", emit.compare(terms, "GT", largest_finite(dtype)), overflow, strict)
        if rounding is Rounding.FUNCTION and dtype == np.float32:
            # No device computes exp in more than f32, so its overflow is not a matter of excess precision.
            size = emit.size(value)
            lost = emit("or", emit.compare(size, "GT", largest_finite(dtype)), emit.compare(size, "LT", 2.0**-150))
            loose = emit("select", lost, strict, loose)
        return emit("select", self._strict(emit), strict, loose)


def _wider_still(emit: _Emitter, op: mlir.Operation, value: Value) -> Value:
    """For float64 there is no wider type. The nearest normal number stands in for a product beyond its range."""
    if kind(op) not in ("multiply", "divide", "exponential") or any(each.type != value.type for each in op.operands):
        return value
    dtype = np.dtype(np.float64)
    nearest = emit(
        "clamp", smallest_normal(dtype), emit.size(value), largest_finite(dtype) if len(op.operands) == 2 else np.inf
    )
    result = emit("select", emit.compare(value, "LT", 0.0), emit("negate", nearest), nearest)
    for operand in op.operands:
        ordinary = emit("and", emit.finite(operand), emit.compare(operand, "NE", 0.0))
        if len(op.operands) == 1:
            ordinary = emit("and", ordinary, emit.compare(operand, "GT", -746.0))  # Below this, exp is not denormal.
        result = emit("select", ordinary, result, value)
    return result


def _error_size(
    emit: _Emitter,
    op: mlir.Operation,
    rounding: Rounding,
    measured: float | None,
    dtype: DType,
    size: Value,
    terms: Value | None,
) -> Value:
    """The most that a device is likely to err. Worst cases, compounded over a model, would excuse anything."""
    eps = epsilon(dtype)
    times: Callable[[Value, float], Value] = partial(emit, "multiply")
    if terms is not None:
        accumulator = eps if measured is None else min(eps, _F32_EPSILON)
        # Terms of one sign round the same way again and again; size / terms says how nearly they all have one sign.
        drift = emit(
            "multiply", size, emit("divide", size, emit("maximum", terms, smallest_normal(np.dtype(np.float64))))
        )
        drift = times(drift, min(term_count(op) * accumulator / 4, 1 / 32))
        return emit("add", emit("add", times(size, eps), drift), times(terms, max(accumulator, 2 * (measured or 0))))
    if rounding is Rounding.PRODUCT:
        return times(size, min(term_count(op) * eps, 1 / 2))
    if rounding is Rounding.OTHER:
        return emit("add", times(size, 4 * eps), 2 * (measured or 0.0))
    if kind(op) in ("add", "subtract") and all(each.type == op.results[0].type for each in op.operands):
        # Reassociation and fused multiply-adds make the error relative to the operands.
        return emit("add", *(times(emit.size(each), eps) for each in op.operands))
    ulps, floor = accuracy_of(op, dtype)
    return times(emit("add", size, floor), max(1, ulps / 2) * eps)
