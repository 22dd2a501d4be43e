"""Could rounding alone make a module's results differ so much?

Worst-case bounds grow without limit through a deep model. So the module is run in float64 many times, with errors of
the size that devices make added after each op, and the spread of those runs is the measure. That also covers what
follows from rounding: a comparison that tips, an argmax that moves.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from hlo_kit.differential.closeness import Pair, Run, any_of, beyond_last_bits, differing, gap, raised
from hlo_kit.differential.ops import holds_floats
from hlo_kit.differential.rounding.noise import NOISE_PEAK, with_noise
from hlo_kit.differential.sides import Bench, NoAnswerError
from hlo_kit.ir import Module
from hlo_kit.ir.limits import (
    is_inexact,
)
from hlo_kit.runtime import Array

# Each draw is run with both signs, so one of the two tips a close call if it is large enough, as most are.
_DRAWS = 16
_SAFETY = 2.0
_NEVER_STRICT, _ALWAYS_STRICT, _SOMETIMES_STRICT = NOISE_PEAK + 1.0, -NOISE_PEAK - 1.0, 0.0


def beyond_rounding(
    bench: Bench, module: Module, inputs: Run, pair: Pair, measured: Mapping[str, float]
) -> list[Array]:
    """For each result, the elements whose difference rounding does not explain."""
    masks = [beyond_last_bits(a, b) for a, b in zip(*pair, strict=True)]
    if not any_of(masks) or not any(holds_floats(value) for op in module.operations() for value in op.operands):
        return masks
    gaps = [gap(a, b, a.dtype) if is_inexact(a.dtype) else None for a, b in zip(*pair, strict=True)]
    runs = _noisy_runs(bench, with_noise(module, measured), inputs)
    centre = next(runs)
    for run in runs:
        for index, (distance, result) in enumerate(zip(gaps, pair[0], strict=True)):
            if distance is None:
                masks[index] &= ~differing(run[index], centre[index])
            else:
                masks[index] &= distance / (2 * _SAFETY) > gap(run[index], centre[index], result.dtype)
        if not any_of(masks):
            break
    return masks


def _noisy_runs(bench: Bench, noisy: Module, inputs: Run) -> Iterator[Run]:
    """The first is the plain run in float64."""
    (length,) = noisy.signature.inputs[-2].shape
    inputs = list(map(raised, inputs))
    judge, quiet = bench.judge, np.zeros(length, np.int8)
    try:
        yield judge.results(noisy, [*inputs, quiet, np.array(_NEVER_STRICT)])
    except NoAnswerError:  # A custom call, say, that only a side knows.
        judge = bench.leader
        yield judge.results(noisy, [*inputs, quiet, np.array(_NEVER_STRICT)])
    random = np.random.default_rng(0)
    for draw in range(_DRAWS):
        table = random.integers(-NOISE_PEAK, NOISE_PEAK, length, np.int8, endpoint=True)
        if draw == _DRAWS - 1:
            table[:] = NOISE_PEAK  # An approximation errs the same way on similar operands.
        level = np.array((_SOMETIMES_STRICT, _ALWAYS_STRICT, _NEVER_STRICT)[draw % 3])
        yield judge.results(noisy, [*inputs, table, level])
        yield judge.results(noisy, [*inputs, -table, level])
        if draw == 0:
            yield judge.results(noisy, [*inputs, quiet, np.array(_ALWAYS_STRICT)])
