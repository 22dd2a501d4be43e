"""A second process for the readers of MLIR and XLA, which abort, hang or take all memory on some damaged input.

It starts on first use and serves until it is killed or this process ends. What it hands back is bytecode that it
wrote itself, which is safe to read here.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hlo_kit.errors import HloKitError

Converter = Callable[[bytes, str], bytes]

SECONDS = 5.0
"""Of processor time, so that a busy machine changes nothing, and as much again for each MB."""
_MEMORY = 2**31
_MEMORY_A_BYTE = 200
_READY = b"ready\n"


class CrashError(Exception):
    """The converter failed. The message is what it raised, or what the process printed as it died."""


def convert_apart(convert: Converter, content: bytes, name: str) -> bytes:
    """Call a top-level function in the second process, and return or raise as it does."""
    with _reader.lock:
        was_used = _reader.process is not None
        try:
            return _reader.ask(convert, content, name)
        except CrashError:
            if not was_used:
                raise
        return _reader.ask(convert, content, name)  # An earlier file may have left the first process damaged.


class _Reader:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, convert: Converter, content: bytes, name: str) -> bytes:
        try:
            process = self.process or self._start()
            assert process.stdin and process.stdout
            pickle.dump((convert, content, name, SECONDS * (1 + len(content) / 1e6)), process.stdin)
            process.stdin.flush()
            answer: bytes | Exception = pickle.load(process.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            raise CrashError(self.stop()) from None
        except OSError as error:
            raise HloKitError(f"cannot start {sys.executable} to read {name}: {error}{self.stop()}") from error
        except BaseException:
            self.stop()  # Or the next request would get this one's answer.
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> subprocess.Popen[bytes]:
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(_import_path()), "OPENBLAS_NUM_THREADS": "1"},
        )
        assert self.process.stdout
        if _READY not in self.process.stdout:
            raise ChildProcessError("it ended at once\n")
        return self.process

    def stop(self) -> str:
        """End the process, and return what it printed."""
        process, self.process = self.process, None
        if process is None:
            return ""
        with suppress(OSError), process:
            process.kill()
        with self._log as log:
            log.seek(0)
            return log.read().decode(errors="replace")


def _import_path() -> list[str]:
    """This process's path, less its relative entries: the working folder may have changed since they were used."""
    absolute = [str(entry) for entry in sys.path if Path(str(entry)).is_absolute()]
    homes = (str(Path(sys.modules[name].__path__[0]).parent) for name in ("hlo_kit", "jaxlib", "numpy"))
    return [*(home for home in homes if home not in absolute), *absolute]


def _start_afresh() -> None:
    """A fork lets go of its parent's process, but not by way of buffers that another thread may have held."""
    global _reader
    if process := _reader.process:
        for pipe in (process.stdin, process.stdout):
            pipe.raw.close()  # type: ignore[union-attr]
        _reader._log.close()
        process.poll()  # It is no child of the fork, so this marks it as ended.
    _reader = _Reader()


def _stop_if_idle() -> None:
    """If a daemon thread is still waiting for an answer, the process ends when its pipes close."""
    if _reader.lock.acquire(blocking=False):
        _reader.stop()
        _reader.lock.release()


_reader = _Reader()
atexit.register(_stop_if_idle)
if os.name == "posix":
    os.register_at_fork(after_in_child=_start_afresh)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    answers = os.fdopen(os.dup(1), "wb")
    os.write(1, _READY)
    os.dup2(2, 1)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        convert, content, name, seconds = pickle.load(sys.stdin.buffer)
        if os.name == "posix":
            _limit(seconds, _MEMORY + _MEMORY_A_BYTE * len(content))
        try:
            answer = convert(content, name)
        except HloKitError as error:
            answer = error
        except Exception as error:  # The bindings turn a C++ exception into any of Python's.
            answer = CrashError(str(error))
        pickle.dump(answer, answers)
        answers.flush()


def _limit(seconds: float, memory: int) -> None:
    import resource

    signal.setitimer(signal.ITIMER_PROF, seconds)  # No handler is set, so the signal ends this process.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # The hard limit is lower already.
        resource.setrlimit(resource.RLIMIT_DATA, (memory, resource.getrlimit(resource.RLIMIT_DATA)[1]))
