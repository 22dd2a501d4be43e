"""The options that `diff` and `reduce` share."""

import argparse

from hlo_kit.cli import options, preparing
from hlo_kit.differential.inputs import MEMORY_BUDGET


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_module(parser)
    options.add_inputs(parser)
    parser.add_argument("--seed", type=int, default=0, help="for the inputs that are not given (default: 0)")
    options.add_timeout(parser)
    parser.add_argument(
        "--memory",
        type=float,
        default=MEMORY_BUDGET / 2**30,
        metavar="GIB",
        help="the most that generated inputs and the outputs may take (default: %(default)g)",
    )
    preparing.add_arguments(parser)
