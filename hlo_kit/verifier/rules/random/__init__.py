"""Generator states, and the draws made from them."""

from hlo_kit.ir.editing import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.flow import origin
from hlo_kit.verifier.analyses.frames import Frame

GENERATORS = ("rng_bit_generator", "rng")


def state_of(analysis: Analysis, value: Value, frame: Frame) -> tuple[Value, Frame]:
    """The same for two values that are sure to hold the same bits."""
    value, frame = origin(analysis, value, frame, ("reshape", "bitcast_convert"))
    return value, frame.call()
