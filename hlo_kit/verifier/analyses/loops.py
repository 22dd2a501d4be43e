"""Counters, trip counts and the values that a `while` carries."""

from hlo_kit.ir.attributes import enum
from hlo_kit.ir.limits import is_integer
from hlo_kit.ir.navigation import Value, body_of, returned, terminator
from hlo_kit.verifier.analyses.facts import Facts, Reach, either, exactly
from hlo_kit.verifier.analyses.frames import DEEPEST, Derivation, Frame
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, Program, is_invariant, loop_body, made_by, name_of

_MOST_REPLAYS = 64
_MIRRORED = {"LT": "GT", "LE": "GE", "GT": "LT", "GE": "LE", "NE": "NE", "EQ": "EQ"}


def carried(program: Program, loop: Op, slot: int, frame: Frame, iteration: int | None) -> Derivation[Facts | None]:
    """One of a loop's values as an iteration begins, or over all that run if `iteration` is None."""
    first = yield loop.operands[slot], frame
    if iteration == 0 or is_invariant(loop, slot):
        return first
    if iteration is None and (ring := _ring(loop, slot)):
        starts = []
        for other in ring:
            starts.append((yield loop.operands[other], frame))
        return either(starts)
    if not first.is_exact:
        return None
    step = (yield from _step(program, loop, slot, frame)) if first.is_splat else None
    if step is not None and iteration is not None:
        return exactly(first.low + iteration * step)
    if step is not None and (count := (yield from trips(program, loop, frame))):
        low, high = sorted((first.low, first.low + (count - 1) * step))
        return Facts(low, high, Reach.EVERY_INTEGER if abs(step) == 1 else Reach.ENDS)
    if iteration is None or iteration > _MOST_REPLAYS or frame.depth >= DEEPEST:
        return None
    return (yield returned(loop_body(loop))[slot], frame.enter(loop, iteration - 1))


def _ring(loop: Op, slot: int) -> list[int]:
    """The slots whose values take turns in this one, as Threefry's tables of rotations do. Empty if it is computed."""
    body = loop_body(loop)
    arguments, updated = list(body.arguments), terminator(body).operands
    ring = [slot]
    while (source := updated[ring[-1]]) in arguments:
        if arguments.index(source) in ring:
            return ring
        ring.append(arguments.index(source))
    return []


def runs(loop: Op, frame: Frame, iteration: int) -> Derivation[Facts]:
    """The loop's condition before an iteration."""
    return (yield returned(body_of(loop))[0], frame.enter(loop, iteration))


def trips(program: Program, loop: Op, frame: Frame) -> Derivation[int | None]:
    """How often the body runs, where that is known."""
    if loop not in frame.trips:
        frame.trips[loop] = None  # The condition may ask about this very loop.
        if frame.depth < DEEPEST:
            count = yield from _counted(program, loop, frame)
            frame.trips[loop] = (yield from _replayed(loop, frame)) if count is None else count
    return frame.trips[loop]


def _replayed(loop: Op, frame: Frame) -> Derivation[int | None]:
    for iteration in range(_MOST_REPLAYS + 1):
        condition = yield from runs(loop, frame, iteration)
        if not condition.low:
            return None if condition.high else iteration
    return None


def _step(program: Program, loop: Op, slot: int, frame: Frame) -> Derivation[int | None]:
    """What each iteration adds to a counter."""
    counter = loop_body(loop).arguments[slot]
    updated, frame = origin(program, returned(loop_body(loop))[slot], frame)
    update, dtype = made_by(updated, "add", "subtract"), program.dtype_of(counter)
    if update is None or dtype is None or not is_integer(dtype):
        return None
    left, right = (origin(program, operand, frame) for operand in update.operands)
    if name_of(update) == "add" and right[0] == counter:
        left, right = right, left
    if left[0] != counter or _unconverted(program, *right) == counter:
        return None
    amount = yield right
    return None if not amount.is_splat else amount.low if name_of(update) == "add" else -amount.low


def _unconverted(program: Program, value: Value, frame: Frame) -> Value:
    return origin(program, value, frame, ("convert",))[0]


def _counted(program: Program, loop: Op, frame: Frame) -> Derivation[int | None]:
    """The trips of a loop whose condition compares a counter with a fixed limit."""
    condition = body_of(loop)
    verdict, test_frame = origin(program, returned(condition)[0], frame)
    if (test := made_by(verdict, "compare")) is None:
        return None
    direction = enum(test, "comparison_direction") or ""
    slots: list[Value] = list(condition.arguments)
    left, right = test.operands
    for counter, other, relation in ((left, right, direction), (right, left, _MIRRORED[direction])):
        if (source := _unconverted(program, counter, test_frame)) not in slots:
            continue
        slot = slots.index(source)
        first, limit = (yield loop.operands[slot], frame), (yield other, test_frame)
        step = yield from _step(program, loop, slot, frame)
        if not (step and first.is_splat and limit.is_splat and isinstance(limit.low, int)):
            continue
        distance = limit.low - first.low + {"LE": 1, "GE": -1}.get(relation, 0)
        count = max(0, -(-distance // step))
        # Trying both sides of the end catches a counter that wraps, steps over its limit or runs away from it.
        goes_on = not count or (yield from runs(loop, frame, count - 1)).low
        return count if goes_on and not (yield from runs(loop, frame, count)).high else None
    return None
