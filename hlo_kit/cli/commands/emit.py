"""Write a builder's module, for hosts in other languages.

A builder's arguments are its options. One given as a tensor type becomes a parameter of @main, and any other value is
fixed in the module. The parameters come in the builder's own order, which -o prints: first the key, or the seed and
the position, then the operands, then the options as --help lists them.

  hlo-kit emit shuffle 1000000xi32 -o deal.mlir
  hlo-kit emit normal --shape 64,64 --dtype bf16
  hlo-kit emit sort 1000xi32 1000xf32 1000xi64 --num-keys 2 --descending true,false
  hlo-kit emit sample 32x50257xf32 --top-k 50 --top-p 32xf32 --seed 32xui64 --position 32xi32 --target cuda
"""

import argparse
import inspect
import itertools
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, get_args

import hlo_kit as hk
from hlo_kit.builder import Target, trees
from hlo_kit.cli.literals import read_argument, read_shape
from hlo_kit.errors import InputError
from hlo_kit.ir import TensorType
from hlo_kit.ir.module import Format

_READERS: dict[str, Callable[[str], Any]] = {"dtype": str, "shape": read_shape, "num": read_shape}
_TRUTHS = re.compile(r"[(\[]?((true|false|0|1)\b[,\s]*)+[)\]]?", re.IGNORECASE)
_PYTHON_ONLY = ("comparator",)


class _BuilderParser(argparse.ArgumentParser):
    """A flag may stand alone or take `true` or `false`, so argparse would give it the operand that follows it."""

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        parameters = _parameters(self.get_default("builder"))
        flags = [_option(parameter.name) for parameter in parameters if isinstance(parameter.default, bool)]
        words = [
            f"{word}=true" if word in flags and not _TRUTHS.fullmatch(following) else word
            for word, following in itertools.pairwise([*(args or ()), ""])
        ]
        return super().parse_known_args(words, namespace)


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _builders() -> dict[str, Callable[..., Any]]:
    random = {name: getattr(hk.random, name) for name in hk.random.__all__}
    return {"sort": hk.sort, "argsort": hk.argsort, "top_k": hk.top_k, **random}


def _parameters(builder: Callable[..., Any]) -> list[inspect.Parameter]:
    return [each for name, each in inspect.signature(builder).parameters.items() if name not in _PYTHON_ONLY]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subparsers = parser.add_subparsers(required=True, metavar="NAME", parser_class=_BuilderParser)
    for name, builder in _builders().items():
        description = inspect.getdoc(builder) or ""
        summary = description.partition("\n")[0].replace("%", "%%")
        subparser = subparsers.add_parser(name, help=summary, description=description)
        subparser.set_defaults(builder=builder)
        for parameter in _parameters(builder):
            _add_parameter(subparser, parameter)
        subparser.add_argument("--target", choices=get_args(Target), default="cpu", help="the device to tune for")
        subparser.add_argument("--format", choices=get_args(Format), help="default: by the output's suffix, or text")
        subparser.add_argument("--stablehlo-version", metavar="X.Y.Z", help="the oldest reader of a portable artifact")
        subparser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")


def _add_parameter(parser: argparse.ArgumentParser, parameter: inspect.Parameter) -> None:
    name, default = parameter.name, parameter.default
    reader = _READERS.get(name, read_argument)
    if name == "key":
        source = parser.add_mutually_exclusive_group()
        source.add_argument("--key", type=read_argument, default="2xui32", metavar="TYPE", help="default: 2xui32")
        source.add_argument("--seed", type=read_argument, metavar="TYPE", help="make the key from integer seeds")
        parser.add_argument("--position", type=read_argument, metavar="TYPE", help="fold these integers into the key")
    elif parameter.kind is parameter.VAR_POSITIONAL:
        parser.add_argument(name, type=read_argument, nargs="+", metavar="TYPE")
    elif default is parameter.empty:
        parser.add_argument(name, type=reader)
    else:
        spelling = "[true|false]" if isinstance(default, bool) else None
        parser.add_argument(
            _option(name), type=reader, default=argparse.SUPPRESS, metavar=spelling, help=f"default: {default}"
        )


def main(arguments: argparse.Namespace) -> int:
    given = vars(arguments)
    parameters = _parameters(arguments.builder)
    names = [parameter.name for parameter in parameters if parameter.name in given]
    if "key" in names:
        names[:1] = ["key" if given["seed"] is None else "seed", *["position"] * (given["position"] is not None)]
    values = [given[name] for name in names]
    leaves = trees.leaves(values)

    def traced(*tensors: hk.Value) -> Any:
        supply = iter(tensors)
        filled = trees.rebuild(values, [next(supply) if isinstance(leaf, TensorType) else leaf for leaf in leaves])
        options = dict(zip(names, filled, strict=True))
        if "key" in given:
            key = hk.random.key(options.pop("seed")) if "seed" in options else options["key"]
            options["key"] = hk.random.fold_in(key, options.pop("position")) if "position" in options else key
        variadic = options.pop(names[0]) if parameters[0].kind is inspect.Parameter.VAR_POSITIONAL else ()
        return arguments.builder(*variadic, **options)

    module = hk.build(traced, *(leaf for leaf in leaves if isinstance(leaf, TensorType)), target=arguments.target)
    if arguments.output:
        module.save(arguments.output, arguments.format, version=arguments.stablehlo_version)
        named = ((name, leaf) for name, value in zip(names, values, strict=True) for leaf in trees.leaves(value))
        inputs = ", ".join(f"{name}: {leaf}" for name, leaf in named if isinstance(leaf, TensorType))
        outputs = ", ".join(map(str, module.signature.outputs))
        print(f"wrote {arguments.output}: @main({inputs}) -> ({outputs})", file=sys.stderr)
    elif arguments.format not in (None, "text") and sys.stdout.isatty():
        raise InputError(f"{arguments.format} is binary: name a file with -o")
    else:
        sys.stdout.buffer.write(module.encode(arguments.format or "text", version=arguments.stablehlo_version))
    return 0
