"""A back end in a process of its own, where a crash or a hang is an answer like any other."""

from __future__ import annotations

import math
import os
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import numpy as np

from hlo_kit.errors import BackendError, DeviceError, InputError, UnsupportedError
from hlo_kit.ir import Module, TensorType
from hlo_kit.runtime.inputs import check_inputs
from hlo_kit.runtime.process import Supervisor
from hlo_kit.runtime.protocol import Array, CompileOnlyError, Program
from hlo_kit.runtime.specs import DeviceSpec
from hlo_kit.runtime.wire import Channel

Status: TypeAlias = Literal["ok", "compiled", "unsupported", "error", "crash", "timeout"]
Stage: TypeAlias = Literal["compile", "run"]

DEFAULT_TIMEOUT = 60.0
_START_SECONDS = 300.0
_DECLINED = "LLVM ERROR: Unsupported"  # The reference interpreter aborts to say so.
_FOREVER = 1e8  # Sockets take no time limit much longer than this.


@dataclass(frozen=True)
class Outcome:
    """What came of a module on a device."""

    status: Status
    """`compiled`: the device cannot run. `unsupported`: it declined. `error`: it reported a fault of its own."""
    runs: tuple[tuple[Array, ...], ...] = ()
    """The results of each repeat that finished, even if a later one did not."""
    message: str = ""
    stage: Stage = "run"
    seconds: float = 0.0
    """How long the fastest repeat ran, compiling aside."""

    @property
    def outputs(self) -> tuple[Array, ...]:
        return self.runs[0] if self.runs else ()

    def unwrap(self) -> tuple[Array, ...]:
        """The outputs, or the error that running in this process would have raised."""
        if self.status == "ok":
            return self.outputs
        errors = {"compiled": CompileOnlyError, "unsupported": UnsupportedError}
        raise errors.get(self.status, BackendError)(self.message)


class _NoAnswerError(Exception):
    def __init__(self, status: Status, message: str) -> None:
        self.status, self.message = status, message


class Worker:
    """One device, isolated and reusable. Making one returns at once, so several start side by side.

    `timeout` bounds the compile and each run apart, in seconds. Threads may share a worker, and then take turns.
    """

    def __init__(self, device: str | DeviceSpec, *, timeout: float | None = DEFAULT_TIMEOUT) -> None:
        self.spec = DeviceSpec.of(device)
        self.device = str(self.spec)
        self.timeout = _check_timeout(timeout)
        self._lock = threading.RLock()
        self._supervisor = Supervisor(self.spec)
        self._channel: Channel | None = None
        self._version: str | None = None
        self._start_server()

    @property
    def version(self) -> str:
        """The back end's version. This waits for it to start, and raises `DeviceError` if it is absent."""
        with self._lock:
            if self._version is None:
                self._ready_channel()
            assert self._version is not None
            return self._version

    def started(self) -> Worker:
        """Wait for the back end to start. If the device is absent, close and raise `DeviceError`."""
        try:
            with self._lock:
                self._ready_channel()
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
            with self._conversation(request, [self._encode(module), *arrays], limit) as channel:
                self._receive(channel, limit)
                stage = "run"
                for _ in range(repeats):
                    reply, outputs = self._receive(channel, limit)
                    runs.append(tuple(outputs))
                    seconds.append(reply["seconds"])
        except _NoAnswerError as failure:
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
        with self._lock:
            if self._channel is not None:
                self._stop_server()

    def close(self) -> None:
        """End the processes. Another thread's run then ends as a crash."""
        self._supervisor.close()
        with self._lock:
            self._drop_channel()

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, action: str, module: Module, flags: Mapping[str, str] | None = None) -> Any:
        request = {**self._request(action, flags), "name": module.name}
        try:
            with self._conversation(request, [self._encode(module)], self.timeout) as channel:
                return self._receive(channel, self.timeout)[0]["answer"]
        except _NoAnswerError as failure:
            return Outcome(failure.status, message=failure.message).unwrap()

    def _request(self, action: str, flags: Mapping[str, str] | None = None) -> dict[str, Any]:
        return {"action": action, "device": str(self.spec.without("python").with_options(flags or {}))}

    def _encode(self, module: Module) -> Array:
        # Bytecode is sure to be read only by the version that wrote it.
        return np.frombuffer(module.text(locations=True).encode() if self.spec.python else module.bytecode(), np.uint8)

    @contextmanager
    def _conversation(self, request: dict[str, Any], arrays: Sequence[Array], limit: float) -> Iterator[Channel]:
        with self._lock:
            channel = self._ready_channel()
            self._supervisor.forget_output()
            channel.deadline = time.monotonic() + limit
            try:
                channel.send(request, arrays)
                yield channel
            except TimeoutError:
                self._stop_server()
                raise _NoAnswerError("timeout", f"{self.device} gave no answer in {limit:g} s") from None
            except OSError:
                obituary = self._obituary()
                raise _NoAnswerError("unsupported" if _DECLINED in obituary else "crash", obituary) from None
            except _NoAnswerError as failure:
                if failure.status == "error":  # After a fault, a GPU's context can fail every later run.
                    self._stop_server()
                raise
            except BaseException:
                self._stop_server()  # Or the next request would read this one's answer.
                raise

    def _receive(self, channel: Channel, limit: float) -> tuple[dict[str, Any], list[Array]]:
        channel.deadline = time.monotonic() + limit
        reply, arrays = channel.receive()
        if reply["status"] == "absent":
            raise DeviceError(reply["message"])
        if reply["status"] != "ok":
            raise _NoAnswerError(reply["status"], reply["message"])
        return reply, arrays

    def _start_server(self) -> None:
        self._channel = self._supervisor.start_server()
        self._greeted = False
        # A back end of the user's own is imported from wherever this process would find it.
        greeting = {**self._request("version"), "path": [""] if self.spec.python else [*map(str, sys.path), ""]}
        with suppress(OSError):
            self._channel.send(greeting)

    def _ready_channel(self) -> Channel:
        if not self._supervisor.close.alive:
            raise DeviceError(f"the worker for {self.device} is closed")
        if self._channel is None:
            self._start_server()
        channel = self._channel
        assert channel is not None
        if not self._greeted:
            try:
                self._version = self._receive(channel, _START_SECONDS)[0]["answer"]
            except OSError as error:
                needs = f" (it needs jax in {self.spec.python})" if self.spec.python else ""
                raise DeviceError(f"cannot start {self.device}{needs}: {self._obituary()}") from error
            except _NoAnswerError as failure:
                self._stop_server()
                raise DeviceError(f"cannot start {self.device}: {failure.message}") from None
            except BaseException:
                self._stop_server()
                raise
            self._greeted = True
        return channel

    def _obituary(self) -> str:
        if not self._supervisor.close.alive:
            return f"the worker for {self.device} was closed"
        output = self._supervisor.last_output()
        return f"the process {self._stop_server() or 'ended'}" + (f":\n{output}" if output else "")

    def _stop_server(self) -> str | None:
        self._drop_channel()
        return self._supervisor.stop_server()

    def _drop_channel(self) -> None:
        if self._channel is not None:
            self._channel.connection.close()
            self._channel = None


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
