"""Where the values come from that stand in for deleted ops."""

from hlo_kit.ir import Module
from hlo_kit.ir.navigation import tensor_of
from hlo_kit.runtime import Array, Worker

# XLA's compile time grows faster than a module does: a chain of 6,400 small ops takes it over a minute.
_MANY_OPS = 500
_SECONDS_FOR_MANY_OPS = 10.0
_MOST_INTERPRETED = 1 << 20


class Observer:
    """Runs modules in workers that start on first use. The values need only be plausible, not right."""

    def __init__(self) -> None:
        self._workers: dict[str, Worker] = {}
        self._too_slow: set[tuple[str, bool]] = set()

    def __call__(self, module: Module, inputs: list[Array]) -> tuple[Array, ...] | None:
        """A device that has run out of time is not asked again about a module in the same class of length."""
        ops = list(module.operations())
        is_long = len(ops) > _MANY_OPS
        elements = sum(tensor.size for op in ops for tensor in map(tensor_of, op.results) if tensor)
        for device in ("interpreter", "cpu") if is_long and elements <= _MOST_INTERPRETED else ("cpu",):
            if (device, is_long) in self._too_slow:
                continue
            if device not in self._workers:
                self._workers[device] = Worker(device)
            outcome = self._workers[device].run(module, inputs, timeout=_SECONDS_FOR_MANY_OPS if is_long else None)
            if outcome.status == "ok":
                return outcome.outputs
            if outcome.status == "timeout":
                self._too_slow.add((device, is_long))
        return None

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()
