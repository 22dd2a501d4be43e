"""Known constants and value ranges, worked out on demand through calls, loops, branches and shape ops."""

from typing import TypeVar

from hlo_kit.ir import TensorType, kind_of, mlir, to_array
from hlo_kit.ir.attributes import attributes_of, enum, integer
from hlo_kit.ir.limits import is_inexact, is_integer
from hlo_kit.ir.navigation import Value, body_of, parameter, producer, returned
from hlo_kit.verifier.analyses import choices, draws, folds, loops, ranges, shapes
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE, Step
from hlo_kit.verifier.analyses.facts import ANYTHING, MOST_ELEMENTS, Facts, any_of, chosen_from, exactly, of_array
from hlo_kit.verifier.analyses.frames import Derivation, Frame
from hlo_kit.verifier.analyses.origins import CARRIERS, PASSING, origin, passed_in, passed_on, reshaped
from hlo_kit.verifier.analyses.program import Op, Program, is_invariant, loop_body, made_by, name_of, slot_of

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
        self.word_types = draws.word_types(program)
        self._constants: dict[mlir.Attribute, Facts] = {}
        self._results: dict[tuple[object, ...], tuple[Facts, list[Facts]]] = {}

    def facts(self, value: Value, frame: Frame) -> Facts:
        known = self._known(value, frame)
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
                if (answer := self._known(value, frame)) is None:
                    stack.append(self._derive(value, frame, len(stack)))

    def _known(self, value: Value, frame: Frame) -> Facts | None:
        found = frame.facts.get(value)
        if found is None and frame.depth and (general := self.root.facts.get(value)) and general.is_exact:
            return general
        return found

    def _derive(self, value: Value, frame: Frame, distance: int = 0) -> Derivation[Facts]:
        result = self.program.type_of(value)
        unknown = frame.facts[value] = ANYTHING if result is None else any_of(result.dtype)
        if unknown is ANYTHING and distance > _LONGEST_FLOAT_CHAIN:
            return unknown  # So much float arithmetic is a model at work on its inputs.
        self.budget -= frame.depth > 0
        if result is None or 0 in result.shape or (self.budget <= 0 and frame.depth):
            return unknown
        if (op := producer(value)) is None:
            found = yield from self._argument(value, result, frame)
        elif (name := name_of(op)) == "constant":
            found = self.root.facts[value] = self._constant(op, result)
        elif name == "select":
            found = yield from self._selected(op, result, frame)
        elif name == "xor" and result.dtype in self.word_types and draws.ends_a_round(self.program, op, frame):
            found = yield from self._round(op, result, frame)
        elif name in ELEMENTWISE or name in shapes.MOVES:
            found = yield from self._computed(op, name, result, frame)
        else:
            found = yield from self._other(op, name, slot_of(value), result, frame)
        if found is None or found is unknown or not _says_more(found, unknown):
            return unknown
        frame.facts[value] = found
        return found

    def _constant(self, op: Op, result: TensorType) -> Facts:
        content = op.attributes["value"]
        if content not in self._constants:
            if not isinstance(content, mlir.DenseElementsAttr):
                return any_of(result.dtype)
            is_weights = result.size > MOST_ELEMENTS and is_inexact(result.dtype)
            array = None if is_weights and not content.is_splat else to_array(content)
            self._constants[content] = any_of(result.dtype) if array is None else of_array(array)
        return self._constants[content]

    def _argument(self, argument: Value, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
        owner, slot = parameter(argument)
        if name_of(owner) != "while":
            return (yield source) if (source := passed_in(self.program, owner, slot, frame)) else None
        if bound := frame.of_loop(owner):
            found = yield from loops.carried(self.program, owner, slot, bound.parent, bound.iteration)
            if found is None and result.dtype in self.word_types:
                return (yield from draws.left_by(owner, slot, bound.parent))
            return found
        if argument.owner == loop_body(owner) or is_invariant(owner, slot):
            return (yield from loops.carried(self.program, owner, slot, frame, None))
        return None

    def _selected(self, select: Op, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
        if (chooser := (yield select.operands[0], frame)).is_splat:
            return (yield select.operands[1 if chooser.low else 2], frame)
        is_open = is_integer(result.dtype) and not chooser.is_exact
        found = (yield from choices.by_cases(self.program, select, frame)) if is_open else None
        return found or (yield from self._computed(select, "select", result, frame))

    def _computed(self, op: Op, name: str, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
        if name in ("subtract", "xor") and is_integer(result.dtype) and op.operands[0] == op.operands[1]:
            return exactly(0)
        # Random bits in the second operand would decide these.
        may_mix = name in ("add", "xor") and result.dtype in self.word_types
        operands, types = [], []
        for operand in op.operands:
            operand_type = self.program.type_of(operand)
            facts = yield operand, frame
            if operand_type is None:
                return None
            hopeless = _NEED_FLOAT_RANGES if facts is ANYTHING else _NEED_INTEGER_RANGES
            if name in hopeless and not may_mix and facts is any_of(operand_type.dtype) and operand_type.size:
                return None
            operands.append(facts)
            types.append(operand_type)
        if name in shapes.KEEP_EVERY_ELEMENT and operands[0].array is None:
            return operands[0]
        if name == "slice" and not operands[0].is_exact and self._is_joined(op.operands[0], frame):
            # What is reached in one part need not be in the parts that are kept.
            if (part := reshaped(self.program, op)) is not None:
                return (yield part, frame)
            return operands[0] if operands[0].random else operands[0].loosened()
        if name == "add" and operands[0].random and op.operands[0] == op.operands[1]:
            return None  # Twice a draw is even.
        return self._from_operands(op, name, operands, types, result)

    def _from_operands(
        self, op: Op, name: str, operands: list[Facts], types: list[TensorType], result: TensorType
    ) -> Facts:
        # A model does the same arithmetic on the same constants in every layer, and these share their facts.
        key = name, id(result), *map(id, operands), *map(id, types), *attributes_of(op).values()
        if key not in self._results:
            if name in shapes.MOVES:
                found = shapes.move(op, name, operands, types, result)
            else:
                dtypes, shape = [tensor.dtype for tensor in types], result.shape if result.is_static else None
                found = ranges.apply(Step.of(op, result.dtype), operands, dtypes, shape)
            self._results[key] = found, operands  # An id is an object's own only while the object lives.
        return self._results[key][0]

    def _is_joined(self, value: Value, frame: Frame) -> bool:
        return made_by(origin(self.program, value, frame, CARRIERS)[0], "concatenate", "pad") is not None

    def _other(self, op: Op, name: str, slot: int, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
        if name in PASSING and (source := passed_on(self.program, op, slot, frame)):
            return (yield source)
        if name == "while":
            return (yield from self._after_loop(op, slot, result, frame))
        if name in ("if", "case"):
            outcomes = []
            for branch in possible_branches(op, (yield op.operands[0], frame)):
                outcomes.append((yield returned(body_of(op, branch))[slot], frame))
            return outcomes[0] if len(outcomes) == 1 else chosen_from(outcomes)
        if name == "iota":
            return shapes.iota(integer(op, "iota_dimension"), result)
        if name == "get_dimension_size":
            measured = self.program.type_of(op.operands[0])
            size = measured.shape[integer(op, "dimension")] if measured else -1
            return exactly(size) if size >= 0 else Facts(0, any_of(result.dtype).high, limits=(0,))
        if name == "sort":
            return (yield from folds.ordered(op, slot, result, frame))
        if name == "reduce_window" and len(op.results) == 1:
            return (yield from folds.running(op, result, frame))
        if name == "reduce" and len(op.results) == 1:
            return (yield from folds.folded(self.program, op, result, frame))
        if name == "reduce":
            return (yield from folds.chosen(op, slot, frame))
        if name == "rng_bit_generator" and slot == 1 and kind_of(result.dtype) != "float":
            return draws.random_bits(result.dtype)
        if name == "rng" and enum(op, "rng_distribution") == "UNIFORM":
            return draws.uniform((yield op.operands[0], frame), (yield op.operands[1], frame), result)
        return None

    def _round(self, xor: Op, result: TensorType, frame: Frame) -> Derivation[Facts]:
        """A cipher counts as random whatever key it is called with, as a generator does, and so is read only once."""
        if frame.depth:
            return (yield xor.result, self.root)
        found = yield from self._computed(xor, "xor", result, frame)
        return found if found and _says_more(found, any_of(result.dtype)) else draws.random_bits(result.dtype)

    def _after_loop(self, loop: Op, slot: int, result: TensorType, frame: Frame) -> Derivation[Facts | None]:
        if (count := (yield from loops.trips(self.program, loop, frame))) is None:
            return None
        found = yield from loops.carried(self.program, loop, slot, frame, count)
        if found is None and count and result.dtype in self.word_types:
            return (yield from draws.left_by(loop, slot, frame.enter(loop, count - 1)))
        return found


def _says_more(found: Facts, unknown: Facts) -> bool:
    if found.low < unknown.low or found.high > unknown.high:
        return False  # A counter that has left its type has wrapped.
    return found.array is not None or bool(found.limits) or found[:4] != unknown[:4]


def possible_branches(op: Op, chooser: Facts) -> list[int]:
    """The regions of an `if` or a `case` that may run. A `case` takes its last for any index out of range."""
    if name_of(op) == "if":
        return [branch for branch, truth in enumerate((1, 0)) if chooser.low <= truth <= chooser.high]
    last = len(op.regions) - 1
    in_range = [branch for branch in range(last) if chooser.low <= branch <= chooser.high]
    return in_range + [last] * (chooser.low < 0 or chooser.high >= last)
