"""XLA's CUDA compiler with no GPU: `h100`, `a100`, or a file with another card's target config."""

import shutil
from functools import cache
from importlib import util
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import jaxlib.version
from jaxlib import xla_client

from hlo_kit.errors import BackendError, DeviceError, InputError
from hlo_kit.ir import Module
from hlo_kit.ir.files import user_path
from hlo_kit.ir.reading import read_file
from hlo_kit.ir.text import decode
from hlo_kit.runtime.backends.xla import Flags, XlaCompiler, explained, without_quantization
from hlo_kit.runtime.preparation import placing_refusals
from hlo_kit.runtime.protocol import CompileOnlyError, Program

_CARDS = Path(__file__).with_name("cards")
_HELP = "XLA's CUDA compiler is not installed here: `pip install 'hlo-kit[cuda-compile]'` (Linux; no GPU needed)"


class CudaCompiler(XlaCompiler):
    def __init__(self, name: str, device: Any, flags: Flags) -> None:
        super().__init__(device, flags)
        self._name = name
        self.version = f"jaxlib {jaxlib.version.__version__}, compiling for {device.device_kind}"

    def compile(self, module: Module) -> Program:
        self.build(module, {})

        def decline(*_: object) -> NoReturn:
            raise CompileOnlyError(f"the module compiles for {self._name}, which runs nothing")

        return decline

    def build(self, module: Module, flags: Flags) -> Any:
        plain, options = without_quantization(module), xla_client.CompileOptions()
        self.set_flags(options, flags)
        try:
            with placing_refusals(module), explained():
                return self.device.client.compile(plain.mlir, xla_client.DeviceList((self.device,)), options)
        except BackendError as error:
            # Before jaxlib 0.12, a CUB sort asks the GPU for its scratch size, after every pass that shapes it.
            if "CUDA Runtime error" in str(error) and jaxlib.version.__version_info__ < (0, 12):
                return None
            raise

    def optimized_hlo(self, module: Module) -> str:
        executable = self.build(module, {})
        if executable is not None:
            return str(executable.hlo_modules()[0].to_string())
        with TemporaryDirectory(prefix="hlo-kit-") as folder:
            self.build(module, {"xla_dump_to": folder})
            return min(Path(folder).glob("*after_optimizations.txt")).read_text()


def connect(name: str, options: Flags) -> CudaCompiler:
    path = user_path(name) if "." in name else _CARDS / f"{name}.txtpb"
    interface = _load_plugin()
    try:
        config = decode(read_file(path))
        topology: Any = xla_client.make_c_api_device_topology(interface, target_config=config, topology="1x1x1")
    except InputError as error:
        raise DeviceError(str(error)) from error
    except (RuntimeError, ValueError) as error:
        raise DeviceError(f"{name} is not a GpuTargetConfigProto in text form: {error}") from error
    return CudaCompiler(
        name, topology._make_compile_only_devices()[0], {"xla_gpu_cuda_data_dir": _toolkit(), **options}
    )


@cache
def _load_plugin() -> Any:
    """Loaded apart from JAX, whose own loader insists on the CUDA runtime libraries."""
    library = _find_in_package("jax_plugins", "xla_cuda*/xla_cuda_plugin.so")
    if library is None:
        raise DeviceError(_HELP)
    try:
        return xla_client.load_pjrt_plugin_dynamically("cuda_compiler", str(library))
    except RuntimeError as error:
        raise DeviceError(f"cannot load {library}: {error}") from error


def _toolkit() -> str:
    ptxas = _find_in_package("nvidia", "cu*/bin/ptxas") or shutil.which("ptxas")
    if ptxas is None:
        raise DeviceError(_HELP)
    return str(Path(ptxas).resolve().parents[1])


def _find_in_package(package: str, pattern: str) -> Path | None:
    spec = util.find_spec(package)
    folders = (spec and spec.submodule_search_locations) or []
    return max((path for folder in folders for path in Path(folder).glob(pattern)), default=None)
