"""Devices behind PJRT: `cpu`, `cuda`, any other platform that JAX knows, and a plugin given by its path."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import jax
import jaxlib.version
import numpy as np
from jax.extend.backend import backends, get_compile_options
from jaxlib import xla_client
from jaxlib.cpu import _lapack

from hlo_kit.errors import DeviceError
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.files import user_path
from hlo_kit.runtime.backends.xla import Flags, XlaCompiler, explain, explained, without_quantization
from hlo_kit.runtime.preparation import placing_refusals
from hlo_kit.runtime.protocol import Array

_DONATION_MARKS = ("tf.aliasing_output", "jax.buffer_donor")
_CUDA_HELP = "it needs an NVIDIA GPU and `pip install 'hlo-kit[cuda13]'` (or cuda12); h100 compiles for one without it"


class PjrtProgram:
    def __init__(self, loaded: Any, device: Any, module: Module) -> None:
        self._loaded = loaded
        self._devices = [device]
        self._sharding = _sharding_on(device)
        self._avals = [jax.core.ShapedArray(wanted.shape, wanted.dtype) for wanted in module.signature.inputs]
        self._donated = _donated_positions(module)

    def __call__(self, *inputs: Any) -> list[Array]:
        try:
            return list(map(np.asarray, self._loaded.execute(self._arguments(inputs))))
        except xla_client.XlaRuntimeError as error:
            raise explain(error) from error

    def launch(self, inputs: Sequence[Any]) -> list[jax.Array]:
        """Start a run, and return its results without waiting for them."""
        try:
            return self._loaded.execute(self._arguments(inputs))  # type: ignore[no-any-return]
        except xla_client.XlaRuntimeError as error:
            raise explain(error) from error

    def put(self, inputs: Sequence[Any]) -> list[jax.Array]:
        with explained():
            return [self._transfer(position, array, copy=True) for position, array in enumerate(inputs)]

    def _arguments(self, inputs: Sequence[Any]) -> list[jax.Array]:
        arguments = list(inputs)
        for position, array in enumerate(inputs):
            # A run consumes a donated buffer, so it gets a copy and the caller's array stays usable.
            if position in self._donated:
                arguments[position] = self._transfer(position, array, copy=True)
            elif isinstance(array, np.ndarray) or array.sharding != self._sharding:
                arguments[position] = self._transfer(position, array, copy=False)
        return arguments

    def _transfer(self, position: int, array: Any, *, copy: bool) -> jax.Array:
        # Unlike jax.device_put, this keeps 64-bit values whatever JAX's settings, and costs 2 microseconds, not 30.
        host = np.array(array) if copy else np.asarray(array)
        return xla_client.batched_device_put(  # type: ignore[no-any-return]
            self._avals[position], self._sharding, [host], self._devices, enable_x64=True
        )


class PjrtBackend(XlaCompiler):
    @property
    def version(self) -> str:
        client = self.device.client
        details = [self.device.device_kind, " ".join(client.platform_version.split())]
        named = [detail for detail in details if detail != client.platform]
        return ", ".join([f"jaxlib {jaxlib.version.__version__}", *named])

    def compile(self, module: Module) -> PjrtProgram:
        return PjrtProgram(self.build(module, {}), self.device, module)

    def build(self, module: Module, flags: Flags) -> Any:
        bytecode = without_quantization(module).bytecode()
        if b"lapack_" in bytecode:
            _lapack.initialize()  # Before jaxlib 0.12 such a custom call segfaults without this.
        # JAX's own options, so that a module compiles as it does under jax.jit, and finds CUDA's tools the same way.
        options = get_compile_options(1, 1, np.array([[self.device.id]]), backend=self.device.client)
        self.set_flags(options, flags)
        with placing_refusals(module), explained():
            return self.device.client.compile_and_load(bytecode, [self.device], options)


def connect(name: str, options: Flags) -> PjrtBackend:
    platform, _, index = name.rpartition(":") if name.rpartition(":")[2].isdecimal() else (name, "", "0")
    is_path = "/" in platform or platform.endswith((".so", ".dylib"))
    devices = _plugin_devices(user_path(platform).resolve()) if is_path else _platform_devices(platform)
    if int(index) >= len(devices):
        raise DeviceError(f"there is no {name}: {platform} has {len(devices)} device(s), numbered from 0")
    return PjrtBackend(devices[int(index)], options)


def platforms() -> list[str]:
    """The platforms that JAX has started here."""
    with _quiet_discovery():
        return list(backends())


def _platform_devices(platform: str) -> list[Any]:
    try:
        with _quiet_discovery():
            return list(jax.local_devices(backend=platform))
    except (AssertionError, RuntimeError) as error:  # JAX asserts if JAX_PLATFORMS is cuda alone and there is no GPU.
        reason = "" if not str(error) or str(error).startswith("Unknown backend") else f" ({error})"
        if jax.config.jax_platforms and platform not in jax.config.jax_platforms.split(","):
            reason += f" (JAX_PLATFORMS is {jax.config.jax_platforms})"
        if platform in ("cuda", "gpu"):
            raise DeviceError(f"{platform} is not available here: {_CUDA_HELP}{reason}") from error
        raise DeviceError(f"there is no device {platform!r} here{reason}; `hlo-kit devices` lists them") from error


@cache
def _plugin_devices(library: Path) -> list[Any]:
    if not library.is_file():
        raise DeviceError(f"there is no PJRT plugin at {library}")
    name = "plugin_" + hashlib.sha256(bytes(library)).hexdigest()[:12]
    try:
        xla_client.load_pjrt_plugin_dynamically(name, str(library))
        xla_client.initialize_pjrt_plugin(name)
        return list(xla_client.make_c_api_client(name).local_devices())
    except RuntimeError as error:
        raise DeviceError(f"cannot start the PJRT plugin {library}: {error}") from error


@contextmanager
def _quiet_discovery() -> Iterator[None]:
    """Given the CUDA compiler without the CUDA runtime, JAX logs a traceback about a plugin that nobody asked for."""

    def is_news(record: logging.LogRecord) -> bool:
        return not (record.exc_info and record.exc_info[0] is AssertionError and "xla_cuda" in record.getMessage())

    logger = logging.getLogger("jax._src.xla_bridge")
    logger.addFilter(is_news)
    try:
        yield
    finally:
        logger.removeFilter(is_news)


def _sharding_on(device: Any) -> Any:
    make = getattr(jax.sharding, "make_single_device_sharding", None) or jax.sharding.SingleDeviceSharding
    return make(device)


def _donated_positions(module: Module) -> frozenset[int]:
    attributes = module.functions()["main"].attributes
    arguments = mlir.ArrayAttr(attributes["arg_attrs"]) if "arg_attrs" in attributes else ()
    marks = (mlir.DictAttr(argument) for argument in arguments)
    return frozenset(position for position, mark in enumerate(marks) if any(key in mark for key in _DONATION_MARKS))
