"""Print a Markdown table of each job's time beside JAX's and NumPy's. Exits with 1 if a goal is missed."""

import argparse
import dataclasses
import json
import os
import pkgutil
import platform
import re
from importlib import import_module
from pathlib import Path

import jax
import numpy as np

from tools.bench import jobs
from tools.bench.job import Job
from tools.bench.measure import Result, measure

SWEEP_SIZES = (16, 1_000, 50_021, 1_000_003, 10_000_000)


def chosen_jobs(sweep: list[int] | None, pattern: str) -> list[Job]:
    files = [import_module(f"{jobs.__name__}.{found.name}") for found in pkgutil.iter_modules(jobs.__path__)]
    if sweep is None:
        every = [job for file in files for job in file.headline()]
    else:
        every = [job for size in sweep or SWEEP_SIZES for file in files for job in file.sweep(size)]
    return [job for job in every if re.search(pattern, job.name)]


def row(result: Result) -> str:
    ours, peer = result.ours, result.peer
    cells = [
        result.name,
        f"{ours.seconds * 1e3:.3g}",
        f"{peer.seconds * 1e3:.4g} ({result.peer_name})",
        f"{result.numpy_seconds * 1e3:.3g}" if result.numpy_seconds else "",
        f"{result.speedup:.1f}x",
        f"{result.warm_speedup:.1f}x",
        f"{result.goal:g}x" if result.goal else "",
        f"{ours.peak_bytes / peer.peak_bytes:.2f}",
        f"{ours.compile_seconds / peer.compile_seconds:.2f}",
        ", ".join(result.misses),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("--on", default="cpu", choices=["cpu", "cuda"])
    parser.add_argument("-k", default="", metavar="REGEX", help="only jobs whose name matches")
    parser.add_argument("--sweep", nargs="*", type=int, metavar="SIZE", help=f"every job at each size: {SWEEP_SIZES}")
    parser.add_argument("--through", default="compile", choices=["compile", "to_jax"], help="how hlo-kit is called")
    parser.add_argument("--seconds", default=1.0, type=float, help="time to spend on each job, beyond five runs")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    arguments = parser.parse_args()

    device = jax.devices(arguments.on)[0]
    machine = f"{device.device_kind} ({platform.machine()}, {os.cpu_count()} cores)"
    print(f"{machine}, jax {jax.__version__}, NumPy {np.__version__}\n")
    print("| Job | hlo-kit, ms | JAX, ms | NumPy, ms | Cold | Warm | Goal | Memory | Compile | Missed |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|---|")
    selected = chosen_jobs(arguments.sweep, arguments.k)
    if selected:
        measure(chosen_jobs([16], "")[0], arguments.on, arguments.through, 0)  # Neither side should pay for first use.
    results = []
    for job in selected:
        results.append(measure(job, arguments.on, arguments.through, arguments.seconds))
        print(row(results[-1]), flush=True)
        if arguments.json:
            arguments.json.write_text(json.dumps([dataclasses.asdict(result) for result in results], indent=1))
    return int(any(result.misses for result in results))


if __name__ == "__main__":
    raise SystemExit(main())
