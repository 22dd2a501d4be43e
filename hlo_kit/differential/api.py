"""`hk.diff`: any program on any number of devices."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from hlo_kit.differential.compare import DEFAULT_REPEATS, Comparer
from hlo_kit.differential.inputs import MEMORY_BUDGET, budget_of
from hlo_kit.differential.loading import load_case
from hlo_kit.differential.report import Report
from hlo_kit.differential.sides import EAGER, device_names
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.interop import is_jax_program
from hlo_kit.runtime import DeviceSpec
from hlo_kit.runtime.backends import home_of
from hlo_kit.runtime.backends.saved import load_results
from hlo_kit.runtime.worker import DEFAULT_TIMEOUT

_GRAVEST_FIRST = ("crash", "timeout", "flaky", "mismatch", "unsupported", "inconclusive", "unspecified", "agree")


def diff(
    program: Any,
    *inputs: Any,
    on: str | Sequence[str | os.PathLike[str]] | None = None,
    seed: int = 0,
    trials: int | None = None,
    repeats: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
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
    devices = device_names(on)
    if len(devices) == 1 and home_of(DeviceSpec.of(devices[0])) == "cuda_compiler":
        devices *= 2  # It gives no results to compare, but may crash.
    if len(devices) < 2:
        raise InputError(f"name two devices to compare, such as cpu,iree; got {','.join(devices) or 'none'}")
    budget = budget_of(memory)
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
                    budget=budget,
                    launch=case.launch,
                )
                if locate and any(side.is_eager for side in comparer.sides):  # The question is what compiling changes.
                    report = comparer.trace_rounding(case.module, report)
            except UnsupportedError as error:
                return Report("unsupported", str(error), pair, comparer.versions)
        reports.append(replace(report, changes=case.changes))
    gravest = min(reports, key=lambda report: _GRAVEST_FIRST.index(report.verdict))
    others = (f"{report.verdict}: {report.summary}" for report in reports if report is not gravest)
    return replace(gravest, notes=(*gravest.notes, *others))


def _saved_inputs(devices: Sequence[str]) -> Sequence[Any]:
    specs = [spec for spec in map(DeviceSpec.of, devices) if home_of(spec) == "saved"]
    return load_results(specs[0].name).inputs if specs else ()
