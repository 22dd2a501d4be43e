"""Where a hunt's tasks run: beside this process, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import NamedTuple

from hlo_kit.differential.jobs import default_jobs
from hlo_kit.errors import DeviceError, HloKitError

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


class Crew(NamedTuple):
    executor: Executor
    jobs: Callable[[], int]
    """How many tasks to have under way. A cluster may grow or shrink."""


@contextmanager
def local_crew(jobs: int | None, dismiss: Callable[[], None]) -> Iterator[Crew]:
    """A thread for each job is enough, since every device works in a process of its own."""
    count = jobs or default_jobs()
    threads = ThreadPoolExecutor(count)
    try:
        yield Crew(threads, lambda: count)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        dismiss()
        threads.shutdown()


@contextmanager
def dask_crew(address: str, jobs: int | None, dismiss: Callable[[], None]) -> Iterator[Crew]:
    """The scheduler gives the tasks of a worker that dies to another."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise DeviceError("--scheduler needs Dask: `pip install 'hlo-kit[dask]'`") from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DeviceError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise DeviceError(f"the Dask scheduler at {address} has had no worker for {_WORKER_SECONDS} s") from error
        try:
            # Twice the threads, so that none idles while its next task is on the way.
            yield Crew(client.get_executor(pure=False), lambda: jobs or max(2 * sum(client.nthreads().values()), 1))
        except HloKitError:
            raise
        # A scheduler that lacks hlo-kit raises RuntimeError, and one that is gone cancels every task.
        except (CancelledError, ImportError, OSError, RuntimeError, distributed.KilledWorker) as error:
            raise DeviceError(f"the cluster at {address} failed: {type(error).__name__}: {error}") from error
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.run(dismiss, on_error="ignore")
