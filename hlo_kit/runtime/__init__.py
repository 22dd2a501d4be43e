"""Back ends behind one small protocol, worker processes, and tensors in and out. Importing this does not import jax."""

from hlo_kit.runtime.backends import open_backend
from hlo_kit.runtime.executable import Executable, compile, run
from hlo_kit.runtime.inputs import check_inputs
from hlo_kit.runtime.outcome import Outcome, Status
from hlo_kit.runtime.protocol import Array, Backend, Program
from hlo_kit.runtime.specs import DeviceSpec, split_devices
from hlo_kit.runtime.worker import Worker

__all__ = [
    "Array",
    "Backend",
    "DeviceSpec",
    "Executable",
    "Outcome",
    "Program",
    "Status",
    "Worker",
    "check_inputs",
    "compile",
    "open_backend",
    "run",
    "split_devices",
]
