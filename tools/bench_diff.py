"""Time a small `hlo-kit diff` against `import jax`, then locate three real bugs, each buried in a large module.

Run from the repository's root: python -m tools.bench_diff [start|buried]
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import hlo_kit as hk
from tools.reduce_buried import BUGS, bury

RUNS = 5


def time_start() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "small.mlir")
        hk.build(lambda x, y: hk.ops.tanh(x) + y, "64xf32", "64xf32").save(path)
        commands = {"import jax": ["-c", "import jax"]}
        commands |= {on: ["-m", "hlo_kit", "diff", str(path), "--on", on] for on in ("cpu,interpreter", "cpu,iree")}
        seconds: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(RUNS):
            for name, words in commands.items():
                started = time.perf_counter()
                subprocess.run([sys.executable, *words], check=True, capture_output=True)
                seconds[name].append(time.perf_counter() - started)
    medians = {name: statistics.median(each) for name, each in seconds.items()}
    for name, median in medians.items():
        print(f"{name}: {median:.2f} s, {median / medians['import jax']:.1f}x")


def locate_buried() -> None:
    for name, bug in BUGS.items():
        module = hk.parse(bury(bug.text), name)
        started = time.perf_counter()
        report = hk.diff(module, on=bug.devices)
        size, seconds = len(list(module.operations())), time.perf_counter() - started
        print(f"{name} ({size} ops, {seconds:.1f} s): {report.verdict}: {report.summary}; at fault: {report.device}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("start", "buried"):
        {"start": time_start, "buried": locate_buried}[part]()
