"""Run every GPU test and benchmark, offline and within 8 minutes, and write a record: `python -m tools.gpu_check`.

It runs from a checkout, and needs jax with its CUDA plugin, z3-solver and the packages of the `test` extra.
"""

import argparse
import datetime
import importlib.metadata
import os
import platform
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from hlo_kit.errors import DeviceError
from hlo_kit.runtime import Worker

ROOT = Path(__file__).parents[1]


class Step(NamedTuple):
    title: str
    arguments: list[str]
    seconds: int


def steps(device: str) -> list[Step]:
    """Their limits add up to 465 seconds."""
    tests = sorted(ROOT.glob("tests/**/test_*.py"))
    on_each_device = [
        str(path.relative_to(ROOT)) for path in tests if re.search(r"def test\w*\(.*hlo_(run|device)", path.read_text())
    ]
    bench = ["tools.bench", "--on", device, "--seconds", "0.2"]
    return [
        Step(
            "Cross-device tests",
            [
                "pytest",
                "-q",
                "--continue-on-collection-errors",
                "--hlo-on",
                device,
                "-k",
                f"[{device}",
                *on_each_device,
            ],
            120,
        ),
        Step("Lowering suite", ["hlo_kit", "test", "--on", device], 180),
        Step("Benchmarks", bench, 80),
        Step("Benchmarks at 50,000 elements", [*bench, "--sweep", "50000"], 85),
    ]


def run(step: Step) -> tuple[bool, str]:
    """Whether the step passed, and its section of the record."""
    # Several processes share the card, so none may take most of its memory up front.
    environment = os.environ | {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "PYTHONUNBUFFERED": "1"}
    command, start = [sys.executable, "-m", *step.arguments], time.monotonic()
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            output = process.communicate(timeout=step.seconds)[0]
            verdict = "failed" if process.returncode else "passed"
        except subprocess.TimeoutExpired:
            process.kill()
            output, verdict = process.communicate()[0], "stopped at its time limit"
    shown = "\n".join(output.splitlines()[-120:])
    heading = f"## {step.title}: {verdict}, {time.monotonic() - start:.0f} s"
    return verdict == "passed", f"{heading}\n\n```text\n$ python -m {' '.join(step.arguments)}\n{shown}\n```\n"


def machine(device: str) -> str:
    with Worker(device) as worker:
        facts = [f"{device}: {worker.version}", f"Python {platform.python_version()}"]
    facts += [f"{name} {importlib.metadata.version(name)}" for name in ("jax", "numpy")]
    if shutil.which("nvidia-smi"):
        query = ["nvidia-smi", "--query-gpu=name,driver_version,memory.total", "--format=csv,noheader"]
        facts.append(f"card, driver and memory: {subprocess.check_output(query, text=True).strip()}")
    return "".join(f"- {fact}\n" for fact in facts)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.gpu_check", description=__doc__)
    parser.add_argument("--on", default="cuda", choices=["cuda", "cpu"], help="cpu rehearses the command itself")
    parser.add_argument("-o", "--output", type=Path, default=Path("gpu-record.md"))
    arguments = parser.parse_args()
    try:
        record = [f"# Checks on {arguments.on}, {datetime.date.today()}\n", machine(arguments.on)]
    except DeviceError as error:
        parser.exit(2, f"{error}\n")
    failures = 0
    for step in steps(arguments.on):
        passed, section = run(step)
        failures += not passed
        record.append(section)
        print(section, flush=True)
        arguments.output.write_text("\n".join(record))
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
