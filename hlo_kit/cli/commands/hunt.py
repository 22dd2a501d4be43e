"""Search for lowering bugs with generated programs.

Each cause gets a folder, with a reduced module and its report. Run it again on the same folder to go on.
With one device, each program is compared with rewrites of itself; on h100 it is only compiled.
Exit status: 0 if the folder holds no finding, 1 if it does, 2 for unusable input.
"""

import argparse
import shlex
import sys
from functools import partial

from hlo_kit.cli import options
from hlo_kit.differential.hunt.generator import MAX_ELEMENTS
from hlo_kit.differential.hunt.search import DEFAULT_SECONDS, DEFAULT_TIMEOUT, hunt, progress_of
from hlo_kit.errors import UnsupportedError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    count = options.positive_integer
    parser.add_argument(
        "--on", default="cpu,interpreter", metavar="A[,B]", help="one device or two (default: %(default)s)"
    )
    parser.add_argument(
        "-o", "--output", default="findings", metavar="DIR", help="the folder for findings (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="it fixes every program (default: %(default)s)")
    parser.add_argument(
        "--seconds", type=float, metavar="N", help=f"how long to hunt (default: {DEFAULT_SECONDS:g}, unless --programs)"
    )
    parser.add_argument("--programs", type=count, metavar="N", help="stop when the seed's first N programs are done")
    parser.add_argument(
        "--max-elements", type=count, default=MAX_ELEMENTS, metavar="N", help="in one tensor (default: %(default)s)"
    )
    parser.add_argument(
        "-j",
        "--jobs",
        type=count,
        metavar="N",
        help="programs at once (default: one a core up to 8, or fill the cluster)",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster, such as tcp://host:8786")
    options.add_timeout(parser, DEFAULT_TIMEOUT)


def main(arguments: argparse.Namespace) -> int:
    ledger = hunt(
        arguments.on,
        arguments.output,
        seed=arguments.seed,
        seconds=arguments.seconds,
        programs=arguments.programs,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
        timeout=arguments.timeout,
        max_elements=arguments.max_elements,
        say=partial(print, file=sys.stderr),
    )
    for name, finding in sorted(ledger.findings.items()):
        print(f"{ledger.folder / name}\n  {finding.description}")
    for lead in ledger.trail.leads:
        path = ledger.path_of(lead)
        same = ["--on", ",".join(lead.pair), f"--timeout={arguments.timeout:g}"]
        command = shlex.join(["hlo-kit", "reduce", str(path), *same, "-o", path.name.removeprefix("un")])
        print(f"{path}\n  {lead.symptom}\n  time ran out before it was reduced: hunt again, or run {command}")
    print(progress_of(ledger))
    if not ledger.findings and ledger.trail.declined == ledger.trail.programs:
        raise UnsupportedError(f"nothing was tested: {arguments.on} took none of the programs")
    return 1 if ledger.findings or ledger.trail.leads else 0
