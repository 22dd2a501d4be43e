"""Run a module on two devices, and say whether and where they disagree.

Exit status: 0 agree or unspecified; 1 mismatch, flaky, crash or timeout; 2 unsupported, inconclusive or unusable input.
"""

import argparse
import json

from hlo_kit.cli import comparing, options, preparing
from hlo_kit.differential.api import diff
from hlo_kit.differential.compare import DEFAULT_REPEATS
from hlo_kit.differential.inputs import KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--on", metavar="A,B", help="the devices (default: cpu,interpreter); see `hlo-kit devices`")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument(
        "--trials",
        type=options.positive_integer,
        metavar="N",
        help=f"how many sets of inputs to generate (default: {len(KINDS)}, or 1 for a model with weights)",
    )
    parser.add_argument(
        "--repeats",
        type=options.positive_integer,
        metavar="N",
        help=f"how often each device runs each set, to catch a flaky one (default: {DEFAULT_REPEATS})",
    )
    parser.add_argument("--no-locate", action="store_true", help="give the verdict without the op or the XLA pass")
    comparing.add_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    module = options.read_module(arguments)
    report = diff(
        module,
        *options.read_inputs(arguments, module),
        on=arguments.on,
        seed=arguments.seed,
        trials=arguments.trials,
        repeats=arguments.repeats,
        timeout=arguments.timeout,
        memory=arguments.memory,
        locate=not arguments.no_locate,
        **preparing.options(arguments),
    )
    preparing.show(report.changes)
    print(json.dumps(report.to_json(), indent=2) if arguments.format == "json" else report)
    return report.exit_status
