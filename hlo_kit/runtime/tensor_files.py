"""Tensors in files: NumPy's `.npy`, and a versioned `.npz` of several. Nothing is ever pickled or unpickled."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir import DType, as_dtype, dtype_name
from hlo_kit.ir.files import write_atomically
from hlo_kit.ir.types import is_extension
from hlo_kit.runtime.inputs import as_array
from hlo_kit.runtime.protocol import Array

_FORMAT_VERSION = 1
_DAMAGE = (EOFError, KeyError, MemoryError, TokenError, TypeError, ValueError, zipfile.BadZipFile, zlib.error)


def save_npy(path: str | os.PathLike[str], array: Array) -> None:
    buffer = io.BytesIO()
    np.save(buffer, _storable(array), allow_pickle=False)
    write_atomically(path, buffer.getvalue())


def load_npy(path: str | os.PathLike[str], dtype: DType | None = None) -> Array:
    """`.npy` stores bf16 and the narrower types as nameless bytes; `dtype` says which is meant."""
    with _reading(path, "a .npy file of numbers"):
        array: Array = as_array(np.lib.format.read_array(io.BytesIO(Path(path).read_bytes()), allow_pickle=False))
    if array.dtype.type is np.void and not array.dtype.names:
        meant = as_dtype("bf16") if dtype is None else dtype
        if is_extension(meant) and meant.itemsize == array.itemsize:
            return array.view(meant)
    return array


def save_arrays(path: str | os.PathLike[str], header: Mapping[str, Any], arrays: Sequence[Array]) -> None:
    """Write arrays of any element type, with a header of JSON values."""
    dtypes = [dtype_name(as_dtype(array.dtype)) for array in arrays]
    envelope = json.dumps({"hlo_kit_arrays": _FORMAT_VERSION, "header": dict(header), "dtypes": dtypes})
    buffer = io.BytesIO()
    np.savez(buffer, *map(_storable, arrays), envelope=np.array(envelope))
    write_atomically(path, buffer.getvalue())


def load_arrays(path: str | os.PathLike[str]) -> tuple[dict[str, Any], list[Array]]:
    with _reading(path, "a .npz file that hlo-kit wrote"), np.load(path, allow_pickle=False) as archive:
        envelope = json.loads(str(archive["envelope"]))
        version = envelope["hlo_kit_arrays"]
        if version == _FORMAT_VERSION:
            dtypes = enumerate(map(as_dtype, envelope["dtypes"]))
            return dict(envelope["header"]), [as_array(archive[f"arr_{n}"]).view(dtype) for n, dtype in dtypes]
    raise InputError(
        f"{os.fspath(path)} has format version {version}, and this hlo-kit reads {_FORMAT_VERSION}: upgrade it"
    )


def _storable(array: Array) -> Array:
    return array.view(f"V{array.itemsize}") if is_extension(array.dtype) else array


@contextmanager
def _reading(path: str | os.PathLike[str], expected: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise InputError(f"{os.fspath(path)} is damaged, or is not {expected}") from error
