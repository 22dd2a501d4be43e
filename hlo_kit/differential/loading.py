"""From what the user holds to a module that is ready to compare."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from hlo_kit.differential.cases import saved_repeats, split_inputs
from hlo_kit.differential.closeness import Run
from hlo_kit.differential.sides import Job, Side
from hlo_kit.differential.suite.lifting import holds_checks, lift_checks
from hlo_kit.differential.trial import Launcher
from hlo_kit.errors import UnsupportedError
from hlo_kit.interop import is_jax_program
from hlo_kit.interop.programs import as_module
from hlo_kit.ir import Module, TensorType
from hlo_kit.runtime import Outcome
from hlo_kit.runtime.preparation import Prepared, prepare
from hlo_kit.runtime.preparation.entry import choose_entry
from hlo_kit.runtime.preparation.identity_calls import drop_identity_calls


@dataclass(frozen=True)
class Loaded:
    """A prepared module, and those of its inputs that are known: the list may stop short, or hold `None`."""

    module: Module
    inputs: Sequence[Any]
    changes: tuple[str, ...] = ()
    repeats: int | None = None
    """How many runs it takes to show a saved case's fault."""
    launch: Launcher | None = None


def load_case(
    program: Any, inputs: Sequence[Any] = (), *, entry: str | None = None, identity_calls: Iterable[str] = ()
) -> Loaded:
    """Where no inputs are given, those that a saved case holds are used."""
    if is_jax_program(program):
        return _from_jax(program, inputs, tuple(identity_calls))
    whole = as_module(program)
    module, saved = split_inputs(whole)
    given = list(inputs or saved or ())
    if holds_checks(module):
        return _from_self_checking(module, given, entry, tuple(identity_calls))
    prepared = prepare(module, given, entry=entry, identity_calls=identity_calls)
    return Loaded(prepared.module, _with_sizes(given, prepared), prepared.changes, saved_repeats(whole))


def _with_sizes(given: Sequence[Any], prepared: Prepared) -> list[Any]:
    inputs = [*given, *[None] * (max(prepared.pinned, default=-1) + 1 - len(given))]
    return [prepared.pinned.get(position, value) for position, value in enumerate(inputs)]


def _from_self_checking(
    module: Module, given: Sequence[Any], entry: str | None, identity_calls: tuple[str, ...]
) -> Loaded:
    """The devices are compared on the values that a test checks, so that a failing test can be reduced."""
    draft = module.copy()
    changes = choose_entry(draft, entry) + drop_identity_calls(draft, identity_calls)
    if holds_checks(draft):
        (trial,) = lift_checks(draft)
        draft = trial.module
        changes.append("made results of the values that its check.* ops check")
    prepared = prepare(draft, given)
    return Loaded(prepared.module, _with_sizes(given, prepared), (*changes, *prepared.changes))


def _from_jax(function: Any, args: Sequence[Any], identity_calls: tuple[str, ...]) -> Loaded:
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
    return Loaded(prepared.module, _with_sizes(program.inputs, prepared), prepared.changes, launch=launch)
