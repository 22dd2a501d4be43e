"""The devices of a comparison, and the judge that computes in float64 for both."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from hlo_kit.differential.closeness import Pair, Run
from hlo_kit.differential.rewrites import split_rewrite
from hlo_kit.ir import Module
from hlo_kit.ir.navigation import shape_of
from hlo_kit.ir.surgery import fence_ops
from hlo_kit.runtime import Array, DeviceSpec, Outcome, Worker, split_devices
from hlo_kit.runtime.backends import home_of

EAGER = "eager"
Job: TypeAlias = Callable[[], Outcome]

# XLA's CPU pipeline drops barriers before it fuses, and a fused multiply-add or a skipped rounding is not op by op.
_OP_BY_OP = {"xla_disable_hlo_passes": "fusion", "xla_allow_excess_precision": "false"}
_SLOWNESS = {"interpreter": 1, "iree": 2, "saved": 3}


def device_names(on: str | Sequence[str | os.PathLike[str]]) -> list[str]:
    """From `"cpu,iree"` or a list of devices."""
    return split_devices(on) if isinstance(on, str) else [str(DeviceSpec.of(device)) for device in on]


class NoAnswerError(Exception):
    """A device did not run a part of a module, though it ran the whole."""

    def __init__(self, device: str, outcome: Outcome) -> None:
        super().__init__(f"{device}: {outcome.message.partition(chr(10))[0] or outcome.status}")
        self.status = outcome.status


class Side:
    """One device, in a worker. `eager` is the CPU with each op compiled apart from its neighbours."""

    def __init__(self, device: str | DeviceSpec, timeout: float | None) -> None:
        spec = DeviceSpec.of(device)
        self.name = str(spec)
        self.is_eager = spec.name == EAGER
        self.home = home_of(spec)
        spec, self._rewrite = split_rewrite(spec)
        if self.is_eager:
            spec, self._rewrite = DeviceSpec("cpu", spec.options).with_options(_OP_BY_OP), _op_by_op
        self.worker = Worker(spec, timeout=timeout)

    @property
    def platform(self) -> str:
        """The platform for which JAX should lower a function that is to run here."""
        name = self.worker.spec.name.partition(":")[0]
        if self.home == "cuda_compiler" or name == "gpu":
            return "cuda"
        return name if name in ("cuda", "rocm", "tpu") else "cpu"

    @property
    def operand_epsilon(self) -> float:
        """How coarsely it may round an f32 dot's operands at default precision: to TF32 on a GPU, bf16 on a TPU."""
        return {"cuda": 2.0**-10, "rocm": 2.0**-10, "tpu": 2.0**-7}.get(self.platform, 0.0)

    def passes(self, module: Module, inputs: Run) -> list[str]:
        """The XLA passes that change the module here. `eager` has none to blame."""
        return [] if self.is_eager else self.worker.passes(self._rewrite(module, inputs) if self._rewrite else module)

    def job(self, module: Module, inputs: Run, repeats: int = 1, flags: Mapping[str, str] | None = None) -> Job:
        """A run to make later, perhaps on another thread. A context serves one thread, so it gets its own copy."""
        own = self._rewrite(module, inputs) if self._rewrite else module.copy()
        return lambda: self.worker.run(own, inputs, repeats, flags=flags)

    def run(self, module: Module, inputs: Run, repeats: int = 1, flags: Mapping[str, str] | None = None) -> Outcome:
        own = self._rewrite(module, inputs) if self._rewrite else module
        return self.worker.run(own, inputs, repeats, flags=flags)

    def results(self, module: Module, inputs: Run) -> Run:
        return self.runs_in(self.run(module, inputs))[0]

    def runs_in(self, outcome: Outcome) -> Sequence[Run]:
        if outcome.status != "ok":
            raise NoAnswerError(self.name, outcome)
        return outcome.runs


def _op_by_op(module: Module, _inputs: Run) -> Module:
    """Eager JAX compiles an op together with the broadcast of its scalar operand, and XLA rounds by what it sees:
    it divides by a scalar through the reciprocal."""
    return fence_ops(module, lambda op: op.name == "stablehlo.broadcast_in_dim" and not shape_of(op.operands[0]))


class Laboratory:
    """The workers of a comparison, and a thread so that two can work at once."""

    def __init__(self, devices: Sequence[str | DeviceSpec], timeout: float | None) -> None:
        self._timeout = timeout
        self._thread = ThreadPoolExecutor(1)
        self._sides: dict[str, Side] = {}
        try:
            self.sides = (self.side(devices[0]), self.side(devices[1]))
        except BaseException:
            self.close()
            raise

    def side(self, device: str | DeviceSpec) -> Side:
        name = str(DeviceSpec.of(device))
        if name not in self._sides:
            self._sides[name] = Side(device, self._timeout)
        return self._sides[name]

    def together(self, first: Job, second: Job) -> tuple[Outcome, Outcome]:
        later = self._thread.submit(second)
        return first(), later.result()

    @contextmanager
    def hurried(self, seconds: float) -> Iterator[None]:
        """Shorten the time limit for a while, for any side that starts meanwhile too."""
        usual = self.sides[0].worker.timeout
        self._set_timeout(min(usual, seconds))
        try:
            yield
        finally:
            self._set_timeout(usual)

    def _set_timeout(self, seconds: float) -> None:
        self._timeout = seconds
        for side in self._sides.values():
            side.worker.timeout = seconds

    def close(self) -> None:
        for side in self._sides.values():
            side.worker.close()
        self._thread.shutdown()


@dataclass(frozen=True)
class Bench:
    """Two sides under examination. They are one and the same where a device disagrees with itself."""

    laboratory: Laboratory
    sides: tuple[Side, Side]
    repeats: int = 1

    @property
    def lead(self) -> int:
        """The side that supplies intermediate values: the one that compiles faster."""
        return min((0, 1), key=lambda index: _SLOWNESS.get(self.sides[index].home, 0))

    @property
    def leader(self) -> Side:
        return self.sides[self.lead]

    @property
    def judge(self) -> Side:
        return self.laboratory.side("cpu")

    @property
    def can_replay(self) -> bool:
        return all(side.home != "saved" for side in self.sides)

    def pairs(self, module: Module, inputs: Sequence[Array]) -> list[Pair]:
        """Both sides' results, repeat by repeat."""
        first, second = self.sides
        if first is second:
            runs = first.runs_in(first.run(module, inputs, self.repeats + 1))
            return [(runs[0], run) for run in runs[1:]]
        jobs = (side.job(module, inputs, self.repeats) for side in self.sides)
        outcomes = self.laboratory.together(*jobs)
        return list(zip(first.runs_in(outcomes[0]), second.runs_in(outcomes[1]), strict=True))
