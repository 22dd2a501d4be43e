"""The back ends, one a file, and the table that finds one by a device's name."""

import re
from importlib import import_module

from hlo_kit.runtime.protocol import Backend
from hlo_kit.runtime.specs import DeviceSpec

# The first pattern that matches a name gives the file whose `connect(name, options)` serves it.
_HOMES = {
    r"interpreter": "interpreter",
    r"iree": "iree",
    r"h100|a100|.+\.(txtpb|pbtxt|textproto)": "cuda_compiler",
    r".+\.npz": "saved",
    r".+:[A-Za-z_][\w.]*": "custom",
    r"(?s:.*)": "pjrt",
}


def home_of(spec: DeviceSpec) -> str:
    """The name of the file in this package that serves a device."""
    return next(home for pattern, home in _HOMES.items() if re.fullmatch(pattern, spec.name))


def open_backend(device: str | DeviceSpec) -> Backend:
    """The back end for a device, in this process. Raises `DeviceError` where the device is absent."""
    spec = DeviceSpec.of(device)
    backend: Backend = import_module(f"{__name__}.{home_of(spec)}").connect(spec.name, dict(spec.options))
    return backend
