"""The `hlo-kit` command: find the subcommand and hand over to it."""

import argparse
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from hlo_kit.cli import commands
from hlo_kit.cli.shell import ShowVersion, exit_status_of


def main(argv: Sequence[str] | None = None) -> int:
    return exit_status_of("hlo-kit", lambda: _dispatch(sys.argv[1:] if argv is None else argv))


def _dispatch(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="hlo-kit", description="Build, run and compare StableHLO modules.")
    parser.add_argument("--version", action=ShowVersion)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    names = [found.name for found in pkgutil.iter_modules(commands.__path__)]
    # Importing the chosen command alone keeps the others' imports out of its start-up time.
    for name in words[:1] if words and words[0] in names else names:
        command = import_module(f"{commands.__name__}.{name}")
        description = command.__doc__ or ""
        subparser = subparsers.add_parser(
            name,
            help=description.partition("\n")[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.add_arguments(subparser)
        subparser.set_defaults(command=command.main)
    arguments = parser.parse_args(words)
    return int(arguments.command(arguments))
