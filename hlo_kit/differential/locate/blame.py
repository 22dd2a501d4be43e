"""Which side is wrong, and on XLA which pass."""

from collections.abc import Iterator

import numpy as np

from hlo_kit.differential.closeness import Run, differing, gap
from hlo_kit.differential.findings import Finding
from hlo_kit.differential.sides import Bench, Side
from hlo_kit.errors import DeviceError
from hlo_kit.ir.limits import (
    is_inexact,
)

_WITNESSES = {"interpreter": "interpreter", "cpu": "pjrt", "iree": "iree"}
_MOST_INTERPRETED = 1 << 18
_DISABLE = "xla_disable_hlo_passes"
_MUCH_NEARER = 16


def third_opinion(bench: Bench, finding: Finding) -> tuple[str, int] | None:
    """A device built on neither side's compiler, and the side that it disagrees with."""
    size = sum(array.size for array in (*finding.inputs, *finding.pair[0]))
    for device, home in _WITNESSES.items():
        if any(side.home == home for side in bench.sides) or (home == "interpreter" and size > _MOST_INTERPRETED):
            continue
        try:
            outcome = bench.laboratory.side(device).run(finding.module, finding.inputs)
        except DeviceError:
            continue
        for side in (0, 1) if outcome.status == "ok" else ():
            if _sides_with(outcome.outputs, finding, side):
                return device, 1 - side
    return None


def curing_passes(side: Side, index: int, finding: Finding) -> Iterator[str]:
    """The XLA passes, any one of which this side can do without to get the other's result."""
    disabled = dict(side.worker.spec.options).get(_DISABLE)
    for name in side.passes(finding.module, finding.inputs):
        outcome = side.run(finding.module, finding.inputs, flags={_DISABLE: f"{disabled},{name}" if disabled else name})
        if outcome.status == "ok" and _sides_with(outcome.outputs, finding, 1 - index):
            yield name


def _sides_with(run: Run, finding: Finding, side: int) -> bool:
    """On every element in dispute."""
    for ours, theirs, other, mask in zip(run, finding.pair[side], finding.pair[1 - side], finding.masks, strict=True):
        apart = differing(ours, theirs)
        if is_inexact(ours.dtype):
            apart = apart & ~np.less(gap(ours, theirs, ours.dtype), gap(ours, other, ours.dtype) / _MUCH_NEARER)
        if (apart & mask).any():
            return False
    return True
