"""Generator states, and the draws made from them."""

from collections.abc import Iterator

from hlo_kit.ir.limits import is_integer
from hlo_kit.ir.navigation import Value, parameter, producer
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_module
from hlo_kit.verifier.analyses.flow import follow, users
from hlo_kit.verifier.analyses.frames import Frame, Instance
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.origins import CARRIERS, origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of

GENERATORS = ("rng_bit_generator", "rng")
TOLERATED = 1024
"""A bias of less than one part in this many is not reported."""


def takes_a_draw(op: Op, analysis: Analysis) -> bool:
    """Whether an operand may be a draw of which the facts are known. Most arithmetic is spared a closer look."""
    return op in _takers(analysis)


def _sources(analysis: Analysis) -> Iterator[tuple[Op, Value]]:
    """What the generators return, and the integers that leave bit mixing for arithmetic, each with an op beside it."""
    yield from ((op, op.results[len(op.results) - 1]) for op in analysis.named(*GENERATORS))
    words = analysis.values.word_types
    for op in analysis.named("bitcast_convert", "convert", "divide", "remainder") if words else ():
        # Bits that become the digits of a float are the sound way to a uniform number, and need no look.
        result = analysis.dtype_of(op.result)
        fills_a_float = name_of(op) == "bitcast_convert" and result is not None and not is_integer(result)
        if analysis.dtype_of(op.operands[0]) in words and not fills_a_float:
            yield op, op.operands[0]


@once_per_module
def _takers(analysis: Analysis) -> set[Op]:
    pending = [(value, frame) for op, value in _sources(analysis) for frame in analysis.frames(op)]
    takers, seen = set(), set()
    while pending:
        if (current := pending.pop()) in seen or not analysis.values.facts(*current).random:
            continue
        seen.add(current)
        for user, slot in users(current[0]):
            takers.add(user)
            following = follow(analysis, user, slot, current[1])
            if following is None and (owner := user.parent) is not None and name_of(user) == "return":
                following = [(result, current[1]) for result in owner.results]
            pending += following or ()
    return takers


def is_evened_out(op: Op, analysis: Analysis, frame: Frame) -> bool:
    """Whether the code around a reduction of random bits takes care of its bias.

    It may mask the result, test the bits so as to draw again, or join two remainders into that of a wider draw.
    """
    bits, _ = origin(analysis, op.operands[0], frame, CARRIERS)
    if is_masked(analysis, op, frame) or any(name_of(user) == "compare" for user, _ in users(bits, CARRIERS)):
        return True
    sums = (user for user, _ in users(op.result, ("multiply",)) if name_of(user) == "add")
    return any(all(map(_is_scaled_remainder, total.operands)) and _is_reduced(total) for total in sums)


def _is_scaled_remainder(value: Value) -> bool:
    product = made_by(value, "multiply")
    return any(made_by(factor, "remainder") for factor in (product.operands if product else [value]))


def _is_reduced(total: Op) -> bool:
    return any(name_of(user) == "remainder" for user, _ in users(total.result))


def state_of(analysis: Analysis, value: Value, frame: Frame) -> Instance:
    """The same for two values that are sure to hold the same bits."""
    value, frame = origin(analysis, value, frame, ("reshape", "bitcast_convert"))
    return value, frame.call()


def carrier_of(value: Value) -> tuple[Op, int] | None:
    """The loop that carries this state from one iteration to the next, and in which slot."""
    found = parameter(value) if producer(value) is None else None
    return found if found and name_of(found[0]) == "while" else None
