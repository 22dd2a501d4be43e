"""`hk.diff`: from what the user holds to a report."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from hlo_kit.differential.cases import saved_repeats, split_inputs
from hlo_kit.differential.closeness import Run
from hlo_kit.differential.compare import DEFAULT_REPEATS, Comparer
from hlo_kit.differential.inputs import MEMORY_BUDGET
from hlo_kit.differential.report import Report
from hlo_kit.differential.sides import EAGER, Job, Side
from hlo_kit.differential.trial import Launcher
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.interop import is_jax_program
from hlo_kit.interop.programs import as_module
from hlo_kit.ir import Module, TensorType
from hlo_kit.runtime import DeviceSpec, Outcome, split_devices
from hlo_kit.runtime.backends import home_of
from hlo_kit.runtime.backends.saved import load_results
from hlo_kit.runtime.preparation import Prepared, prepare

_GRAVEST_FIRST = ("crash", "timeout", "flaky", "mismatch", "unsupported", "inconclusive", "unspecified", "agree")


@dataclass(frozen=True)
class Case:
    """A prepared module, and those of its inputs that are known: the list may stop short, or hold `None`."""

    module: Module
    inputs: Sequence[Any]
    changes: tuple[str, ...] = ()
    repeats: int | None = None
    """How many runs it takes to show a saved case's fault."""
    launch: Launcher | None = None


def diff(
    program: Any,
    *inputs: Any,
    on: str | Sequence[str | os.PathLike[str]] | None = None,
    seed: int = 0,
    trials: int | None = None,
    repeats: int | None = None,
    timeout: float | None = 60.0,
    memory: float = MEMORY_BUDGET / 2**30,
    locate: bool = True,
    entry: str | None = None,
    identity_calls: Iterable[str] = (),
) -> Report:
    """Run a module, a file or a JAX function on two devices, and say whether and where they disagree.

    Inputs that are left out, or `None`, are generated from `seed`: `trials` sets of them, within `memory` GiB. Each
    device runs each set `repeats` times, and has `timeout` seconds for a compile or a run. `on` defaults to `cpu` and
    `eager` for a JAX function, else to `cpu` and `interpreter`. Of three or more, each is compared with the first.
    """
    if on is None:
        on = ("cpu", EAGER if is_jax_program(program) else "interpreter")
    devices = split_devices(on) if isinstance(on, str) else [str(DeviceSpec.of(device)) for device in on]
    if len(devices) == 1 and home_of(DeviceSpec.of(devices[0])) == "cuda_compiler":
        devices *= 2  # It gives no results to compare, but may crash.
    if len(devices) < 2:
        raise InputError(f"name two devices to compare, such as cpu,iree; got {','.join(devices) or 'none'}")
    if not 0 < memory < float("inf"):
        raise InputError(f"the memory budget must be a positive number of GiB, not {memory}")
    reports = []
    for other in devices[1:]:
        pair = (devices[0], other)
        with Comparer(pair, timeout=timeout) as comparer:  # The workers start while the module is being read.
            try:
                case = load_case(
                    program, inputs or _saved_inputs(pair), entry=entry, identity_calls=tuple(identity_calls)
                )
                report = comparer.explore(
                    case.module,
                    case.inputs,
                    seed=seed,
                    trials=trials,
                    repeats=(case.repeats or DEFAULT_REPEATS) if repeats is None else repeats,
                    locate=locate,
                    budget=int(memory * 2**30),
                    launch=case.launch,
                )
            except UnsupportedError as error:
                return Report("unsupported", str(error), pair, comparer.versions)
        reports.append(replace(report, changes=case.changes))
    gravest = min(reports, key=lambda report: _GRAVEST_FIRST.index(report.verdict))
    others = (f"{report.verdict}: {report.summary}" for report in reports if report is not gravest)
    return replace(gravest, notes=(*gravest.notes, *others))


def load_case(
    program: Any, inputs: Sequence[Any] = (), *, entry: str | None = None, identity_calls: Iterable[str] = ()
) -> Case:
    """Where no inputs are given, those that a saved case holds are used."""
    if is_jax_program(program):
        return _from_jax(program, inputs, tuple(identity_calls))
    whole = as_module(program)
    module, saved = split_inputs(whole)
    given = list(inputs or saved or ())
    prepared = prepare(module, given, entry=entry, identity_calls=identity_calls)
    return Case(prepared.module, _with_sizes(given, prepared), prepared.changes, saved_repeats(whole))


def _with_sizes(given: Sequence[Any], prepared: Prepared) -> list[Any]:
    inputs = [*given, *[None] * (max(prepared.pinned, default=-1) + 1 - len(given))]
    return [prepared.pinned.get(position, value) for position, value in enumerate(inputs)]


def _saved_inputs(devices: Sequence[str]) -> Sequence[Any]:
    specs = [spec for spec in map(DeviceSpec.of, devices) if home_of(spec) == "saved"]
    return load_results(specs[0].name).inputs if specs else ()


def _from_jax(function: Any, args: Sequence[Any], identity_calls: tuple[str, ...]) -> Case:
    """Each side runs its own lowering. The CPU's is the one that is taken apart, since the judge can run it."""
    from hlo_kit.interop import JaxProgram

    program = JaxProgram(function, args)
    modules: dict[str, Prepared] = {}

    def lowered(platform: str) -> Prepared:
        if platform not in modules:
            modules[platform] = prepare(program.module(platform), program.inputs, identity_calls=identity_calls)
        return modules[platform]

    def launch(side: Side, inputs: Run, repeats: int) -> Job:
        if side.is_eager and program.is_function:
            # JAX's settings belong to the thread, so this cannot wait for another.
            outcome = Outcome("ok", tuple(tuple(program.eager(inputs)) for _ in range(repeats)))
            types, wanted = tuple(map(TensorType.of, outcome.outputs)), prepared.module.signature.outputs
            if types != wanted:
                listed = [", ".join(map(str, each)) for each in (types, wanted)]
                raise UnsupportedError(f"{program.name} returns ({listed[0]}) op by op, but ({listed[1]}) under jit")
            return lambda: outcome
        return side.job(lowered(side.platform).module, inputs, repeats)

    prepared = lowered("cpu")
    return Case(prepared.module, _with_sizes(program.inputs, prepared), prepared.changes, launch=launch)
