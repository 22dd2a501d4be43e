"""A back end of the user's own: `package.module:Factory` or `path/to/file.py:Factory`."""

import pkgutil
import runpy
from collections.abc import Mapping

from hlo_kit.errors import DeviceError, HloKitError
from hlo_kit.runtime.protocol import Backend


def connect(name: str, options: Mapping[str, str]) -> Backend:
    source, _, attribute = name.rpartition(":")
    try:
        factory = runpy.run_path(source)[attribute] if source.endswith(".py") else pkgutil.resolve_name(name)
        backend: Backend = factory(**options)
    except HloKitError:
        raise
    except Exception as error:
        raise DeviceError(f"cannot start the back end {name}: {type(error).__name__}: {error}") from error
    missing = [member for member in ("compile", "version") if not hasattr(backend, member)]
    if missing:
        raise DeviceError(f"{name} is not a back end: it has no {' and no '.join(missing)}")
    return backend
