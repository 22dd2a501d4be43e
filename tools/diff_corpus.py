"""Compare two devices on real modules, and count the verdicts. Then plant a wrong op in each model, and find it.

Run from the repository's root: python -m tools.diff_corpus CORPUS, where CORPUS holds tt-xla/, enzyme-jax/ and models/.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import hlo_kit as hk
from hlo_kit.differential import Report
from hlo_kit.differential.loading import load_case
from hlo_kit.differential.locate.graph import Graph
from hlo_kit.ir import place_of
from hlo_kit.ir.surgery import inline_calls

FOLDERS = ("tt-xla", "enzyme-jax", "models")
MODELS = ("models/jax_resnet_50.mlir", "models/searchless_chess_9m.mlir", "tt-xla/clip_vision.mlir")
MARKERS = ("tt.mark_argument",)
# The op in the middle of each kind, and the factor by which its result is made wrong.
PLANTS = {("multiply",): 1.125, ("dot_general", "convolution"): 1.5}


def compare(path: Path, devices: list[str], timeout: float, label: str) -> Report | None:
    started = time.monotonic()
    try:
        report = hk.diff(path, on=devices, timeout=timeout, identity_calls=MARKERS)
    except hk.HloKitError as error:
        print(f"{label}: refused: {str(error).splitlines()[0][:200]}", flush=True)
        return None
    finite = "" if report.finite_share is None else f", {report.finite_share:.0%} finite"
    print(f"{label} ({time.monotonic() - started:.0f} s{finite}): {report.verdict}: {report.summary[:200]}", flush=True)
    return report


def plant_in(path: Path, devices: list[str], timeout: float) -> list[bool]:
    graph = Graph(inline_calls(load_case(path, identity_calls=MARKERS).module))
    ops = graph.needed_for(graph.outputs)
    located = []
    for names, factor in PLANTS.items():
        candidates = [op for op in ops if op.name.removeprefix("stablehlo.") in names]
        op = candidates[len(candidates) // 2]
        name, place = op.name.removeprefix("stablehlo."), place_of(op)
        assert place is not None
        faulty = f"tests.differential.faulty:Planted[op={name},line={place.line},times={factor},device={devices[1]}]"
        report = compare(path, [devices[0], faulty], timeout, f"{path.name}, {name} on line {place.line} x {factor}")
        finding = report.finding if report and report.verdict == "mismatch" else None
        located.append(finding is not None and finding.place == place)
    return located


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--on", default="cpu,iree")
    parser.add_argument("--timeout", type=float, default=300)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the files whose path holds this")
    parser.add_argument("--part", choices=("verdicts", "plants"), help="default: both")
    arguments = parser.parse_args()
    devices = arguments.on.split(",")
    names = sorted(
        str(path.relative_to(arguments.corpus))
        for folder in FOLDERS
        for path in (arguments.corpus / folder).glob("*.mlir*")
    )
    counts: Counter[str] = Counter()
    located: list[bool] = []
    for name in (name for name in names if arguments.only in name):
        if arguments.part != "plants":
            report = compare(arguments.corpus / name, devices, arguments.timeout, name)
            counts[report.verdict if report else "refused"] += 1
        if arguments.part != "verdicts" and name in MODELS:
            located += plant_in(arguments.corpus / name, devices, arguments.timeout)
    print("verdicts:", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    print(f"planted ops located: {sum(located)} of {len(located)}")
    return 0 if all(located) else 1


if __name__ == "__main__":
    raise SystemExit(main())
