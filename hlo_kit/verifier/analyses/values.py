"""Known constants and value ranges, worked out on demand through calls, loops, branches and shape ops."""

from typing import TypeVar

import numpy as np

from hlo_kit.ir import DType, TensorType, kind_of, mlir, to_array
from hlo_kit.ir.attributes import attributes_of, enum, integer
from hlo_kit.ir.limits import is_inexact, is_integer
from hlo_kit.ir.navigation import Value, body_of, parameter, producer, returned
from hlo_kit.verifier.analyses import folds, loops, ranges, shapes
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE, Step, evaluate, from_bits, to_bits
from hlo_kit.verifier.analyses.facts import (
    ANYTHING,
    CONTINUOUS,
    MOST_ELEMENTS,
    Facts,
    Reach,
    any_of,
    either,
    exactly,
    of_array,
)
from hlo_kit.verifier.analyses.frames import Derivation, Frame
from hlo_kit.verifier.analyses.origins import PASSING, passed_in, passed_on
from hlo_kit.verifier.analyses.program import Op, Program, name_of, slot_of

_T = TypeVar("_T")

# Nothing is known of these ops' results if nothing is known of one operand, so the others need no look.
_NEED_INTEGER_RANGES = shapes.KEEP_EVERY_ELEMENT | {"add", "subtract", "multiply", "negate", "xor", "bitcast_convert"}
_NEED_FLOAT_RANGES = {
    *_NEED_INTEGER_RANGES,
    *shapes.MOVES,
    *("compare", "convert", "divide", "floor", "log", "power", "rsqrt", "select"),
}
_LONGEST_FLOAT_CHAIN = 200


