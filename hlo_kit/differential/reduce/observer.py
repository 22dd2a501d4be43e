"""Where the values come from that stand in for deleted ops."""

from hlo_kit.ir import Module
from hlo_kit.runtime import Array, Worker


class CpuObserver:
    """Runs modules on `cpu`, in a worker that starts on first use. The values need only be plausible, not right."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._hangs = False

    def __call__(self, module: Module, inputs: list[Array]) -> tuple[Array, ...] | None:
        if self._hangs:
            return None
        self._worker = self._worker or Worker("cpu")
        outcome = self._worker.run(module, inputs)
        self._hangs = outcome.status == "timeout"
        return outcome.outputs if outcome.status == "ok" else None

    def close(self) -> None:
        if self._worker:
            self._worker.close()
