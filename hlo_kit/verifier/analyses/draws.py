"""Where random numbers come from: the generator ops, and Threefry or ChaCha written out in arithmetic."""

from functools import cache

from hlo_kit.ir import DType, TensorType, kind_of
from hlo_kit.ir.navigation import Value, returned
from hlo_kit.verifier.analyses.elementwise import from_bits, to_bits
from hlo_kit.verifier.analyses.facts import CONTINUOUS, Facts, Reach, any_of
from hlo_kit.verifier.analyses.frames import Derivation, Frame
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, Program, loop_body, made_by, name_of


@cache
def random_bits(dtype: DType) -> Facts:
    return any_of(dtype)._replace(reach=Reach.EVERY_INTEGER, random=CONTINUOUS)


def uniform(low: Facts, high: Facts, result: TensorType) -> Facts | None:
    """The result of an `rng` between these ends."""
    if not (low.is_splat and high.is_splat and low.low < high.low):
        return None
    if kind_of(result.dtype) != "float":
        return Facts(low.low, high.low - 1, Reach.EVERY_INTEGER, random=CONTINUOUS)
    if high.low <= 0:
        return Facts(low.low, high.low)
    largest_below = from_bits(to_bits(high.elements(result.dtype)) - 1, result.dtype)
    return Facts(low.low, float(largest_below), Reach.ENDS, random=CONTINUOUS)


def word_types(program: Program) -> set[DType | None]:
    """The types in which the module may mix bits. Looking for a cipher in these alone keeps the search cheap."""
    shifts = program.named("shift_left") if program.has("xor") else ()
    return {program.dtype_of(shift.result) for shift in shifts}


def ends_a_round(program: Program, xor: Op, frame: Frame) -> bool:
    """Whether this is `(a + b) ^ rotate(c)`, the step with which those ciphers mix their words.

    A checksum or a table's hash, for which no one minds a bias, shifts and multiplies instead.
    """
    left, right = (origin(program, operand, frame) for operand in xor.operands)
    return any(
        made_by(total[0], "add") and _is_rotation(program, *other) for total, other in ((left, right), (right, left))
    )


def _is_rotation(program: Program, value: Value, frame: Frame) -> bool:
    if (joiner := made_by(value, "or", "xor", "add")) is None:
        return False
    shifted = {}
    for operand in joiner.operands:
        half, half_frame = origin(program, operand, frame)
        if shift := made_by(half, "shift_left", "shift_right_logical"):
            shifted[name_of(shift)] = origin(program, shift.operands[0], half_frame)
    return len(shifted) == 2 and len(set(shifted.values())) == 1


def left_by(loop: Op, slot: int, frame: Frame) -> Derivation[Facts | None]:
    """What an iteration of a loop passes on, if that is random bits."""
    facts = yield returned(loop_body(loop))[slot], frame
    return facts if facts.is_uniform else None
