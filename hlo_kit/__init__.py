"""Build, lint and run StableHLO modules."""

from importlib import import_module
from typing import TYPE_CHECKING

from hlo_kit.lazy import lazy_names

if TYPE_CHECKING:
    from hlo_kit import random as random
    from hlo_kit.builder import Value as Value
    from hlo_kit.builder import build as build
    from hlo_kit.builder import function as function
    from hlo_kit.builder import ops as ops
    from hlo_kit.differential import diff as diff
    from hlo_kit.errors import HloKitError as HloKitError
    from hlo_kit.interop import lint as lint
    from hlo_kit.interop import to_jax as to_jax
    from hlo_kit.ir import Module as Module
    from hlo_kit.ir import TensorType as TensorType
    from hlo_kit.ir import load as load
    from hlo_kit.ir import parse as parse
    from hlo_kit.runtime import compile as compile
    from hlo_kit.runtime import run as run
    from hlo_kit.sorting import argsort as argsort
    from hlo_kit.sorting import sort as sort
    from hlo_kit.sorting import top_k as top_k

# Names load on first use, so that linting never pays for importing jax.
_HOMES = {
    "HloKitError": "errors",
    "Module": "ir",
    "TensorType": "ir",
    "Value": "builder",
    "argsort": "sorting",
    "build": "builder",
    "compile": "runtime",
    "diff": "differential",
    "function": "builder",
    "lint": "interop",
    "load": "ir",
    "ops": "builder",
    "parse": "ir",
    "run": "runtime",
    "sort": "sorting",
    "to_jax": "interop",
    "top_k": "sorting",
}
__all__ = [*_HOMES, "random"]
_find = lazy_names(__name__, _HOMES)


def __getattr__(name: str) -> object:
    if name == "random":
        return import_module("hlo_kit.random")
    if name == "__version__":
        return import_module("importlib.metadata").version("hlo-kit")
    return _find(name)


def __dir__() -> list[str]:
    return __all__
