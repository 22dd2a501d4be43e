"""The options and the notes of preparation, for every command that compiles."""

import argparse
import sys
from collections.abc import Iterable
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("preparation")
    group.add_argument("--entry", metavar="NAME", help="the function to run, where there are several")
    group.add_argument(
        "--identity-call",
        action="append",
        default=[],
        metavar="NAME",
        help="drop the custom calls of NAME, which return their operands (repeatable)",
    )


def options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments of `prepare`."""
    return {"entry": arguments.entry, "identity_calls": tuple(arguments.identity_call)}


def show(changes: Iterable[str]) -> None:
    for change in changes:
        print(f"prepared: {change}", file=sys.stderr)
