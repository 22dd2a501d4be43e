"""Options that several commands share."""

import argparse
import sys
from collections.abc import Sequence

from hlo_kit.errors import InputError
from hlo_kit.ir import Module, TensorType, load, parse
from hlo_kit.ir.attributes import function_type
from hlo_kit.ir.reading import read_stream
from hlo_kit.runtime import Array
from hlo_kit.runtime.tensors import parse_tensor
from hlo_kit.runtime.worker import DEFAULT_TIMEOUT


def add_module(parser: argparse.ArgumentParser) -> None:
    forms = "text, bytecode, a portable artifact or an XLA dump"
    parser.add_argument("file", metavar="FILE", help=f"a module as {forms}, or - for standard input")


def read_module(arguments: argparse.Namespace) -> Module:
    return parse(read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>") if arguments.file == "-" else load(arguments.file)


def add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--input",
        action="append",
        default=[],
        metavar="X",
        help="the next argument of @main: '2xi32=1 2', 4xf32=0.5 (every element), @x.npy or 4xf32=@x.bin (repeatable)",
    )


def read_inputs(arguments: argparse.Namespace, module: Module) -> list[Array]:
    """The module's arguments tell which 8-bit or 4-bit type a `.npy` file holds."""
    types = _argument_types(module)
    inputs = []
    for position, spelling in enumerate(arguments.input):
        try:
            inputs.append(parse_tensor(spelling, types[position] if position < len(types) else None))
        except InputError as error:
            raise InputError(f"input {position}: {error}") from error
    return inputs


def add_timeout(parser: argparse.ArgumentParser, default: float | None = DEFAULT_TIMEOUT) -> None:
    parser.add_argument(
        "--timeout",
        type=float,
        default=default,
        metavar="SECONDS",
        help=f"the time limit for a compile, and for each run (default: {f'{default:g}' if default else 'none'})",
    )


def positive_integer(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)


def _argument_types(module: Module) -> Sequence[TensorType | None]:
    main = module.functions().get("main")
    if main is None:
        return ()
    return [TensorType.from_mlir(argument) for argument in function_type(main).inputs]
