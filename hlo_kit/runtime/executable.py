"""Compiling and running in the caller's own process."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module, Signature
from hlo_kit.ir.reading import module_or_file
from hlo_kit.runtime.backends import home_of, open_backend
from hlo_kit.runtime.inputs import check_inputs
from hlo_kit.runtime.preparation import Preparation, Prepared, prepare
from hlo_kit.runtime.protocol import Array, Program
from hlo_kit.runtime.specs import DeviceSpec
from hlo_kit.runtime.worker import shared_worker

if TYPE_CHECKING:
    import jax

    from hlo_kit.runtime.backends.pjrt import PjrtProgram

# These abort the process on modules that are valid, and gain nothing from sharing the caller's memory.
_ALWAYS_ISOLATED = ("interpreter", "cuda_compiler")
_MOST_CACHED_SHAPES = 64


class Executable:
    """A compiled module. Call it with NumPy or JAX arrays, as often as you like, for a tuple of NumPy arrays."""

    def __init__(self, prepared: Prepared, spec: DeviceSpec) -> None:
        module = prepared.module
        self.changes = prepared.changes
        self._weights = prepared.weights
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
            looks = [(x.shape, x.dtype) if type(x) is np.ndarray else (type(x), x.aval) for x in inputs]
        except AttributeError:
            return _check_inputs(inputs, self.signature, self._weights)
        if looks == self._checked:
            return inputs
        arrays = _check_inputs(inputs, self.signature, self._weights)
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


class DynamicExecutable:
    """A module with dynamic shapes, used as an `Executable` is. It compiles once for each set of shapes."""

    def __init__(self, preparation: Preparation, spec: DeviceSpec) -> None:
        self.device = str(spec)
        self._preparation = preparation
        self._spec = spec
        self._compiled: dict[Hashable, Executable] = {}

    @property
    def signature(self) -> Signature:
        return self._preparation.module.signature

    def for_inputs(self, *inputs: Any) -> Executable:
        key = self._preparation.key(inputs)
        executable = self._compiled.pop(key, None) or Executable(self._preparation.for_inputs(inputs), self._spec)
        self._compiled[key] = executable
        for oldest in list(self._compiled)[:-_MOST_CACHED_SHAPES]:
            self._compiled.pop(oldest, None)
        return executable

    def __call__(self, *inputs: Any) -> tuple[Array, ...]:
        return self.for_inputs(*inputs)(*inputs)

    def put(self, *inputs: Any) -> tuple[jax.Array, ...]:
        return self.for_inputs(*inputs).put(*inputs)

    def on_device(self, *inputs: Any) -> tuple[jax.Array, ...]:
        return self.for_inputs(*inputs).on_device(*inputs)


def compile(
    module: Module | str | os.PathLike[str],
    on: str = "cpu",
    *,
    entry: str | None = None,
    identity_calls: Iterable[str] = (),
) -> Executable | DynamicExecutable:
    """Prepare a module, or the file at a path, and compile it for a device."""
    preparation = Preparation(module_or_file(module), entry=entry, identity_calls=identity_calls)
    if preparation.is_dynamic:
        return DynamicExecutable(preparation, DeviceSpec.of(on))
    return Executable(preparation.for_inputs(), DeviceSpec.of(on))


def run(
    module: Module | str | os.PathLike[str],
    *inputs: Any,
    on: str = "cpu",
    entry: str | None = None,
    identity_calls: Iterable[str] = (),
) -> tuple[Array, ...]:
    """Compile a module and run it once. The result is a tuple of NumPy arrays, even if there is one."""
    prepared = prepare(module_or_file(module), inputs, entry=entry, identity_calls=identity_calls)
    arrays = _check_inputs(inputs, prepared.module.signature, prepared.weights)
    return Executable(prepared, DeviceSpec.of(on))(*arrays)


def _check_inputs(inputs: tuple[Any, ...], signature: Signature, weights: int) -> list[Any]:
    if weights and len(inputs) == len(signature.inputs) - weights:
        raise InputError(
            f"the module has {weights} elided constant(s): pass their values after its own inputs, "
            "or use hk.diff, which generates them"
        )
    return check_inputs(inputs, signature.inputs)
