"""What every command owes its shell: a version, one-line errors and an exit status."""

import argparse
import os
import sys
from collections.abc import Callable
from importlib import import_module

from hlo_kit.errors import HloKitError

_INTERRUPTED = 130
_BROKEN_PIPE = 141


class ShowVersion(argparse.Action):
    """Unlike argparse's own action, this looks the version up only when asked, which saves every other run 30 ms."""

    def __init__(self, option_strings: list[str], dest: str) -> None:
        super().__init__(option_strings, dest, nargs=0, help="show the version and exit")

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(parser.prog, import_module("hlo_kit").__version__)
        parser.exit()


def exit_status_of(program: str, command: Callable[[], int]) -> int:
    _fill_closed_streams()
    try:
        status = command()
        sys.stdout.flush()
    except HloKitError as error:
        print(f"{program}: error: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes once more at exit, and would complain there if the output is what failed.
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        print(f"{program}: error: {error}", file=sys.stderr)
        return HloKitError.exit_status
    return status


def _fill_closed_streams() -> None:
    """After `>&-` Python has None for the stream, and the next file to be opened would take its descriptor."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            null = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(null, True)
            setattr(sys, name, os.fdopen(null, mode, errors="backslashreplace", closefd=False))
