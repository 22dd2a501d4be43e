"""Timing one job."""

import random
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax

import hlo_kit as hk
from tools.bench.job import Job

_FEWEST_RUNS, _MOST_RUNS = 5, 300
_SLACK_RATIO, _SLACK_SECONDS = 1.1, 30e-6
_MEMORY_RATIO, _SLACK_BYTES = 1.5, 64 * 1024
_COMPILE_RATIO = 2.0


@dataclass(frozen=True)
class Cost:
    seconds: float
    """Of a call that follows another side's, when caches are cold and threads asleep."""
    warm_seconds: float
    """Of the same call made again at once."""
    compile_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Result:
    name: str
    ours: Cost
    peer_name: str
    peer: Cost
    numpy_seconds: float | None
    goal: float | None

    @property
    def speedup(self) -> float:
        return self.peer.seconds / self.ours.seconds

    @property
    def warm_speedup(self) -> float:
        return self.peer.warm_seconds / self.ours.warm_seconds

    @property
    def misses(self) -> list[str]:
        ours, peer = self.ours, self.peer

        def allowed(seconds: float) -> float:
            return seconds / self.goal if self.goal else max(seconds * _SLACK_RATIO, seconds + _SLACK_SECONDS)

        missed = {
            "cold": ours.seconds > allowed(peer.seconds),
            "warm": ours.warm_seconds > allowed(peer.warm_seconds),
            "memory": ours.peak_bytes > max(peer.peak_bytes * _MEMORY_RATIO, _SLACK_BYTES),
            "compile": ours.compile_seconds > peer.compile_seconds * _COMPILE_RATIO,
        }
        return [name for name, is_missed in missed.items() if is_missed]


def measure(job: Job, on: str, through: str, seconds: float) -> Result:
    """Inputs are on the device beforehand and results stay there, for both sides."""
    inputs = job.inputs()
    # Jobs with 64-bit inputs need x64 for JAX to hold them; the others get JAX's faster 32-bit defaults.
    with jax.enable_x64(any(array.dtype.itemsize == 8 for array in inputs)):
        resident = jax.device_put(inputs, jax.devices(on)[0])
        peers = {name: _jitted(fn, resident) for name, fn in job.jax.items()}
        ours = _jitted(hk.to_jax(job.ours), resident)
        if through == "compile":
            start = time.perf_counter()
            executable = hk.compile(hk.build(job.ours, *inputs, target="cpu" if on == "cpu" else "cuda"), on=on)
            ours = partial(executable.on_device, *resident), time.perf_counter() - start, ours[2]
        calls = {"hlo-kit": ours[0], **{name: peer[0] for name, peer in peers.items()}}
        times = _median_times(calls | ({"numpy": partial(job.numpy, *inputs)} if job.numpy else {}), seconds)
    cold, warm = times
    fastest = min(peers, key=cold.__getitem__)
    ours_cost = Cost(cold["hlo-kit"], warm["hlo-kit"], *ours[1:])
    peer_cost = Cost(cold[fastest], min(warm[name] for name in peers), *peers[fastest][1:])
    return Result(job.name, ours_cost, fastest, peer_cost, cold.get("numpy"), job.goals.get(on))


def _jitted(fn: Callable[..., Any], inputs: Any) -> tuple[Callable[[], Any], float, int]:
    """A call, the time to trace and compile it, and XLA's own count of its arguments, results and scratch space."""
    jax.clear_caches()
    start = time.perf_counter()
    compiled = jax.jit(fn).lower(*inputs).compile()
    elapsed = time.perf_counter() - start
    memory = compiled.memory_analysis()
    peak = memory.argument_size_in_bytes + memory.output_size_in_bytes + memory.temp_size_in_bytes
    return partial(compiled, *inputs), elapsed, peak


def _median_times(calls: Mapping[str, Callable[[], Any]], seconds: float) -> list[dict[str, float]]:
    """The first and the second call of a turn. The order of turns changes, so that busy spells hit all sides alike."""

    def once(call: Callable[[], Any]) -> float:
        start = time.perf_counter()
        jax.block_until_ready(call())
        return time.perf_counter() - start

    warm_up = sum(map(once, calls.values()))
    runs = min(max(int(seconds / warm_up / 2), _FEWEST_RUNS), _MOST_RUNS)
    orders = [random.Random(run).sample(list(calls), len(calls)) for run in range(runs)]
    rounds = [{name: (once(calls[name]), once(calls[name])) for name in order} for order in orders]
    return [{name: statistics.median(times[name][call] for times in rounds) for name in calls} for call in (0, 1)]
