"""Messages between processes: a JSON header, then raw bytes. The two ends may have different Pythons and NumPys."""

import json
import socket
import struct
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from hlo_kit.ir import TensorType
from hlo_kit.runtime.protocol import Array

_LENGTH = struct.Struct("<Q")
_SMALL = 1 << 16


class Channel:
    """Raises `TimeoutError` once past `deadline`, and another `OSError` if the other end is gone."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self.deadline: float | None = None

    def send(self, header: dict[str, Any], arrays: Sequence[Array] = ()) -> None:
        encoded = json.dumps([header, [str(TensorType.of(array)) for array in arrays]]).encode()
        parts: list[bytes | memoryview] = [
            _LENGTH.pack(len(encoded)),
            encoded,
            *(as_bytes(array).data for array in arrays),
        ]
        for part in [b"".join(parts)] if sum(map(len, parts)) < _SMALL else parts:
            self._set_timeout()
            self.connection.sendall(part)

    def receive(self) -> tuple[dict[str, Any], list[Array]]:
        (length,) = _LENGTH.unpack(self._read(_LENGTH.size).data)
        header, spellings = json.loads(self._read(length).tobytes())
        types = map(TensorType.of, spellings)
        return header, [self._read(each.nbytes).view(each.dtype).reshape(each.shape) for each in types]

    def _read(self, size: int) -> Array:
        content = np.empty(size, np.uint8)
        rest = content.data
        while rest:
            self._set_timeout()
            count = self.connection.recv_into(rest)
            if not count:
                raise ConnectionResetError
            rest = rest[count:]
        return content

    def _set_timeout(self) -> None:
        self.connection.settimeout(None if self.deadline is None else max(self.deadline - time.monotonic(), 1e-3))


def as_bytes(array: Array) -> Array:
    """An array's elements in row-major order, as flat bytes."""
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8)
