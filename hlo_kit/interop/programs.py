"""Telling JAX programs from modules, without importing jax for a module."""

import os
import sys
from typing import Any

from hlo_kit.ir import Module
from hlo_kit.ir.reading import module_or_file


def is_jax_program(program: object) -> bool:
    """Whether this is a function, a `Lowered` or an `Exported`."""
    if isinstance(program, Module | str | os.PathLike):
        return False
    jax = sys.modules.get("jax")
    return callable(program) or (jax is not None and isinstance(program, jax.stages.Lowered | jax.export.Exported))


def as_module(program: Any) -> Module:
    return module_or_file(program, "a module, a path, a JAX function, a Lowered or an Exported")
