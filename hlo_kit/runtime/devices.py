"""Which devices this machine has."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module

from hlo_kit.errors import DeviceError
from hlo_kit.runtime.worker import Worker

_BUILT_IN = ("cpu", "cuda", "interpreter", "iree", "h100", "a100")


@dataclass(frozen=True)
class Device:
    name: str
    available: bool
    detail: str
    """Its version, or how to get it."""


def list_devices() -> list[Device]:
    """The built-in devices, present or not, and any other platform that JAX has."""
    with ThreadPoolExecutor() as pool:
        built_in = pool.map(probe, _BUILT_IN)
        others = [name for name in import_module("hlo_kit.runtime.backends.pjrt").platforms() if name not in _BUILT_IN]
        return [*built_in, *map(probe, others)]


def probe(name: str) -> Device:
    """Start a device in a worker, to learn whether it works."""
    try:
        with Worker(name) as worker:
            return Device(name, True, worker.version)
    except DeviceError as error:
        return Device(name, False, str(error))
