"""Which devices this machine has."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from hlo_kit.errors import DeviceError
from hlo_kit.runtime.link import START_SECONDS, Link, NoAnswerError
from hlo_kit.runtime.specs import DeviceSpec
from hlo_kit.runtime.worker import Worker

# The cards come before `cpu`, whose start has JAX load the same CUDA plugin under another name.
_WITHOUT_ACCELERATOR = ("h100", "a100", "iree", "interpreter", "cpu")
_ALWAYS_THERE = {"action": "version", "device": "interpreter"}


@dataclass(frozen=True)
class Device:
    name: str
    available: bool
    detail: str
    """Its version, or how to get it."""


def list_devices() -> list[Device]:
    """The built-in devices, present or not, and any other platform that JAX has.

    Importing jax is most of a worker's start, so two processes ask for them all: one sees JAX's platforms, one the CPU.
    """
    with ThreadPoolExecutor(1) as pool, closing(Link(DeviceSpec("cpu"), _ALWAYS_THERE)) as cpu_only:
        accelerators = pool.submit(_accelerators)
        h100, a100, iree, interpreter, cpu = (_ask(cpu_only, name) for name in _WITHOUT_ACCELERATOR)
        cuda, *others = accelerators.result()
        return [cpu, cuda, interpreter, iree, h100, a100, *others]


def _accelerators() -> list[Device]:
    with closing(Link(DeviceSpec("cuda"), _ALWAYS_THERE)) as link:
        try:
            platforms = link.ask({"action": "platforms"}, (), START_SECONDS)
        except (DeviceError, NoAnswerError):
            platforms = []  # Asking for cuda meets the same failure, and reports it.
        return [_ask(link, name) for name in dict.fromkeys(["cuda", *platforms]) if name != "cpu"]


def _ask(link: Link, name: str) -> Device:
    try:
        return Device(name, True, link.ask({"action": "version", "device": name}, (), START_SECONDS))
    except DeviceError as error:
        return Device(name, False, str(error))
    except NoAnswerError as failure:
        return Device(name, False, f"cannot start {name}: {failure.message}")


def probe(name: str) -> Device:
    """Start a device in a worker, to learn whether it works."""
    try:
        with Worker(name) as worker:
            return Device(name, True, worker.version)
    except DeviceError as error:
        return Device(name, False, str(error))
