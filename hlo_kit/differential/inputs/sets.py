"""Which sets of inputs a module gets, within the memory budget."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hlo_kit.differential.inputs.roles import roles_of
from hlo_kit.differential.inputs.values import Kind, draw
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module, TensorType
from hlo_kit.runtime import Array, check_inputs

KINDS: tuple[Kind, ...] = ("tame", "ties", "specials", "extremes")
"""In the order that they are tried. `positive` is the second try for a module that tame values drive to NaN."""
MEMORY_BUDGET = 1 << 30

_MODEL_WEIGHT_BYTES = 8 << 20
_HUGE_BYTES = 128 << 20


class Inputs:
    """The sets of inputs for a module. `given` may stop short, and a `None` in it is generated."""

    def __init__(self, module: Module, given: Sequence[Any] = (), *, budget: int = MEMORY_BUDGET) -> None:
        self._types, outputs = module.signature
        if len(given) > len(self._types):
            check_inputs(given, self._types)
        self._given = {
            position: np.asarray(_checked(value, position, self._types))
            for position, value in enumerate(given)
            if value is not None
        }
        self.generated = [position for position in range(len(self._types)) if position not in self._given]
        needed = sum(tensor.nbytes for tensor in (*(self._types[position] for position in self.generated), *outputs))
        if needed > budget:
            raise UnsupportedError(
                f"{module.name}: the generated inputs and the outputs would take {needed / 2**30:.3g} GiB, and the "
                f"memory budget is {budget / 2**30:.3g} GiB; raise it with --memory"
            )
        self._roles = roles_of(module) if self.generated else []
        weights = sum(self._types[position].nbytes for position in self.generated if self._roles[position].fan_in > 1)
        # One NaN among a model's weights leaves nothing to compare, and each set of huge inputs takes minutes.
        self.kinds = KINDS[:1] if weights > _MODEL_WEIGHT_BYTES or needed > _HUGE_BYTES else KINDS

    def draw(self, kind: Kind = "tame", seed: int = 0) -> list[Array]:
        if seed < 0:
            raise InputError(f"the seed must be 0 or more, not {seed}")
        arrays = dict(self._given)
        for position in self.generated:
            random = np.random.default_rng([seed, position, *kind.encode()])
            arrays[position] = draw(self._types[position], self._roles[position], kind, random)
        return [arrays[position] for position in range(len(self._types))]


def budget_of(gibibytes: float) -> int:
    if not 0 < gibibytes < float("inf"):
        raise InputError(f"the memory budget must be a positive number of GiB, not {gibibytes}")
    return int(gibibytes * 2**30)


def generate(module: Module, given: Sequence[Any] = (), *, kind: Kind = "tame", seed: int = 0) -> list[Array]:
    """One array for each argument of a prepared module."""
    return Inputs(module, given).draw(kind, seed)


def _checked(value: Any, position: int, types: Sequence[TensorType]) -> Any:
    """Stand-ins that take no memory fill the places ahead of it, so that an error names the right position."""
    stand_ins = [np.broadcast_to(np.zeros((), tensor.dtype), tensor.shape) for tensor in types[:position]]
    return check_inputs([*stand_ins, value], types[: position + 1])[-1]
