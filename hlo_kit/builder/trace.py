"""The state of one `hk.build`: the module so far, and the block that receives the next op."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from hlo_kit.errors import BuildError
from hlo_kit.ir import TensorType, mlir, new_context
from hlo_kit.ir.bindings import collected_diagnostics

if TYPE_CHECKING:
    from hlo_kit.builder.value import Value

Target: TypeAlias = Literal["cpu", "cuda"]


@dataclass(eq=False)
class Scope:
    """A block under construction. `parent` is the scope whose values it may also use, if any."""

    insertion_point: mlir.InsertionPoint
    description: str
    parent: Scope | None
    constants: dict[Hashable, Value] = field(default_factory=dict)
    is_open: bool = True

    def check_visible(self, value: Value) -> None:
        scope = self
        while scope is not value.scope:
            if scope.parent is not None:
                scope = scope.parent
            elif value.scope.is_open:
                raise BuildError(f"{scope.description} uses a {value.type} value from outside it, which is not allowed")
            else:
                raise BuildError(f"a {value.type} value made in {value.scope.description} is used after that has ended")


class Trace:
    scope: Scope

    def __init__(self, target: Target) -> None:
        self.target = target
        self.batch_size = 1
        self.context = new_context()
        self.location = mlir.Location.unknown(self.context)
        self.module = mlir.Module.create(self.location)
        self.scope = Scope(mlir.InsertionPoint(self.module.body), "the module", None)
        self.functions: dict[Hashable, Any] = {}
        self.symbols: set[str] = {"main"}
        self.diagnostics: list[str] = []
        self._mlir_types: dict[TensorType, mlir.Type] = {}

    def mlir_type(self, tensor_type: TensorType) -> mlir.Type:
        found = self._mlir_types.get(tensor_type)
        if found is None:
            if not all(0 <= size < 2**63 for size in (*tensor_type.shape, tensor_type.size)):
                raise BuildError(f"the shape {tensor_type.shape} must be static, with 0 to 2**63 - 1 elements")
            found = self._mlir_types[tensor_type] = tensor_type.to_mlir(self.context)
        return found

    @contextmanager
    def activated(self) -> Iterator[None]:
        token = _ACTIVE.set(self)
        try:
            with self.context, self.location, collected_diagnostics(self.context) as self.diagnostics:
                yield
        finally:
            _ACTIVE.reset(token)

    @contextmanager
    def inside(self, block: mlir.Block, description: str, *, captures: bool) -> Iterator[Scope]:
        outer = self.scope
        self.scope = inner = Scope(mlir.InsertionPoint(block), description, outer if captures else None)
        try:
            yield inner
        finally:
            inner.is_open = False
            self.scope = outer

    @contextmanager
    def for_batch(self, size: int) -> Iterator[None]:
        """What is traced inside will be emitted again for `size` entries at once."""
        outer = self.batch_size
        self.batch_size *= size
        try:
            yield
        finally:
            self.batch_size = outer


_ACTIVE: ContextVar[Trace | None] = ContextVar("hlo_kit_trace", default=None)


def active_trace() -> Trace:
    trace = _ACTIVE.get()
    if trace is None:
        raise BuildError(
            "a builder was called outside hk.build: builders emit ops and compute nothing, so put the call in a "
            "function and pass that to hk.build (or to hk.to_jax)"
        )
    return trace


def current_target() -> Target:
    """The device that the module under construction is tuned for."""
    return active_trace().target
