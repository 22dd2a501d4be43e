"""A hunt's folder: one folder for each cause, and `hunt.json`, from which a stopped hunt goes on."""

from __future__ import annotations

import fcntl
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from hlo_kit.differential.cases import with_inputs
from hlo_kit.differential.hunt.scout import Catch, DevicePair, Judgement, Plan
from hlo_kit.errors import InputError
from hlo_kit.ir.files import make_folder, write_atomically

FORMAT_VERSION = 1
_FILE = "hunt.json"
_AUDIT_FACTOR = 4


@dataclass
class Lead:
    """A program that showed something, and is yet to be confirmed and reduced."""

    number: int
    pair: DevicePair
    symptom: str


@dataclass
class Trail:
    """How far one seed has been followed on some devices."""

    programs: int = 0
    declined: int = 0
    sightings: int = 0
    unconfirmed: int = 0
    seconds: float = 0.0
    leads: list[Lead] = field(default_factory=list)


@dataclass
class Finding:
    description: str
    seed: int
    program: int


class Ledger:
    """Hunts with other seeds or devices may use the folder in turn. They share its findings."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder = folder
        self._plan = plan
        self._trails: dict[str, Trail] = {}
        self._symptoms: dict[str, int] = {}
        self.findings: dict[str, Finding] = {}
        """By the name of each one's folder."""
        if (folder / _FILE).exists():
            self._load(folder / _FILE)
        name = f"seed {plan.seed} on {','.join(plan.devices)}, up to {plan.max_elements} elements"
        self.trail = self._trails.setdefault(name, Trail())
        self._trail_tag = f"{zlib.crc32(name.encode(errors='replace')):08x}"

    def note_judgement(self, judgement: Judgement) -> None:
        """Judgements come in the order of their programs, so the same ones are reduced however many jobs there are."""
        trail, sighting = self.trail, judgement.sighting
        if sighting:
            trail.sightings += 1
            symptom = str(sighting.symptom)
            count = self._symptoms[symptom] = self._symptoms.get(symptom, 0) + 1
            # Several causes can share a symptom that has no message, so its 4th, 16th, ... showing is reduced too.
            if count == 1 or (not sighting.symptom.message and _is_audited(count)):
                trail.leads.append(Lead(trail.programs, sighting.pair, symptom))
        trail.declined += not judgement.judged
        trail.programs += 1

    def note_catch(self, lead: Lead, catch: Catch | None) -> str | None:
        """Returns the name of the finding, if it is new. Each cause keeps its earliest program."""
        name, is_new = None, False
        if catch is None:
            self.trail.unconfirmed += 1
            self._symptoms.pop(lead.symptom, None)
        else:
            name = catch.cause.name
            known = self.findings.get(name)
            is_new = known is None
            if known is None or (known.seed == self._plan.seed and lead.number < known.program):
                make_folder(self.folder / name)
                for file, content in catch.files.items():
                    write_atomically(self.folder / name / file, content)
                self.findings[name] = Finding(str(catch.cause), self._plan.seed, lead.number)
        self.trail.leads.remove(lead)
        self.save()
        self.path_of(lead).unlink(missing_ok=True)
        return name if is_new else None

    def save_leads(self) -> None:
        """Write each open lead's whole program, with its inputs. The file goes when a later hunt settles the lead."""
        for lead in self.trail.leads:
            with_inputs(*self._plan.program(lead.number)).save(self.path_of(lead))

    def path_of(self, lead: Lead) -> Path:
        return self.folder / f"unreduced-{self._trail_tag}-{lead.number}.mlir"

    def save(self) -> None:
        state = {
            "version": FORMAT_VERSION,
            "findings": {name: asdict(finding) for name, finding in sorted(self.findings.items())},
            "trails": {name: asdict(trail) for name, trail in self._trails.items()},
            "symptoms": self._symptoms,
        }
        write_atomically(self.folder / _FILE, json.dumps(state, indent=1).encode())

    def _load(self, path: Path) -> None:
        try:
            state = json.loads(path.read_bytes())
            if state["version"] != FORMAT_VERSION:
                raise ValueError(f"its version is {state['version']}, not {FORMAT_VERSION}")
            self._symptoms = {symptom: int(count) for symptom, count in state["symptoms"].items()}
            self.findings = {name: Finding(**finding) for name, finding in state["findings"].items()}
            for name, trail in state["trails"].items():
                leads = [Lead(lead["number"], tuple(lead["pair"]), lead["symptom"]) for lead in trail["leads"]]
                self._trails[name] = Trail(**{**trail, "leads": leads})
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"cannot resume from {path} ({error}): remove it, or name another folder") from error


@contextmanager
def open_ledger(folder: Path, plan: Plan) -> Iterator[Ledger]:
    """The folder is this hunt's alone until it ends, however it ends, and is saved then."""
    make_folder(folder)
    try:
        lock = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another hunt is writing to {folder}") from None
        ledger = Ledger(folder, plan)
        ledger.save()
        try:
            yield ledger
        finally:
            ledger.save()
    finally:
        os.close(lock)


def _is_audited(count: int) -> bool:
    return count == 1 or (count % _AUDIT_FACTOR == 0 and _is_audited(count // _AUDIT_FACTOR))
