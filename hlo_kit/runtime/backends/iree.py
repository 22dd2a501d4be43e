"""IREE's compiler and runtime, on this machine's CPU unless the options say otherwise."""

import re
import shutil
import signal
import subprocess
from collections.abc import Mapping
from importlib import import_module, metadata, util
from pathlib import Path
from typing import Any

import numpy as np

from hlo_kit.errors import BackendError, DeviceError, HloKitError, UnsupportedError
from hlo_kit.ir import Module, TensorType, dtype_name
from hlo_kit.runtime.preparation import legalize, placing_refusals
from hlo_kit.runtime.protocol import Array
from hlo_kit.runtime.wire import as_bytes

_HELP = "iree is not installed here: `pip install 'hlo-kit[iree]'`"
_FLAGS = {
    "iree-input-type": "stablehlo",
    "iree-input-demote-f64-to-f32": "false",
    "iree-hal-target-device": "local",
    "iree-hal-local-target-device-backends": "llvm-cpu",
    "iree-llvmcpu-target-cpu": "host",
    # Sorts keep their scratch on the stack, and one of 10,000 elements is already past the default.
    "iree-llvmcpu-stack-allocation-limit": str(2**30),
    "mlir-disable-threading": "true",
    "mlir-print-op-on-diagnostic": "false",
}
_ELEMENT_TYPES = {
    "i1": "BOOL_8",
    **{f"{sign}i{width}": f"INT_{width}" for sign in ("", "u") for width in (8, 16, 32, 64)},
    **{f"f{width}": f"FLOAT_{width}" for width in (16, 32, 64)},
    "bf16": "BFLOAT_16",
    "complex<f32>": "COMPLEX_64",
    "complex<f64>": "COMPLEX_128",
    "f8E4M3FN": "FLOAT_8_E4M3_FN",
    "f8E4M3FNUZ": "FLOAT_8_E4M3_FNUZ",
    "f8E5M2": "FLOAT_8_E5M2",
    "f8E5M2FNUZ": "FLOAT_8_E5M2_FNUZ",
    "f8E8M0FNU": "FLOAT_8_E8M0_FNU",
}
_DECLINED = re.compile(
    r"failed to legalize operation|illegal operations|unsupported|not (yet )?(supported|implemented)|unimplemented"
    r"|undefined symbol|unknown attribute|custom op .* is unknown|unregistered dialect|stack allocation limit"
    r"|'iree_linalg_ext.scatter' op|does not have integral number of total bytes",
    re.IGNORECASE,
)
_MLIR_FRAME = re.compile(r"^ *#\d+ 0x\w+ .*?(mlir::(?:\(anonymous namespace\)|[\w:])+)", re.MULTILINE)
_BAD_FLAG = re.compile(r"Unknown command line argument|for the --\S+ option")


class IreeBackend:
    def __init__(self, compiler: Path, options: Mapping[str, str]) -> None:
        self._compiler = compiler
        self._flags = {**_FLAGS, **options}
        self._driver = self._flags.pop("driver", "local-sync")
        self.version = f"IREE {metadata.version('iree-base-compiler')}, {self._driver}"

    def compile(self, module: Module) -> "IreeProgram":
        for tensor_type in (*module.signature.inputs, *module.signature.outputs):
            if dtype_name(tensor_type.dtype) not in _ELEMENT_TYPES:
                raise UnsupportedError(f"IREE cannot take or return {tensor_type}")
        text = legalize(module).text()
        with placing_refusals(module):
            try:
                flatbuffer = self._translate(text, self._flags)
            except UnsupportedError as error:
                # IREE's own linker has no libm, which f64 sines and the like need. The system's has.
                if "undefined symbol" not in str(error) or not shutil.which("ld"):
                    raise
                flatbuffer = self._translate(text, {"iree-llvmcpu-link-embedded": "false", **self._flags})
        return IreeProgram(flatbuffer, self._driver, module.signature.outputs)

    def _translate(self, text: str, flags: Mapping[str, str]) -> bytes:
        command = [str(self._compiler), "-", *(f"--{key}={value}" for key, value in flags.items())]
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        if done.returncode:
            raise _explain(done.returncode, done.stderr.decode(errors="replace"))
        return done.stdout


