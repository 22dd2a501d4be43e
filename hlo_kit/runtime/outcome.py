"""What came of a module on a device."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from hlo_kit.errors import BackendError, UnsupportedError
from hlo_kit.runtime.protocol import Array, CompileOnlyError

Status: TypeAlias = Literal["ok", "compiled", "unsupported", "error", "crash", "timeout"]
Stage: TypeAlias = Literal["compile", "run"]


@dataclass(frozen=True)
class Outcome:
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
