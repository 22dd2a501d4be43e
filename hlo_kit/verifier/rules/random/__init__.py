"""Generator states, and the draws made from them."""

from hlo_kit.ir.navigation import Value, parameter, producer
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_module
from hlo_kit.verifier.analyses.flow import follow, users
from hlo_kit.verifier.analyses.frames import Frame, Instance
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, name_of

GENERATORS = ("rng_bit_generator", "rng")
TOLERATED = 1024
"""A bias of less than one part in this many is not reported."""


def takes_a_draw(op: Op, analysis: Analysis) -> bool:
    """Whether an operand may be a draw of which the facts are known. Most arithmetic is spared a closer look."""
    return analysis.has(*GENERATORS) and op in _takers(analysis)


@once_per_module
def _takers(analysis: Analysis) -> set[Op]:
    pending = [
        (op.results[len(op.results) - 1], frame) for op in analysis.named(*GENERATORS) for frame in analysis.frames(op)
    ]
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


def state_of(analysis: Analysis, value: Value, frame: Frame) -> Instance:
    """The same for two values that are sure to hold the same bits."""
    value, frame = origin(analysis, value, frame, ("reshape", "bitcast_convert"))
    return value, frame.call()


def carrier_of(value: Value) -> tuple[Op, int] | None:
    """The loop that carries this state from one iteration to the next, and in which slot."""
    found = parameter(value) if producer(value) is None else None
    return found if found and name_of(found[0]) == "while" else None
