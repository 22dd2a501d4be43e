"""The far side of a `Worker`: answer requests with one back end until the connection ends."""

import resource
import socket
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from hlo_kit.errors import BackendError, DeviceError, HloKitError, UnsupportedError
from hlo_kit.ir import Module, TensorType
from hlo_kit.ir.bytecode import from_bytecode, is_bytecode
from hlo_kit.ir.reading import as_source, parse_source
from hlo_kit.runtime.backends import open_backend
from hlo_kit.runtime.inputs import fits
from hlo_kit.runtime.protocol import Array, CompileOnlyError, Program
from hlo_kit.runtime.wire import Channel

_backend = lru_cache(maxsize=16)(open_backend)


def serve(connection: socket.socket) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Crashes are routine here, and a core file is slow and huge.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")  # If memory runs out, Linux should end this process first.
    channel = Channel(connection)
    while True:
        try:
            request, arrays = channel.receive()
        except OSError:
            return
        if "path" in request:
            sys.path += [entry for entry in request["path"] if entry not in sys.path]
        try:
            _answer(channel, request, arrays)
        except Exception as error:
            message = str(error) if isinstance(error, HloKitError) else f"{type(error).__name__}: {error}"
            channel.send({"status": _status_of(error), "message": message})


def _answer(channel: Channel, request: dict[str, Any], arrays: Sequence[Array]) -> None:
    action = request["action"]
    if action == "platforms":
        channel.send({"status": "ok", "answer": import_module("hlo_kit.runtime.backends.pjrt").platforms()})
        return
    device = request["device"]
    backend = _backend(device)
    if action == "version":
        channel.send({"status": "ok", "answer": str(backend.version)})
        return
    source, inputs = arrays[0].tobytes(), arrays[1:]
    if action != "run":
        method = getattr(backend, action, None)
        if method is None:
            raise UnsupportedError(f"{device} is not built on XLA")
        channel.send({"status": "ok", "answer": method(_read(source, request["name"]))})
        return
    program, result_types = _compile(device, source, request["name"])
    channel.send({"status": "ok"})
    for _ in range(request["repeats"]):
        started = time.perf_counter()
        outputs = [np.asarray(output) for output in program(*inputs)]
        seconds = time.perf_counter() - started
        _check_results(outputs, result_types)
        channel.send({"status": "ok", "seconds": seconds}, outputs)


@lru_cache(maxsize=32)
def _compile(device: str, source: bytes, name: str) -> tuple[Program, tuple[TensorType, ...]]:
    module = _read(source, name)
    result_types = module.signature.outputs
    return _backend(device).compile(module), result_types


def _read(source: bytes, name: str) -> Module:
    try:
        # Text is read with the locations that it carries, which are those of the original file.
        return from_bytecode(source, name) if is_bytecode(source) else parse_source(as_source(source, name))
    except HloKitError as error:
        raise UnsupportedError(f"the jaxlib of {sys.executable} cannot read the module: {error}") from error


def _check_results(outputs: Sequence[Array], types: Sequence[TensorType]) -> None:
    if len(outputs) != len(types) or not all(map(fits, outputs, types)):
        returned = ", ".join(str(TensorType.of(output)) for output in outputs)
        raise BackendError(f"the back end returned ({returned}) where @main returns ({', '.join(map(str, types))})")


def _status_of(error: Exception) -> str:
    if isinstance(error, CompileOnlyError):
        return "compiled"
    if isinstance(error, UnsupportedError | MemoryError):
        return "unsupported"
    return "absent" if isinstance(error, DeviceError) else "error"
