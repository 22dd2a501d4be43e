"""A user's script as the test."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.saving import save_case
from hlo_kit.errors import InputError


class Script:
    """A command that gets a candidate's path as its last argument, and exits with 0 if that is still interesting."""

    def __init__(self, command: str, candidate: Path, timeout: float | None) -> None:
        try:
            self._words = [command] if os.path.isfile(command) else shlex.split(command)  # noqa: PTH113
        except ValueError as error:
            raise InputError(f"cannot read the test command {command!r}: {error}") from error
        if not self._words:
            raise InputError("the test command is empty")
        program = Path(self._words[0])
        if os.path.isfile(program):  # noqa: PTH113 (Path.is_file raises on a command too long to be a name)
            runner = [sys.executable] if program.suffix == ".py" else [] if os.access(program, os.X_OK) else ["sh"]
            self._words[:1] = [*runner, str(program.absolute())]
        self._candidate, self._timeout = candidate, timeout
        self._log = candidate.with_name("output.log")

    def __call__(self, case: Case) -> bool:
        save_case(case, self._candidate)
        try:
            with self._log.open("wb") as log:
                process = subprocess.Popen(
                    [*self._words, self._candidate], stdin=subprocess.DEVNULL, stdout=log, stderr=log, process_group=0
                )
        except OSError as error:
            raise InputError(f"cannot run the test {self._words[0]}: {error.strerror}") from error
        try:
            return process.wait(self._timeout) == 0
        except subprocess.TimeoutExpired:
            return False
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # With whatever the script has started.
            process.wait()

    def last_output(self) -> str:
        return self._log.read_text(errors="replace")
