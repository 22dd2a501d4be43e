"""Telling JAX programs from modules, without importing jax for a module."""

import os
import sys
from typing import Any

from hlo_kit.errors import InputError
from hlo_kit.ir import Module, load


def is_jax_program(program: object) -> bool:
    """Whether this is a function, a `Lowered` or an `Exported`."""
    if isinstance(program, Module | str | os.PathLike):
        return False
    jax = sys.modules.get("jax")
    return callable(program) or (jax is not None and isinstance(program, jax.stages.Lowered | jax.export.Exported))


def as_module(program: Any) -> Module:
    if isinstance(program, Module):
        return program
    if isinstance(program, str | os.PathLike):
        return load(program)
    raise InputError(
        f"expected a module, a path, a JAX function, a Lowered or an Exported, not a {type(program).__name__}"
    )
