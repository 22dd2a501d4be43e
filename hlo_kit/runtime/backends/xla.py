"""What the back ends built on XLA share: flags, errors and dumps."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from jaxlib import xla_client

from hlo_kit.errors import BackendError, DeviceError, HloKitError, UnsupportedError
from hlo_kit.ir import Module
from hlo_kit.runtime.preparation import legalize

Flags: TypeAlias = Mapping[str, str]

_DECLINED = re.compile(
    r"^(UNIMPLEMENTED|NOT_FOUND|RESOURCE_EXHAUSTED)|unsupported|not (yet |currently )?(supported|implemented)"
    r"|can't be translated|failed to legalize|unregistered dialect",
    re.IGNORECASE,
)
_BROKEN_INVARIANT = re.compile(r"RET_CHECK|Failed after (?!pipeline-start)")
_BAD_FLAG = re.compile(r"No such compile option|While setting option")
_BOOLEANS = {"true": True, "false": False}
_PASS_DUMP = re.compile(r"\.\d{4}\.[^.]+\.after_(.+)\.before_")


class XlaCompiler:
    """XLA's compiler for one PJRT device."""

    def __init__(self, device: Any, flags: Flags) -> None:
        self.device = device
        self.flags = flags

    def build(self, module: Module, flags: Flags) -> Any:
        """XLA's own executable."""
        raise NotImplementedError

    def passes(self, module: Module) -> list[str]:
        """The passes that change the module, in the order in which each first does."""
        with TemporaryDirectory(prefix="hlo-kit-") as folder:
            self.build(module, {"xla_dump_to": folder, "xla_dump_hlo_pass_re": ".*"})
            dumps = (_PASS_DUMP.search(path.name) for path in sorted(Path(folder).iterdir()))
            return list(dict.fromkeys(dump[1] for dump in dumps if dump and dump[1] != "pipeline-start"))

    def optimized_hlo(self, module: Module) -> str:
        return str(self.build(module, {}).hlo_modules()[0].to_string())

    def set_flags(self, options: Any, flags: Flags) -> None:
        """Put this device's flags, and then `flags`, in XLA's compile options."""
        options.env_option_overrides = [
            (key, _BOOLEANS.get(value, value)) for key, value in {**self.flags, **flags}.items()
        ]


def without_quantization(module: Module) -> Module:
    """XLA has no quantized types, and expects its front end to have lowered them to integer arithmetic."""
    return legalize(module) if any(op.name.startswith("stablehlo.uniform_") for op in module.operations()) else module


def explain(error: Exception) -> HloKitError:
    """Tell a module that XLA declines from a fault of XLA's own."""
    message = str(error).strip()
    if _BAD_FLAG.search(message):
        return DeviceError(message)
    if _DECLINED.search(message.partition("\n")[0]) and not _BROKEN_INVARIANT.search(message):
        return UnsupportedError(message)
    return BackendError(message)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except xla_client.XlaRuntimeError as error:
        raise explain(error) from error
