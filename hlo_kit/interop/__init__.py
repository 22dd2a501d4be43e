"""JAX functions in and out. Importing this does not import jax."""

from importlib import import_module
from typing import TYPE_CHECKING

from hlo_kit.interop.programs import is_jax_program as is_jax_program

if TYPE_CHECKING:
    from hlo_kit.interop.from_jax import JaxProgram as JaxProgram
    from hlo_kit.interop.into_jax import to_jax as to_jax
    from hlo_kit.interop.linting import lint as lint

_FILES = {"JaxProgram": "from_jax", "lint": "linting", "to_jax": "into_jax"}


def __getattr__(name: str) -> object:
    if name not in _FILES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_FILES[name]}"), name)
