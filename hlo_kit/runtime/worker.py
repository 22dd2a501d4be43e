"""A back end in a process of its own, where a crash or a hang is an answer like any other."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from hlo_kit.errors import BackendError, DeviceError, InputError, UnsupportedError
from hlo_kit.ir import Module, TensorType
from hlo_kit.runtime.inputs import check_inputs
from hlo_kit.runtime.link import Link, NoAnswerError
from hlo_kit.runtime.outcome import Outcome, Stage
from hlo_kit.runtime.protocol import Array, Program
from hlo_kit.runtime.specs import DeviceSpec

DEFAULT_TIMEOUT = 60.0
_FOREVER = 1e8  # Sockets take no time limit much longer than this.


class Worker:
    """One device, isolated and reusable. Making one returns at once, so several start side by side.

    `timeout` bounds the compile and each run apart, in seconds. Threads may share a worker, and then take turns.
    """

    def __init__(self, device: str | DeviceSpec, *, timeout: float | None = DEFAULT_TIMEOUT) -> None:
        self.spec = DeviceSpec.of(device)
        self.device = str(self.spec)
        self.timeout = _check_timeout(timeout)
        self._link = Link(self.spec, self._request("version"))

    @property
    def version(self) -> str:
        """The back end's version. This waits for it to start, and raises `DeviceError` if it is absent."""
        return str(self._link.welcome or self._link.greet())

    def started(self) -> Worker:
        """Wait for the back end to start. If the device is absent, close and raise `DeviceError`."""
        try:
            self._link.greet()
        except DeviceError:
            self.close()
            raise
        return self

    def run(
        self,
        module: Module,
        inputs: Sequence[Any] = (),
        repeats: int = 1,
        *,
        flags: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> Outcome:
        """Compile once and run `repeats` times; with 0, only compile. `flags` add to the device's options.

        Wrong inputs raise `InputError` and an absent device `DeviceError`; whatever else happens is in the outcome.
        """
        try:
            types, result_types = module.signature
            arrays = [np.asarray(array) for array in check_inputs(inputs, types)] if repeats else []
            _check_memory([*types, *result_types] if repeats else ())
        except UnsupportedError as error:
            return Outcome("unsupported", message=str(error), stage="compile")
        request = {**self._request("run", flags), "name": module.name, "repeats": repeats}
        limit = self.timeout if timeout is None else _check_timeout(timeout)
        stage: Stage = "compile"
        runs, seconds = [], []
        try:
            with self._link.conversation(request, [self._encode(module), *arrays], limit) as replies:
                next(replies)
                stage = "run"
                for reply, outputs in islice(replies, repeats):
                    runs.append(tuple(outputs))
                    seconds.append(reply["seconds"])
        except NoAnswerError as failure:
            return Outcome(failure.status, tuple(runs), failure.message, stage, min(seconds, default=0.0))
        return Outcome("ok" if repeats else "compiled", tuple(runs), "", stage, min(seconds, default=0.0))

    def compile(self, module: Module) -> Program:
        """The `Backend` protocol: failures raise."""
        module = module.copy()
        outcome = self.run(module, repeats=0)
        if outcome.status != "compiled":
            outcome.unwrap()
        return lambda *inputs: self.run(module, inputs).unwrap()

    def passes(self, module: Module) -> list[str]:
        """The XLA passes that change this module, in order. Empty for other compilers, and where compiling fails."""
        try:
            return list(self._ask("passes", module))
        except (UnsupportedError, BackendError):
            return []

    def optimized_hlo(self, module: Module, *, flags: Mapping[str, str] | None = None) -> str:
        return str(self._ask("optimized_hlo", module, flags))

    def restart(self) -> None:
        """Have the next run start in a new process, with nothing left in memory by earlier ones."""
        self._link.restart()

    def close(self) -> None:
        """End the processes. Another thread's run then ends as a crash."""
        self._link.close()

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, action: str, module: Module, flags: Mapping[str, str] | None = None) -> Any:
        request = {**self._request(action, flags), "name": module.name}
        try:
            return self._link.ask(request, [self._encode(module)], self.timeout)
        except NoAnswerError as failure:
            return Outcome(failure.status, message=failure.message).unwrap()

    def _request(self, action: str, flags: Mapping[str, str] | None = None) -> dict[str, Any]:
        return {"action": action, "device": str(self.spec.without("python").with_options(flags or {}))}

    def _encode(self, module: Module) -> Array:
        # Bytecode is sure to be read only by the version that wrote it.
        return np.frombuffer(module.text(locations=True).encode() if self.spec.python else module.bytecode(), np.uint8)


def shared_worker(spec: DeviceSpec) -> Worker:
    """A worker with no time limit, kept warm for this process's later calls."""
    return _worker_of(os.getpid(), spec)


@lru_cache(maxsize=4)
def _worker_of(_process: int, spec: DeviceSpec) -> Worker:
    return Worker(spec, timeout=None)


def _check_memory(types: Sequence[TensorType]) -> None:
    """Inputs and results are held twice, here and in the worker."""
    needed = 2 * sum(each.nbytes for each in types if each.is_static)
    present = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    if needed > present:
        raise UnsupportedError(
            f"the inputs and results need {needed / 1e9:,.1f} GB, and this machine has {present / 1e9:.1f}"
        )


def _check_timeout(timeout: float | None) -> float:
    if timeout is None:
        return _FOREVER
    if math.isnan(timeout) or timeout <= 0:
        raise InputError(f"a time limit must be a positive number of seconds, not {timeout}")
    return min(timeout, _FOREVER)
