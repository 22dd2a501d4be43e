"""Time each command as a whole process, on inputs ten times apart: `python -m tools.bench_commands [REGEX]`.

The floor is a process that only imports jax. Memory is the largest process's, not the sum of a command's workers.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import hlo_kit as hk

RUNS = 3
ELEMENTS = (100, 1_000_000, 10_000_000)
OPS = (2_000, 20_000)


def deep(x: hk.Value, ops: int) -> hk.Value:
    for step in range(ops // 5):
        x = hk.ops.reverse(x, 0) + x * (2 * step + 3)
    return x


def commands(folder: Path) -> Iterator[tuple[str, list[str]]]:
    def kit(words: str) -> list[str]:
        return ["-m", "hlo_kit", *words.split()]

    yield "devices", kit("devices")
    for size in ELEMENTS:
        hk.build(lambda x: hk.ops.tanh(x) + x, f"{size}xf32").save(folder / f"{size}.mlir")
        yield f"emit shuffle, {size:,} elements", kit(f"emit shuffle {size}xi32 --target cuda -o shuffle{size}.mlir")
        yield f"run, {size:,} elements", kit(f"run {size}.mlir --input {size}xf32=1 --output @out.npy")
        yield f"diff cpu,iree, {size:,} elements", kit(f"diff {size}.mlir --on cpu,iree")
        yield f"lower a shuffle, {size:,} elements", kit(f"lower shuffle{size}.mlir --for h100")
    yield "diff cpu,interpreter, 100 elements", kit("diff 100.mlir --on cpu,interpreter")
    for ops in OPS:
        hk.build(lambda x, ops=ops: hk.ops.popcnt(deep(x, ops)), "8xi32").save(folder / f"deep{ops}.mlir")
        yield (
            f"reduce by a script, {ops:,} ops",
            [*kit(f"reduce deep{ops}.mlir -o small.mlir --test"), "grep -q popcnt"],
        )
    yield "test, one case", kit("test -k lowering/compare-total-order")
    for programs in (20, 200):
        yield f"hunt, {programs} programs", kit(f"hunt --on cpu,interpreter --programs {programs} -o {{run}}{programs}")
    (folder / "test_plain.py").write_text("def test(): pass")
    (folder / "test_run.py").write_text(
        "import hlo_kit as hk\ndef test(hlo_run): assert hlo_run(hk.build(abs, 'i32'), -1) == (1,)"
    )
    yield "pytest, no plugin", ["-m", "pytest", "-p", "no:hlo_kit.pytest_plugin", "test_plain.py"]
    yield "pytest, plugin unused", ["-m", "pytest", "test_plain.py"]
    yield "pytest, one hlo_run", ["-m", "pytest", "--hlo-on", "cpu", "test_run.py"]


def cost(words: list[str], folder: Path) -> tuple[float, int, int]:
    """Of the fastest run: its seconds, its megabytes and its exit status."""
    runs = []
    for run in range(RUNS):
        started = time.perf_counter()
        command = [sys.executable, *(word.format(run=run) for word in words)]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        runs.append((time.perf_counter() - started, usage.ru_maxrss // 1024, os.waitstatus_to_exitcode(status)))
    return min(runs)


def main(pattern: str = "") -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        floor = cost(["-c", "import jax"], folder)[0]
        print(f"`import jax` takes {floor:.2f} s.\n")
        print("| Command | Seconds | Over the floor | MB | Exit |\n|---|--:|--:|--:|--:|")
        for title, words in commands(folder):
            if re.search(pattern, title):
                seconds, megabytes, status = cost(words, folder)
                print(f"| {title} | {seconds:.2f} | {seconds / floor:.1f}x | {megabytes} | {status} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