class Values:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.root = Frame()
        # Calls within calls multiply frames without end. A budget of steps keeps time linear and findings repeatable.
        self.budget = 20_000 + 2 * len(program.operations)
        self._constants: dict[mlir.Attribute, Facts] = {}
        self._results: dict[tuple[object, ...], tuple[Facts, list[Facts]]] = {}

    def facts(self, value: Value, frame: Frame) -> Facts:
        known = frame.facts.get(value)
        return self.solve(self._derive(value, frame)) if known is None else known

    def trips(self, loop: Op, frame: Frame) -> int | None:
        return self.solve(loops.trips(self.program, loop, frame))

    def solve(self, derivation: Derivation[_T]) -> _T:
        stack: list[Derivation[object]] = [derivation]
        answer = None
        while True:
            try:
                value, frame = stack[-1].send(answer)  # type: ignore[arg-type]
            except StopIteration as finished:
                stack.pop()
                if not stack:
                    return finished.value  # type: ignore[no-any-return]
                answer = finished.value
            else:
                if (answer := frame.facts.get(value)) is None:
                    stack.append(self._derive(value, frame, len(stack)))

    def _derive(self, value: Value, frame: Frame, distance: int = 0) -> Derivation[Facts]:
        if frame.depth and (general := self.root.facts.get(value)) is not None and general.is_exact:
            return general
        result = self.program.type_of(value)
        found = None
        unknown = frame.facts[value] = ANYTHING if result is None else any_of(result.dtype)
        if unknown is ANYTHING and distance > _LONGEST_FLOAT_CHAIN:
            return unknown  # So much float arithmetic is a model at work on its inputs.
        self.budget -= frame.depth > 0
        if result is not None and 0 not in result.shape and (self.budget > 0 or not frame.depth):
            op = producer(value)
            if op is None:
                found = yield from self._argument(value, frame)
            elif (name := name_of(op)) == "constant":
                found = self._constant(op, result)
            elif name in ELEMENTWISE or name in shapes.MOVES:
                found = yield from self._computed(op, name, result, frame)
            else:
                found = yield from self._other(op, name, slot_of(value), result, frame)
        # A counter that has left its type has wrapped.
        if found is None or found.low < unknown.low or found.high > unknown.high:
            return unknown
        if found.array is None and not found.limits and found[:4] == unknown[:4]:
            return unknown
        frame.facts[value] = found
        return found

    def _constant(self, op: Op, result: TensorType) -> Facts | None:
        content = op.attributes["value"]
        if content not in self._constants:
            if not isinstance(content, mlir.DenseElementsAttr):
                return None
            is_weights = result.size > MOST_ELEMENTS and is_inexact(result.dtype)
            array = None if is_weights and not content.is_splat else to_array(content)
            self._constants[content] = any_of(result.dtype) if array is None else of_array(array)
        return self._constants[content]

    def _argument(self, argument: Value, frame: Frame) -> Derivation[Facts | None]:
        owner, slot = parameter(argument)
        if name_of(owner) == "while" and (bound := frame.of_loop(owner)):
            return (yield from loops.carried(self.program, owner, slot, bound.parent, bound.iteration))
        if source := passed_in(self.program, owner, slot, frame):
            return (yield source)
        if name_of(owner) == "while" and argument.owner == loops.loop_body(owner):
            return (yield from loops.carried(self.program, owner, slot, frame, None))
        return None

    def _computed(self, op: Op, name: str, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
        if name == "select" and (chooser := (yield op.operands[0], frame)).is_splat:
            return (yield op.operands[1 if chooser.low else 2], frame)
        if name in ("subtract", "xor") and is_integer(result.dtype) and op.operands[0] == op.operands[1]:
            return exactly(0)
        operands, types = [], []
        for operand in op.operands:
            operand_type = self.program.type_of(operand)
            facts = yield operand, frame
            if operand_type is None:
                return None
            hopeless = _NEED_FLOAT_RANGES if facts is ANYTHING else _NEED_INTEGER_RANGES
            if name in hopeless and facts is any_of(operand_type.dtype) and operand_type.size:
                return None
            operands.append(facts)
            types.append(operand_type)
        if name in shapes.KEEP_EVERY_ELEMENT and operands[0].array is None:
            return operands[0]
        # A model does the same arithmetic on the same constants in every layer, and these share their facts.
        key = name, id(result), *map(id, operands), *map(id, types), *attributes_of(op).values()
        if key not in self._results:
            if name in shapes.MOVES:
                found = shapes.move(op, name, operands, types, result)
            else:
                found = _apply(Step.of(op, result.dtype), operands, [tensor.dtype for tensor in types], result)
            self._results[key] = found, operands  # An id is an object's own only while the object lives.
        return self._results[key][0]

    def _other(self, op: Op, name: str, slot: int, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
        if name in PASSING and (source := passed_on(self.program, op, slot, frame)):
            return (yield source)
        if name == "while":
            if (count := (yield from loops.trips(self.program, op, frame))) is not None:
                return (yield from loops.carried(self.program, op, slot, frame, count))
        elif name in ("if", "case"):
            outcomes = []
            for branch in possible_branches(op, (yield op.operands[0], frame)):
                outcomes.append((yield returned(body_of(op, branch))[slot], frame))
            return outcomes[0] if len(outcomes) == 1 else either(outcomes)
        elif name == "iota":
            return shapes.iota(integer(op, "iota_dimension"), result)
        elif name == "get_dimension_size":
            measured = self.program.type_of(op.operands[0])
            size = measured.shape[integer(op, "dimension")] if measured else -1
            return exactly(size) if size >= 0 else Facts(0, any_of(result.dtype).high, limits=(0,))
        elif name == "sort":
            return (yield op.operands[slot], frame).shuffled()
        elif name == "reduce" and len(op.results) == 1:
            return (yield from folds.folded(self.program, op, result, frame))
        elif name == "reduce":
            return (yield from folds.chosen(op, slot, frame))
        elif name == "rng_bit_generator" and slot == 1 and kind_of(result.dtype) != "float":
            return any_of(result.dtype)._replace(reach=Reach.EVERY_INTEGER, random=CONTINUOUS)
        elif name == "rng" and enum(op, "rng_distribution") == "UNIFORM":
            return _uniform((yield op.operands[0], frame), (yield op.operands[1], frame), result)
        return None


def _apply(step: Step, operands: list[Facts], dtypes: list[DType], result: TensorType) -> Facts:
    if all(facts.is_exact for facts in operands):
        arrays = [facts.elements(dtype) for facts, dtype in zip(operands, dtypes, strict=True)]
        if np.broadcast(*arrays).size <= MOST_ELEMENTS and (array := evaluate(step, *arrays)) is not None:
            return of_array(array, result.shape if result.is_static else None)
    return ranges.bound(step, operands, dtypes)


def possible_branches(op: Op, chooser: Facts) -> list[int]:
    """The regions of an `if` or a `case` that may run. A `case` takes its last for any index out of range."""
    if name_of(op) == "if":
        return [branch for branch, truth in enumerate((1, 0)) if chooser.low <= truth <= chooser.high]
    last = len(op.regions) - 1
    in_range = [branch for branch in range(last) if chooser.low <= branch <= chooser.high]
    return in_range + [last] * (chooser.low < 0 or chooser.high >= last)


def _uniform(low: Facts, high: Facts, result: TensorType) -> Facts | None:
    if not (low.is_splat and high.is_splat and low.low < high.low):
        return None
    if kind_of(result.dtype) != "float":
        return Facts(low.low, high.low - 1, Reach.EVERY_INTEGER, random=CONTINUOUS)
    if high.low <= 0:
        return Facts(low.low, high.low)
    largest_below = from_bits(to_bits(high.elements(result.dtype)) - 1, result.dtype)
    return Facts(low.low, float(largest_below), Reach.ENDS, random=CONTINUOUS)
