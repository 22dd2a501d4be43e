"""The hunt: hand out programs in order, and reduce what they show, until the time is up."""

import math
import os
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from pathlib import Path
from typing import Any

from hlo_kit.differential.hunt import scout
from hlo_kit.differential.hunt.crews import Crew, dask_crew, local_crew
from hlo_kit.differential.hunt.generator import MAX_ELEMENTS
from hlo_kit.differential.hunt.ledger import Lead, Ledger, open_ledger
from hlo_kit.differential.hunt.scout import Catch, Judgement, Plan
from hlo_kit.differential.sides import device_names
from hlo_kit.errors import InputError
from hlo_kit.runtime import DeviceSpec
from hlo_kit.runtime.backends import home_of

DEFAULT_SECONDS = 60.0
DEFAULT_TIMEOUT = 30.0
ELEMENT_LIMITS = (16, 1 << 22)
_MOST_REDUCING_SECONDS = 120.0
_REDUCING_OVERTIME_SECONDS = 2.0
_OVERTIME_SECONDS = 5.0
"""Past the hunt's time, reducing goes on for the first of these, and confirming what it made until the second."""
_PROGRESS_SECONDS = 5.0
_LOOK_SECONDS = 1.0


def hunt(
    on: str | Sequence[str],
    folder: str | os.PathLike[str],
    *,
    seed: int = 0,
    seconds: float | None = None,
    programs: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    max_elements: int = MAX_ELEMENTS,
    say: Callable[[str], None] = lambda line: None,
) -> Ledger:
    """Search one or two devices for bugs, going on from where the same hunt last stopped in `folder`.

    It ends after `seconds`, or once the seed's first `programs` are done; with neither, after a minute.
    What there was no time to reduce stays in the ledger's `trail.leads`, each saved at its `path_of(lead)`.
    `scheduler` is the address of a Dask cluster. `say` takes each line of progress.
    """
    devices = device_names(on)
    plan = Plan(tuple(dict.fromkeys(devices)), seed, max_elements, timeout, uuid.uuid4().hex)
    if seconds is None:
        seconds = math.inf if programs else DEFAULT_SECONDS
    _check(plan, seconds)
    dismiss = partial(scout.dismiss, plan)
    with dask_crew(scheduler, jobs, dismiss) if scheduler else local_crew(jobs, dismiss) as crew:
        for device, version in zip(plan.devices, crew.executor.submit(scout.versions, plan).result(), strict=True):
            say(f"{device}: {version}")
        with open_ledger(Path(folder), plan) as ledger:
            if ledger.trail.programs:
                say(f"resuming seed {seed} at program {ledger.trail.programs:,}")
            _Search(plan, crew, ledger, say).run(seconds, programs or math.inf)
            ledger.save_leads()
    return ledger


def progress_of(ledger: Ledger) -> str:
    trail = ledger.trail
    counts = {
        "declined": trail.declined,
        "failing": trail.sightings,
        "not confirmed": trail.unconfirmed,
        "yet to be reduced": len(trail.leads),
    }
    rate = trail.programs / trail.seconds if trail.seconds else 0
    details = [f"{rate:.1f} a second", *(f"{count:,} {what}" for what, count in counts.items() if count)]
    causes = f"{len(ledger.findings)} cause{'' if len(ledger.findings) == 1 else 's'}"
    return f"{trail.programs:,} programs in {trail.seconds:.0f} s ({', '.join(details)}): {causes}"


def _check(plan: Plan, seconds: float) -> None:
    if len(plan.devices) not in (1, 2):
        raise InputError(f"hunt on one device or two, not {len(plan.devices)}")
    if any(home_of(DeviceSpec.of(device)) == "saved" for device in plan.devices):
        raise InputError("saved results answer for one module alone; hunt on the machine that has the device")
    if not seconds > 0:
        raise InputError(f"the time to hunt must be a positive number of seconds, not {seconds:g}")
    if not ELEMENT_LIMITS[0] <= plan.max_elements <= ELEMENT_LIMITS[1]:
        raise InputError("the most elements in a tensor must be from {:,} to {:,}".format(*ELEMENT_LIMITS))


class _Search:
    def __init__(self, plan: Plan, crew: Crew, ledger: Ledger, say: Callable[[str], None]) -> None:
        self._plan, self._crew, self._ledger, self._say = plan, crew, ledger, say
        self._judging: dict[int, Future[Judgement]] = {}
        self._settling: dict[int, tuple[Lead, Future[Catch | None]]] = {}

    def run(self, seconds: float, programs: float) -> None:
        trail, started = self._ledger.trail, time.monotonic()
        inherited = {lead.number for lead in trail.leads}
        earlier, looked, said = trail.seconds, -math.inf, 0.0
        while True:
            elapsed = time.monotonic() - started
            trail.seconds = earlier + elapsed
            self._collect()
            if elapsed > looked + _LOOK_SECONDS:
                looked, jobs = elapsed, self._crew.jobs()
                self._ledger.save()
            if elapsed > said + _PROGRESS_SECONDS:
                said = elapsed
                self._say(progress_of(self._ledger))
            running = [future for future in self._futures() if not future.done()]
            while len(running) < jobs and (future := self._next_task(seconds - elapsed, programs)):
                running.append(future)
            # A program that hangs is waited for, and so is a lead that an earlier hunt had no time for:
            # otherwise no hunt that is shorter than they take could ever get past them.
            is_held = self._judging or inherited & self._settling.keys()
            if not is_held and (not self._settling or elapsed > seconds + _OVERTIME_SECONDS):
                return
            wait(running, _LOOK_SECONDS, FIRST_COMPLETED)

    def _futures(self) -> list[Future[Any]]:
        return [*self._judging.values(), *(future for _, future in self._settling.values())]

    def _next_task(self, left: float, programs: float) -> Future[Any] | None:
        """Leads come first."""
        trail, submit = self._ledger.trail, self._crew.executor.submit
        seconds = min(left + _REDUCING_OVERTIME_SECONDS, _MOST_REDUCING_SECONDS)
        for lead in trail.leads:
            if lead.number not in self._settling and seconds > 0:
                self._settling[lead.number] = lead, submit(scout.settle, self._plan, lead.number, lead.pair, seconds)
                return self._settling[lead.number][1]
        number = trail.programs + len(self._judging)
        if left <= 0 or number >= programs:
            return None
        self._judging[number] = submit(scout.judge, self._plan, number)
        return self._judging[number]

    def _collect(self) -> None:
        ledger = self._ledger
        while (future := self._judging.get(ledger.trail.programs)) and future.done():
            del self._judging[ledger.trail.programs]
            ledger.note_judgement(future.result())
        for number, (lead, catch) in list(self._settling.items()):
            if catch.done():
                del self._settling[number]
                if name := ledger.note_catch(lead, catch.result()):
                    self._say(f"found: {ledger.findings[name].description}")
