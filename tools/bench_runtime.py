"""What the runtime costs on top of the back end: `python -m tools.bench_runtime`."""

import statistics
import time
from collections.abc import Callable

import jax
import numpy as np

import hlo_kit as hk
from hlo_kit.runtime import Worker, open_backend


def median_seconds(action: Callable[[], object], rounds: int = 30, calls: int = 1) -> float:
    action()
    samples = []
    for _ in range(rounds):
        started = time.perf_counter()
        for _ in range(calls):
            action()
        samples.append((time.perf_counter() - started) / calls)
    return statistics.median(samples)


def call_costs() -> None:
    host = np.arange(4, dtype=np.float32)
    ours, jitted = hk.compile(hk.build(lambda x: x + x, host)), jax.jit(lambda x: x + x)
    (placed,) = ours.put(host)
    calls = {
        "NumPy in and out, hk.compile": lambda: ours(host),
        "NumPy in and out, jax.jit": lambda: np.asarray(jitted(host)),
        "on the device, hk.compile": lambda: ours.on_device(placed)[0].block_until_ready(),
        "on the device, jax.jit": lambda: jitted(placed).block_until_ready(),
    }
    for name, call in calls.items():
        print(f"{name}: {median_seconds(call, calls=200) * 1e6:.1f} us")


def worker_costs() -> None:
    host, here = np.arange(1000, dtype=np.float32), open_backend("cpu")
    modules = [hk.build(lambda x, n=n: hk.ops.tanh(x * float(n)) + x, host) for n in range(2, 102)]
    started = time.perf_counter()
    with Worker("cpu").started() as worker:
        print(f"starting a worker: {(time.perf_counter() - started) * 1e3:.0f} ms")
        extras = []
        for module in modules:  # Each is new to the worker, so that it compiles too.
            times = [time.perf_counter()]
            here.compile(module)(host)
            times.append(time.perf_counter())
            worker.run(module, [host]).unwrap()
            extras.append((time.perf_counter() - times[1]) - (times[1] - times[0]))
        print(f"a warm worker adds to a compile and run: {statistics.median(extras) * 1e3:.1f} ms")

        def restart() -> None:
            worker.restart()
            worker.started()

        print(f"restarting it: {median_seconds(restart, rounds=10) * 1e3:.0f} ms")


if __name__ == "__main__":
    print(f"jax {jax.__version__}; medians")
    call_costs()
    worker_costs()
