"""The process that stands between hlo-kit and a back end. It is run as a script, perhaps by another Python.

It imports the back end's libraries once and then forks a server for each connection that it is sent, so a restart
after a crash costs milliseconds. It runs no module itself, so it is always free to kill the server when asked, and
when its parent goes away for whatever reason.
"""

import contextlib
import importlib.util
import os
import shutil
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path


def main(control: socket.socket, home: str, scratch: str) -> None:
    try:
        _import_own_package()
        serve = import_module("hlo_kit.runtime.server").serve
        with contextlib.suppress(ImportError):  # The server meets the same error, and explains it.
            import_module(f"hlo_kit.runtime.backends.{home}")
        with contextlib.suppress(ConnectionError):
            while descriptors := socket.recv_fds(control, 1, 1)[1]:
                _supervise(control, socket.socket(fileno=descriptors[0]), serve)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _import_own_package() -> None:
    """Another environment need not have hlo-kit, and must not see the other packages that lie beside this copy."""
    spec = importlib.util.spec_from_file_location("hlo_kit", Path(__file__).parents[1] / "__init__.py")
    assert spec and spec.loader
    sys.modules["hlo_kit"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)


def _supervise(control: socket.socket, connection: socket.socket, serve: Callable[[socket.socket], None]) -> None:
    connection.set_inheritable(False)
    server = os.fork()
    if not server:
        try:
            os.setpgid(0, 0)
            control.close()
            serve(connection)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    connection.close()
    try:
        control.recv(1)  # Either a request to stop or the end of the parent.
    finally:
        os.kill(server, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.killpg(server, signal.SIGKILL)  # Its group holds any compiler that it started.
        status = os.waitstatus_to_exitcode(os.waitpid(server, 0)[1])
    control.sendall(f"{status}\n".encode())


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2], sys.argv[3])
    os._exit(0)  # Tearing down JAX would keep the parent waiting for a tenth of a second.
