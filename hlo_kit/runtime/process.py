"""The near side of a supervisor: start it, get a server from it, and learn how that server ended."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import weakref
from pathlib import Path
from typing import IO

from hlo_kit.errors import DeviceError
from hlo_kit.ir.files import user_path
from hlo_kit.runtime.backends import home_of
from hlo_kit.runtime.specs import DeviceSpec
from hlo_kit.runtime.wire import Channel

_LOG_BYTES = 1 << 16
_LOG_LINES = 6
_COMPLAINT = re.compile(r"^F\d{4} |Check failed|LLVM ERROR|[Aa]ssertion|error:|^\w+Error\b")
_LOG_PREFIX = re.compile(r"^[A-Z]\d{4} [\d:.]+ +\d+ ")  # The time and the thread would make equal crashes differ.


class Supervisor:
    def __init__(self, spec: DeviceSpec) -> None:
        if os.name != "posix":
            raise DeviceError("running a back end in a process of its own needs Linux, macOS or WSL")
        python = _interpreter(spec.python) if spec.python else sys.executable
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._control, far_end = socket.socketpair()
        scratch = tempfile.mkdtemp(prefix="hlo-kit-")
        script = Path(__file__).with_name("supervisor.py")
        try:
            with far_end:
                process = subprocess.Popen(
                    [python, "-P", script, str(far_end.fileno()), home_of(spec), scratch],
                    stdin=subprocess.DEVNULL,
                    stdout=self._log,
                    stderr=self._log,
                    pass_fds=[far_end.fileno()],
                    env=_environment(spec, scratch),
                    process_group=0,  # Ctrl-C is for the parent, whose end then ends the rest.
                )
        except OSError as error:
            Path(scratch).rmdir()
            self._control.close()
            self._log.close()
            raise DeviceError(f"cannot start {python}: {error.strerror}") from error
        self.close = weakref.finalize(self, _shut_down, os.getpid(), process, self._control, self._log, scratch)

    def start_server(self) -> Channel:
        near_end, far_end = socket.socketpair()
        with far_end, contextlib.suppress(OSError):  # If the supervisor is dead, the channel's first use shows it.
            socket.send_fds(self._control, [b"+"], [far_end.fileno()])
        return Channel(near_end)

    def stop_server(self) -> str | None:
        """Kill the server if it still runs, and say how it ended. None if the supervisor is dead too."""
        try:
            self._control.sendall(b"-")
            status = int(self._control.recv(16))
        except (OSError, ValueError):
            return None
        return f"exited with status {status}" if status >= 0 else f"was killed by {signal.Signals(-status).name}"

    def forget_output(self) -> None:
        self._log.seek(0)  # The back end writes at the same offset.
        self._log.truncate()

    def last_output(self) -> str:
        """The back end's last words: its complaints if it has printed any, else the end of its output."""
        descriptor = self._log.fileno()
        tail = os.pread(descriptor, _LOG_BYTES, max(os.fstat(descriptor).st_size - _LOG_BYTES, 0))
        lines = [line.strip() for line in tail.decode(errors="replace").splitlines() if line.strip()]
        complaints = [_LOG_PREFIX.sub("", line) for line in lines if _COMPLAINT.search(line)]
        return "\n".join(list(dict.fromkeys(complaints or lines))[-_LOG_LINES:])


def _interpreter(python: str) -> str:
    path = user_path(python)
    return str(path / "bin" / "python" if path.is_dir() else path)


def _environment(spec: DeviceSpec, scratch: str) -> dict[str, str]:
    # Several workers share one GPU, and forking is safest with no BLAS threads about.
    defaults = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "OPENBLAS_NUM_THREADS": "1"}
    environment = {**defaults, **os.environ, "TMPDIR": scratch}
    if spec.name.partition(":")[0] == "cpu" or home_of(spec) == "cuda_compiler":
        environment["JAX_PLATFORMS"] = "cpu"
    if spec.python:
        environment.pop("PYTHONPATH", None)
        environment.pop("PYTHONHOME", None)
    return environment


def _shut_down(
    owner: int, process: subprocess.Popen[bytes], control: socket.socket, log: IO[bytes], scratch: str
) -> None:
    if os.getpid() != owner:
        return
    with contextlib.suppress(OSError):
        control.shutdown(socket.SHUT_RDWR)
    control.close()
    log.close()
    try:
        process.wait(timeout=10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
    shutil.rmtree(scratch, ignore_errors=True)  # The supervisor does this too, unless it never ran.
