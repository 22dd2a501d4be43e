"""The line to a back end's server, which is started again after whatever ends it."""

import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from hlo_kit.errors import DeviceError
from hlo_kit.runtime.outcome import Status
from hlo_kit.runtime.process import Supervisor
from hlo_kit.runtime.protocol import Array
from hlo_kit.runtime.specs import DeviceSpec
from hlo_kit.runtime.wire import Channel

START_SECONDS = 300.0
_DECLINED = "LLVM ERROR: Unsupported"  # The reference interpreter aborts to say so.


class NoAnswerError(Exception):
    def __init__(self, status: Status, message: str) -> None:
        self.status, self.message = status, message


class Link:
    """Each new server is first sent `greeting`, so that it starts its back end while this process does other work."""

    def __init__(self, spec: DeviceSpec, greeting: dict[str, Any]) -> None:
        self._spec = spec
        self._greeting = greeting
        self._lock = threading.RLock()
        self._supervisor = Supervisor(spec)
        self._channel: Channel | None = self._start_server()
        self.welcome: Any = None
        """The latest answer to the greeting."""

    def greet(self) -> Any:
        """Wait for the answer to the greeting. Raises `DeviceError` if the server cannot start."""
        with self._lock:
            self._ready_channel()
            return self.welcome

    def ask(self, request: dict[str, Any], arrays: Sequence[Array], limit: float) -> Any:
        with self.conversation(request, arrays, limit) as replies:
            return next(replies)[0]["answer"]

    @contextmanager
    def conversation(
        self, request: dict[str, Any], arrays: Sequence[Array], limit: float
    ) -> Iterator[Iterator[tuple[dict[str, Any], list[Array]]]]:
        """The replies to a request, each within `limit` seconds. Anything but success raises `NoAnswerError`."""
        with self._lock:
            channel = self._ready_channel()
            self._supervisor.forget_output()
            channel.deadline = time.monotonic() + limit
            try:
                channel.send(request, arrays)
                yield iter(lambda: _receive(channel, limit), None)
            except TimeoutError:
                self._stop_server()
                raise NoAnswerError("timeout", f"{self._spec} gave no answer in {limit:g} s") from None
            except OSError:
                obituary = self._obituary()
                raise NoAnswerError("unsupported" if _DECLINED in obituary else "crash", obituary) from None
            except NoAnswerError as failure:
                if failure.status == "error":  # After a fault, a GPU's context can fail every later run.
                    self._stop_server()
                raise
            except BaseException:
                self._stop_server()  # Or the next request would read this one's answer.
                raise

    def restart(self) -> None:
        with self._lock:
            if self._channel is not None:
                self._stop_server()

    def close(self) -> None:
        self._supervisor.close()
        with self._lock:
            self._drop_channel()

    def _start_server(self) -> Channel:
        channel = self._supervisor.start_server()
        self._greeted = False
        # A back end of the user's own is imported from wherever this process would find it.
        with suppress(OSError):
            channel.send({**self._greeting, "path": [""] if self._spec.python else [*map(str, sys.path), ""]})
        return channel

    def _ready_channel(self) -> Channel:
        if not self._supervisor.close.alive:
            raise DeviceError(f"the worker for {self._spec} is closed")
        self._channel = channel = self._channel or self._start_server()
        if not self._greeted:
            try:
                self.welcome = _receive(channel, START_SECONDS)[0]["answer"]
            except OSError as error:
                needs = f" (it needs jax in {self._spec.python})" if self._spec.python else ""
                raise DeviceError(f"cannot start {self._spec}{needs}: {self._obituary()}") from error
            except NoAnswerError as failure:
                self._stop_server()
                raise DeviceError(f"cannot start {self._spec}: {failure.message}") from None
            except BaseException:
                self._stop_server()
                raise
            self._greeted = True
        return channel

    def _obituary(self) -> str:
        if not self._supervisor.close.alive:
            return f"the worker for {self._spec} was closed"
        output = self._supervisor.last_output()
        return f"the process {self._stop_server() or 'ended'}" + (f":\n{output}" if output else "")

    def _stop_server(self) -> str | None:
        self._drop_channel()
        return self._supervisor.stop_server()

    def _drop_channel(self) -> None:
        if self._channel is not None:
            self._channel.connection.close()
            self._channel = None


def _receive(channel: Channel, limit: float) -> tuple[dict[str, Any], list[Array]]:
    channel.deadline = time.monotonic() + limit
    reply, arrays = channel.receive()
    if reply["status"] == "absent":
        raise DeviceError(reply["message"])
    if reply["status"] != "ok":
        raise NoAnswerError(reply["status"], reply["message"])
    return reply, arrays
