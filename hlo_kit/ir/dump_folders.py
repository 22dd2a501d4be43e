"""The folders that `JAX_DUMP_IR_TO` and `--xla_dump_to` fill."""

import re
from collections.abc import Callable
from pathlib import Path

from hlo_kit.errors import InputError
from hlo_kit.ir.module import Module

_MOST_LISTED = 12
# In order of preference: a proto has the large constants that XLA's text leaves out.
_KINDS = (
    re.compile(r"jax_ir\d+_(.*)_compile\.mlir(?:\.?bc)?"),
    re.compile(r"module_\d+\.(.*)\.before_optimizations\.hlo\.pb"),
    re.compile(r"module_\d+\.(.*)\.before_optimizations\.txt"),
)


def dumped_files(folder: Path) -> dict[Path, str]:
    """One file for each module that was dumped before optimization, with the module's name."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error
    for kind in _KINDS:
        if found := {path: match[1] for path in paths if (match := kind.fullmatch(path.name))}:
            return found
    return {}


def module_file_in(folder: Path, load: Callable[[Path], Module]) -> Path:
    """The one dumped module, or else the one that came from a function of the user's."""
    dumped = dumped_files(folder)
    if not dumped:
        raise InputError(f"{folder} is a folder, and holds no dump from JAX_DUMP_IR_TO or --xla_dump_to")
    choices = list(dumped)
    if len(choices) > 1:
        choices = [path for path, name in dumped.items() if _is_users(path, name, load)] or choices
    if len(choices) > 1:
        listing = "".join(f"\n  {path}" for path in choices[-_MOST_LISTED:])
        raise InputError(f"{folder} holds {len(choices)} modules; give one of them, such as:{listing}")
    return choices[0]


def _is_users(path: Path, module_name: str, load: Callable[[Path], Module]) -> bool:
    """A program also compiles JAX's own functions, such as `jnp.ones`. JAX keeps those out of its stack frames."""
    function = rf'[".]<?_*{re.escape(module_name.removeprefix("jit_").strip("_"))}_*>?"'
    if path.suffix == ".txt":  # Converting text takes a process, and it lists its frames' functions at the top.
        return re.search(rf"^\d+ .*{function}\r?$".encode(), path.read_bytes(), re.MULTILINE) is not None
    module, frame = load(path), re.compile(rf'{function}\("[^"]*":\d')
    return any(frame.search(str(op.location)) for op in module.operations())
