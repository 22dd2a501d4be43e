"""Show what XLA's CUDA compiler makes of a module, with no GPU.

Says what each sort, top-k and matmul became. Nothing is run.
Exit status: 0, 1 if the compiler failed, crashed or ran out of time, 2 for unusable input.
"""

import argparse
import dataclasses
import json

from hlo_kit.cli import options, preparing
from hlo_kit.errors import BackendError, InputError, UnsupportedError
from hlo_kit.runtime import DeviceSpec, Worker
from hlo_kit.runtime.backends import home_of
from hlo_kit.runtime.kernels import Choice, find_kernels
from hlo_kit.runtime.preparation import prepare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_module(parser)
    parser.add_argument(
        "--for",
        dest="card",
        default="h100",
        metavar="CARD",
        help="h100 (default), a100, your own CARD.txtpb, or cuda for the card in this machine; [FLAG=VALUE] may follow",
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--hlo", action="store_true", help="print the optimized HLO instead")
    shown.add_argument("--format", choices=["text", "json"], default="text")
    options.add_inputs(parser)
    options.add_timeout(parser, default=600.0)
    preparing.add_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    card = DeviceSpec.of(arguments.card)
    if home_of(card) != "cuda_compiler" and card.name.partition(":")[0] != "cuda":
        raise InputError(
            f"--for takes h100, a100, a target config whose name ends in .txtpb, or cuda, not {card.name!r}"
        )
    with Worker(card, timeout=arguments.timeout) as worker:
        module = options.read_module(arguments)
        prepared = prepare(module, options.read_inputs(arguments, module), **preparing.options(arguments))
        preparing.show(prepared.changes)
        try:
            if arguments.hlo:
                print(worker.optimized_hlo(prepared.module).rstrip())
                return 0
            choices = find_kernels(prepared.module, worker)
        except (BackendError, UnsupportedError) as error:
            raise BackendError(f"the compiler for {card.name} failed on {module.name}: {error}") from error
        if arguments.format == "json":
            ops = [{**dataclasses.asdict(choice), "place": choice.place and str(choice.place)} for choice in choices]
            print(json.dumps({"compiler": worker.version, "ops": ops}, indent=2))
        else:
            print("\n".join(map(_describe, choices)) or "There is no sort, top-k or matmul.")
            print(f"Compiled, not run ({worker.version}).")
    return 0


def _describe(choice: Choice) -> str:
    line = f"{choice.op} of {', '.join(choice.operands)}: {' and '.join(choice.kernels)}"
    if choice.without_triton:
        line += f"; or, if faster on the card, {' and '.join(choice.without_triton)}"
    return f"{choice.place}: {line}" if choice.place else line
