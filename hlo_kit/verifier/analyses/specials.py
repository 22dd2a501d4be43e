"""Which NaNs and zeros a float tensor can hold, after the `select`s with which front ends clean their sort keys."""

import math
from typing import NamedTuple

import numpy as np

from hlo_kit.ir import DType, kind_of
from hlo_kit.ir.navigation import Value, producer
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import Array, Step, evaluate, from_bits, to_bits
from hlo_kit.verifier.analyses.frames import Frame, Instance
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op, name_of

# These treat all ordinary numbers alike, so a few of them can stand for the rest.
_CLEANING = {
    *("abs", "and", "clamp", "compare", "convert", "is_finite"),
    *("maximum", "minimum", "negate", "not", "or", "select"),
}
_MOST_SOURCES = 3
_DEEPEST = 12


class Specials(NamedTuple):
    nan: bool = True
    unlike_nans: bool = True
    both_zeros: bool = True


def specials_of(op: Op, value: Value, analysis: Analysis) -> Specials:
    """The NaNs and zeros that `value` can hold when `op` runs."""
    tensor = analysis.type_of(value)
    if tensor is None or kind_of(tensor.dtype) != "float":
        return Specials()
    found = [_in_frame(analysis, value, frame) for frame in analysis.frames(op)]
    return Specials(*map(any, zip(*found, strict=True)))


def _in_frame(analysis: Analysis, value: Value, frame: Frame) -> Specials:
    """Tries each special value in each tensor that `value` is made of."""
    samples: dict[Instance, Array | None] = {}
    sources = 0

    def sampled(value: Value, frame: Frame, depth: int) -> Array | None:
        key = origin(analysis, value, frame, ("reshape", "broadcast_in_dim", "transpose", "reverse"))
        if key not in samples:
            samples[key] = derived(*key, depth)
        return samples[key]

    def derived(value: Value, frame: Frame, depth: int) -> Array | None:
        nonlocal sources
        if (tensor := analysis.type_of(value)) is None or kind_of(tensor.dtype) == "complex":
            return None
        facts, maker = analysis.values.facts(value, frame), producer(value)
        if facts.is_exact and (known := facts.elements(tensor.dtype)).size == 1:
            return known.reshape(())
        if maker and name_of(maker) in _CLEANING and depth < _DEEPEST:
            parts = [part for x in maker.operands if (part := sampled(x, frame, depth + 1)) is not None]
            return evaluate(Step.of(maker, tensor.dtype), *parts) if len(parts) == len(maker.operands) else None
        sources += 1
        return _samples(tensor.dtype).reshape(-1, *[1] * sources) if sources <= _MOST_SOURCES else None

    if (found := sampled(value, frame, 0)) is None:
        return Specials()
    bits = to_bits(found := found.reshape(-1))
    nans, zeros = set(bits[np.isnan(found)].tolist()), set(bits[found == 0].tolist())
    return Specials(bool(nans), len(nans) > 1, len(zeros) > 1)


def _samples(dtype: DType) -> Array:
    if kind_of(dtype) != "float":
        return np.array([0, 1, -1]).astype(dtype)
    numbers = np.array([math.nan, 0, 1, math.inf]).astype(dtype)
    return np.concatenate([numbers, -numbers, from_bits(to_bits(numbers[:1]) | 1, dtype)])
