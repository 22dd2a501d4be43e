"""The steps of preparation, in order."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from hlo_kit.ir import Module
from hlo_kit.runtime.preparation.attributes import drop_attributes
from hlo_kit.runtime.preparation.entry import choose_entry
from hlo_kit.runtime.preparation.identity_calls import drop_identity_calls
from hlo_kit.runtime.preparation.obstacles import refuse_obstacles
from hlo_kit.runtime.preparation.shapes import DynamicShapes
from hlo_kit.runtime.preparation.sharding import drop_sharding
from hlo_kit.runtime.preparation.signature import flatten_signature
from hlo_kit.runtime.preparation.weights import lift_weights


@dataclass(frozen=True)
class Prepared:
    """A module whose top-level `@main` takes and returns tensors of static shape."""

    module: Module
    changes: tuple[str, ...] = ()
    weights: int = 0
    """How many of `@main`'s last arguments stand for constants whose values the file left out."""
    pinned: Mapping[int, NDArray[Any]] = field(default_factory=dict)
    """The values of the arguments that are sizes. The module holds them as constants and ignores those arguments."""


class Preparation:
    """The steps that need no inputs, done once, so that a module with dynamic shapes can be refined many times."""

    def __init__(self, module: Module, *, entry: str | None = None, identity_calls: Iterable[str] = ()) -> None:
        draft = module.copy()
        changes = choose_entry(draft, entry)
        changes += drop_identity_calls(draft, identity_calls)
        refuse_obstacles(draft)
        changes += drop_sharding(draft)
        changes += drop_attributes(draft)
        changes += flatten_signature(draft)
        self._weights, lifted = lift_weights(draft)
        self._changes = (*changes, *lifted)
        self._shapes = DynamicShapes(draft)
        self.module = draft
        self.is_dynamic = self._shapes.present

    def key(self, inputs: Sequence[Any]) -> Hashable:
        """Inputs with equal keys share one prepared module."""
        return self._shapes.key(inputs)

    def for_inputs(self, inputs: Sequence[Any] = ()) -> Prepared:
        module, pinned, refined = self._shapes.refine(inputs)
        return Prepared(module, (*self._changes, *refined), self._weights, pinned)


def prepare(
    module: Module,
    inputs: Sequence[Any] | None = None,
    *,
    entry: str | None = None,
    identity_calls: Iterable[str] = (),
) -> Prepared:
    """A runnable copy of `module`, or an `UnsupportedError` that names the op in the way.

    `inputs` settle dynamic shapes. They may stop short, and `None` among them is an input that is not given.
    """
    return Preparation(module, entry=entry, identity_calls=identity_calls).for_inputs(inputs or ())
