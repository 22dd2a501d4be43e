"""Run a module on a device.

Prints each result on a line, spelled as --input takes it.
Exit status: 0, 1 if the back end failed, crashed or ran out of time, 2 for unusable input.
"""

import argparse
import os
from pathlib import Path

from hlo_kit.cli import options, preparing
from hlo_kit.differential.cases import split_inputs
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module
from hlo_kit.ir.files import user_path
from hlo_kit.runtime import Array, Worker
from hlo_kit.runtime.backends.saved import SavedResults
from hlo_kit.runtime.preparation import prepare
from hlo_kit.runtime.tensors import format_tensor, write_tensor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_module(parser)
    parser.add_argument("--on", default="cpu", metavar="DEVICE", help="see `hlo-kit devices` (default: cpu)")
    options.add_inputs(parser)
    parser.add_argument(
        "--output",
        action="append",
        default=[],
        metavar="@FILE",
        help="where the next result goes: @x.npy, @x.bin for raw bytes, or - to print it (repeatable)",
    )
    parser.add_argument(
        "--max-elements",
        type=options.positive_integer,
        default=1024,
        metavar="N",
        help="print no more of a result (default: 1024)",
    )
    parser.add_argument("--save", metavar="FILE.npz", help="keep the inputs and results, for `diff --on cpu,FILE.npz`")
    parser.add_argument(
        "--repeats",
        type=options.positive_integer,
        default=1,
        metavar="N",
        help="how many runs --save keeps (default: 1)",
    )
    options.add_timeout(parser, default=None)
    preparing.add_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    _check_destinations(arguments)
    try:
        results = _run(arguments)
    except UnsupportedError as error:
        raise UnsupportedError(f"unsupported: {error}") from error
    for result, destination in zip(results, [*arguments.output, *"-" * len(results)], strict=False):
        if destination == "-":
            print(format_tensor(result, arguments.max_elements))
        else:
            write_tensor(destination[1:], result)
    return 0


def _run(arguments: argparse.Namespace) -> tuple[Array, ...]:
    with Worker(arguments.on, timeout=arguments.timeout) as worker:
        module, inputs = _prepared(arguments)
        count = len(module.signature.outputs)
        if len(arguments.output) > count:
            raise InputError(f"@main has {count} result(s), but there are {len(arguments.output)} --output options")
        outcome = worker.run(module, inputs, arguments.repeats)
        results = outcome.unwrap()
        if arguments.save:
            saved = SavedResults(worker.device, worker.version, module.text(), tuple(inputs), outcome.runs)
            saved.save(user_path(arguments.save))
    return results


def _prepared(arguments: argparse.Namespace) -> tuple[Module, list[Array]]:
    module, saved = split_inputs(options.read_module(arguments))
    inputs = options.read_inputs(arguments, module) or saved or []
    prepared = prepare(module, inputs, **preparing.options(arguments))
    preparing.show(prepared.changes)
    if prepared.weights and len(inputs) + prepared.weights == len(prepared.module.signature.inputs):
        from hlo_kit.differential.inputs import generate

        preparing.show(["generated values for those arguments: the results are not the real model's"])
        inputs = generate(prepared.module, inputs)
    return prepared.module, inputs


def _check_destinations(arguments: argparse.Namespace) -> None:
    """Before the run, which may be long."""
    outputs = [destination for destination in arguments.output if destination != "-"]
    for destination in outputs:
        if not destination.startswith("@") or destination == "@":
            raise InputError(f"--output takes @FILE or -, not {destination!r}")
    if arguments.save and not arguments.save.endswith(".npz"):
        raise InputError("the name after --save must end in .npz, by which --on knows such a file")
    taken = set()
    for name in [*(destination[1:] for destination in outputs), *filter(None, [arguments.save])]:
        file = Path(os.path.realpath(user_path(name)))
        if file == Path(os.path.realpath(arguments.file)):
            raise InputError(f"writing {name} would overwrite the module")
        if file in taken and name != os.devnull:
            raise InputError(f"two results cannot both go to {name}")
        if not file.parent.is_dir():
            raise InputError(f"cannot write {name}: there is no folder {file.parent}")
        taken.add(file)
