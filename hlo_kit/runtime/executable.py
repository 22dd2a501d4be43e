"""Compiling and running in the caller's own process."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module, load
from hlo_kit.runtime.backends import home_of, open_backend
from hlo_kit.runtime.inputs import check_inputs
from hlo_kit.runtime.protocol import Array, Program
from hlo_kit.runtime.specs import DeviceSpec
from hlo_kit.runtime.worker import shared_worker

if TYPE_CHECKING:
    import jax

    from hlo_kit.runtime.backends.pjrt import PjrtProgram

# These abort the process on modules that are valid, and gain nothing from sharing the caller's memory.
_ALWAYS_ISOLATED = ("interpreter", "cuda_compiler")


class Executable:
    """A compiled module. Call it with NumPy or JAX arrays, as often as you like, for a tuple of NumPy arrays."""

    def __init__(self, module: Module, spec: DeviceSpec) -> None:
        self.signature = module.signature
        self.device = str(spec)
        self._program: Program
        if spec.python or home_of(spec) in _ALWAYS_ISOLATED:
            self._program = shared_worker(spec).compile(module)
        else:
            self._program = open_backend(spec).compile(module)
        self._takes_jax_arrays = hasattr(self._program, "launch")
        self._checked: list[tuple[Any, ...]] | None = None

    def __call__(self, *inputs: Any) -> tuple[Array, ...]:
        arrays = self._check(inputs)
        return tuple(self._program(*(arrays if self._takes_jax_arrays else map(np.asarray, arrays))))

    def put(self, *inputs: Any) -> tuple[jax.Array, ...]:
        """Copy inputs to the device once, so that calls do not."""
        return tuple(self._on_pjrt().put(self._check(inputs)))

    def on_device(self, *inputs: Any) -> tuple[jax.Array, ...]:
        """Run and leave the results on the device. As with `jax.jit`, this returns before they are ready."""
        return tuple(self._on_pjrt().launch(self._check(inputs)))

    def _check(self, inputs: tuple[Any, ...]) -> Any:
        """Inputs just like the last ones that passed unchanged need no second look."""
        try:
            looks = [(type(array), array.shape, array.dtype) for array in inputs]
        except AttributeError:
            return check_inputs(inputs, self.signature.inputs)
        if looks == self._checked:
            return inputs
        arrays = check_inputs(inputs, self.signature.inputs)
        if all(array is given for array, given in zip(arrays, inputs, strict=True)):
            self._checked = looks
        return arrays

    def _on_pjrt(self) -> PjrtProgram:
        if not self._takes_jax_arrays:
            raise UnsupportedError(f"{self.device} keeps no arrays on a device; call the executable itself")
        return cast("PjrtProgram", self._program)

    def __repr__(self) -> str:
        inputs, outputs = (", ".join(map(str, types)) for types in self.signature)
        return f"<hlo_kit.Executable ({inputs}) -> ({outputs}) on {self.device}>"


def compile(module: Module | str | os.PathLike[str], on: str = "cpu") -> Executable:
    """Compile a module, or the file at a path, for a device."""
    return Executable(_as_module(module), DeviceSpec.of(on))


def run(module: Module | str | os.PathLike[str], *inputs: Any, on: str = "cpu") -> tuple[Array, ...]:
    """Compile a module and run it once. The result is a tuple of NumPy arrays, even if there is one."""
    module = _as_module(module)
    arrays = check_inputs(inputs, module.signature.inputs)
    return compile(module, on)(*arrays)


def _as_module(module: Module | str | os.PathLike[str]) -> Module:
    if isinstance(module, Module):
        return module
    if isinstance(module, str | os.PathLike):
        return load(module)
    raise InputError(f"expected a module or a path, not a {type(module).__name__}; hk.build makes one from a function")
