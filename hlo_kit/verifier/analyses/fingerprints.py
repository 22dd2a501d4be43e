"""Which elements are sure to be equal, whatever the inputs are.

Each unknown element gets a 64-bit number of its own. Moves carry the numbers along, and an elementwise op hashes
those of its operands, so equal numbers mean the same computation on the same elements.
"""

from zlib import crc32

import numpy as np

from hlo_kit.ir import TensorType
from hlo_kit.ir.limits import is_integer
from hlo_kit.ir.navigation import Value, producer
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import ELEMENTWISE, Array, Step, to_bits
from hlo_kit.verifier.analyses.facts import MOST_ELEMENTS, compact
from hlo_kit.verifier.analyses.frames import Frame, Instance
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import name_of
from hlo_kit.verifier.analyses.shapes import MOVERS

_DEEPEST = 32
_LARGEST = 16 * MOST_ELEMENTS
_BY_INDICES = ("dynamic_slice", "dynamic_update_slice", "gather")


class Fingerprints:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._found: dict[Instance, Array | None] = {}
        self._unknowns = 0

    def of(self, value: Value, frame: Frame, depth: int = 0) -> Array | None:
        """In the value's shape. None if that is not static, or too large."""
        key = origin(self._analysis, value, frame)
        if key not in self._found:
            tensor = self._analysis.type_of(key[0])
            found = self._derive(*key, tensor, depth) if tensor and tensor.is_static and tensor.size else None
            self._found[key] = np.broadcast_to(found, tensor.shape) if tensor and found is not None else None
        return self._found[key]

    def _derive(self, value: Value, frame: Frame, tensor: TensorType, depth: int) -> Array | None:
        facts, maker = self._analysis.values.facts(value, frame), producer(value)
        if facts.is_exact and is_integer(tensor.dtype):
            return _hashed(0, to_bits(facts.elements(tensor.dtype)))
        name = name_of(maker) if maker and depth < _DEEPEST else ""
        fits = tensor.size <= _LARGEST
        is_move = name in MOVERS and name not in _BY_INDICES and (fits or name == "broadcast_in_dim")
        if maker and (is_move or (fits and name in ELEMENTWISE and name != "bitcast_convert")):
            parts = [part for operand in maker.operands if (part := self.of(operand, frame, depth + 1)) is not None]
            if len(parts) == len(maker.operands):
                if is_move:
                    return MOVERS[name](maker, tensor.shape, *parts)
                return _hashed(crc32(repr(Step.of(maker, tensor.dtype)).encode()), *map(compact, parts))
        if not fits:
            return None
        self._unknowns += tensor.size
        return _hashed(1, np.arange(self._unknowns - tensor.size, self._unknowns).reshape(tensor.shape))


def _hashed(salt: int, *parts: Array) -> Array:
    """A round of SplitMix64's finalizer before and after each part."""
    state = np.array(salt, np.uint64)
    for part in (np.array(1), *parts):
        state = state + np.asarray(part).astype(np.uint64)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray(state)