class IreeProgram:
    """Tensors cross as raw bytes, since IREE's own NumPy layer knows neither bf16 nor unsigned results."""

    def __init__(self, flatbuffer: bytes, driver: str, result_types: tuple[TensorType, ...]) -> None:
        self._iree = iree = import_module("iree.runtime")
        self._result_types = result_types
        try:
            config = iree.Config(driver)
        except (RuntimeError, ValueError) as error:
            raise DeviceError(f"IREE cannot start the driver {driver}: {error}") from error
        self._device = config.device
        try:
            loaded = iree.VmModule.copy_buffer(config.vm_instance, flatbuffer)
            self._context = iree.VmContext(config.vm_instance, [*config.default_vm_modules, loaded])
        except (RuntimeError, ValueError) as error:
            raise BackendError(f"IREE cannot load what it compiled: {error}") from error
        self._main = loaded.lookup_function("main")

    def __call__(self, *inputs: Array) -> list[Array]:
        arguments, results = self._iree.VmVariantList(len(inputs)), self._iree.VmVariantList(len(self._result_types))
        try:
            for array in inputs:
                arguments.push_ref(self._to_device(array).ref)
            self._context.invoke(self._main, arguments, results)
        except (IndexError, RuntimeError, ValueError) as error:
            raise BackendError(str(error)) from error
        views = (results.get_as_object(index, self._iree.HalBufferView) for index in range(len(results)))
        return [self._to_host(view, wanted) for view, wanted in zip(views, self._result_types, strict=True)]

    def _to_device(self, array: Array) -> Any:
        iree = self._iree
        content = as_bytes(array) if array.size else np.zeros(1, np.uint8)
        buffer = self._device.allocator.allocate_buffer_copy(
            iree.MemoryType.DEVICE_LOCAL, iree.BufferUsage.DEFAULT | iree.BufferUsage.MAPPING, self._device, content
        )
        return iree.HalBufferView(buffer, array.shape, iree.HalElementType[_ELEMENT_TYPES[dtype_name(array.dtype)]])

    def _to_host(self, view: Any, wanted: TensorType) -> Array:
        if not view.byte_length:
            return np.empty(view.shape, wanted.dtype)
        flat = self._iree.HalBufferView(view.get_buffer(), [view.byte_length], self._iree.HalElementType.UINT_8)
        return np.array(self._iree.DeviceArray(self._device, flat).to_host()).view(wanted.dtype).reshape(view.shape)


def connect(name: str, options: Mapping[str, str]) -> IreeBackend:
    # Importing the compiler's package would take longer than a small compile does.
    compiler = all(map(util.find_spec, ("iree", "iree.runtime"))) and util.find_spec("iree.compiler")
    if not compiler or not compiler.submodule_search_locations:
        raise DeviceError(_HELP)
    return IreeBackend(Path(compiler.submodule_search_locations[0], "_mlir_libs", "iree-compile"), options)


def _explain(status: int, output: str) -> HloKitError:
    lines = output.splitlines()
    errors = [line for line in lines if re.search(r"error|assert", line, re.IGNORECASE)] or lines
    summary = "\n".join(re.sub(r"^<(stdin|unknown)>[:\d]* ", "", line)[:500] for line in errors[:3])
    if _BAD_FLAG.search(output):
        return DeviceError(lines[0])
    if status < 0:
        frame = _MLIR_FRAME.search(output)
        complaint = next((line for line in lines if re.search(r"LLVM ERROR|Assertion", line)), "")
        where = f" in {frame[1]}" if frame else ""
        return BackendError(f"iree-compile was killed by {signal.Signals(-status).name}{where}\n{complaint}".strip())
    return UnsupportedError(summary) if _DECLINED.search(summary) else BackendError(summary)
