"""Shrink a disagreement between two devices, or any case that a script finds interesting.

OUT always holds the smallest case so far, inputs included. At the end, or on Ctrl-C, a Markdown report goes beside it.
Exit status: 0, 1 if there is nothing to reduce, 2 for unusable input.
"""

import argparse
import sys
import time
from pathlib import Path

from hlo_kit.cli import comparing, options, preparing
from hlo_kit.differential.inputs import budget_of
from hlo_kit.differential.reduce.saving import report_path
from hlo_kit.differential.reduce.session import Session
from hlo_kit.runtime import split_devices


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT", help="where the reduced case goes")
    test = parser.add_mutually_exclusive_group()
    test.add_argument("--on", default="cpu,interpreter", metavar="A,B", help="the devices (default: %(default)s)")
    test.add_argument(
        "--test",
        metavar="COMMAND",
        help="run this with a candidate's path as its last argument; exit status 0 means still interesting",
    )
    parser.add_argument(
        "--repeats", type=options.positive_integer, metavar="N", help="how many runs it takes to see a rare fault"
    )
    parser.add_argument("--seconds", type=options.positive_integer, metavar="N", help="stop shrinking after this long")
    comparing.add_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    started = time.monotonic()

    def say(line: str) -> None:
        print(f"[{time.monotonic() - started:5.1f} s] {line}", file=sys.stderr)

    module = options.read_module(arguments)
    session = Session(
        module,
        options.read_inputs(arguments, module),
        arguments.output,
        say,
        timeout=arguments.timeout,
        seconds=arguments.seconds,
        seed=arguments.seed,
        budget=budget_of(arguments.memory),
        preparation=preparing.options(arguments),
    )
    if arguments.test is None:
        case, report = session.by_comparison(split_devices(arguments.on), arguments.repeats)
        print(report)
    else:
        case = session.by_script(arguments.test)
    print(f"reduced to {case}: wrote {arguments.output} and {report_path(arguments.output)}")
    return 0
