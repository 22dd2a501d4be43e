"""Cross-device tests under pytest: the fixtures `hlo_device` and `hlo_run`, and the option `--hlo-on`.

pytest loads this file in every run, so it imports the rest of hlo-kit only once a test asks for a device.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import pytest

from hlo_kit.errors import DeviceError

if TYPE_CHECKING:
    from hlo_kit.runtime import Array, Worker

_DEFAULT_DEVICES = "cpu,cuda"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("hlo-kit")
    group.addoption(
        "--hlo-on",
        metavar="DEVICES",
        help="the devices for tests that use hlo_device or hlo_run, such as cpu,iree; an absent one is an error "
        f"(default: {_DEFAULT_DEVICES}, skipping an absent one)",
    )
    parser.addini("hlo_timeout", "seconds that hlo_run allows a compile, and a run", default="60")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "hlo_devices(*names): test on these devices, skipping those that are absent")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "hlo_device" not in metafunc.fixturenames:
        return
    from hlo_kit.runtime import split_devices

    marker = metafunc.definition.get_closest_marker("hlo_devices")
    listing = ",".join(marker.args) if marker else metafunc.config.getoption("hlo_on") or _DEFAULT_DEVICES
    metafunc.parametrize("hlo_device", split_devices(listing), indirect=True)


@pytest.fixture(scope="session")
def _hlo_workers() -> Iterator[dict[str, Worker | DeviceError]]:
    """Each device's worker, or the reason that there is none."""
    workers: dict[str, Worker | DeviceError] = {}
    yield workers
    for worker in workers.values():
        if not isinstance(worker, DeviceError):
            worker.close()


@pytest.fixture
def hlo_device(request: pytest.FixtureRequest, _hlo_workers: dict[str, Worker | DeviceError]) -> str:
    """The name of each device in turn, for `on=`."""
    device: str = request.param
    if device not in _hlo_workers:
        _hlo_workers[device] = _start(device, float(request.config.getini("hlo_timeout")))
    if isinstance(absence := _hlo_workers[device], DeviceError):
        if request.config.getoption("hlo_on") and not request.node.get_closest_marker("hlo_devices"):
            pytest.fail(str(absence), pytrace=False)
        pytest.skip(str(absence))
    return device


@pytest.fixture
def hlo_run(hlo_device: str, _hlo_workers: dict[str, Worker]) -> Callable[..., tuple[Array, ...]]:
    """`hk.run` on each device in turn, in a worker: a crash or a hang fails the one test, and a refusal skips it."""
    from hlo_kit.ir.reading import module_or_file
    from hlo_kit.runtime.preparation import prepare

    def run(module: Any, *inputs: Any, **preparation: Any) -> tuple[Array, ...]:
        __tracebackhide__ = True
        prepared = prepare(module_or_file(module), inputs, **preparation)
        outcome = _hlo_workers[hlo_device].run(prepared.module, inputs)
        if outcome.status in ("compiled", "unsupported"):
            pytest.skip(f"{hlo_device}: {outcome.message}")
        if outcome.status != "ok":
            pytest.fail(f"{outcome.status} on {hlo_device}: {outcome.message}")
        return outcome.outputs

    return run


def _start(device: str, timeout: float) -> Worker | DeviceError:
    from hlo_kit.runtime import Worker

    try:
        return Worker(device, timeout=timeout).started()
    except DeviceError as error:
        return error
