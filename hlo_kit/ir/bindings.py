"""jaxlib's MLIR bindings, and a context that knows the dialects found in StableHLO modules."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

# XLA reads this as it loads. `import jax` sets the same default, but too late once jaxlib is in, and XLA then chatters.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "1")

from jaxlib.mlir import ir as mlir
from jaxlib.mlir._mlir_libs import _chlo, _jax_mlir_ext, _mlirHlo
from jaxlib.mlir._mlir_libs import _stablehlo as stablehlo

# Not `_sdy`, which imports this half-way through loading, and so leaves JAX a module that lacks its attribute classes.
from jaxlib.mlir.dialects import sdy

__all__ = ["collected_diagnostics", "mlir", "new_context", "reading_context", "stablehlo", "summarize"]

# jaxlib has no public call that registers `func`.
_REGISTRY = mlir.DialectRegistry()
_jax_mlir_ext.register_dialects(_REGISTRY)


def new_context(content: bytes = b"") -> mlir.Context:
    """A context that can parse `content`. It frees its constants only when it dies, so each module gets its own."""
    context = mlir.Context()
    context.enable_multithreading(False)
    context.append_dialect_registry(_REGISTRY)
    context.get_dialect_descriptor("func")
    stablehlo.register_dialect(context)
    _chlo.register_dialect(context, load=False)
    sdy.register_dialect(context, load=False)
    _mlirHlo.register_mhlo_dialect(context, load=False)
    # jaxlib holds two dialects that it does not register; each comes in with something that depends on it.
    if b"quant" in content:
        stablehlo.deserialize_portable_artifact(context, b"module {}")
    if b"affine" in content:
        context.get_dialect_descriptor("tensor")
    return context


def reading_context(content: bytes) -> mlir.Context:
    """A context for a module from elsewhere, which may hold ops of any dialect."""
    context = new_context(content)
    context.allow_unregistered_dialects = True
    return context


def summarize(error: mlir.MLIRError) -> str:
    """MLIR's own words for a failure, without its dump of the op."""
    return "; ".join(diagnostic.message for diagnostic in error.error_diagnostics) or str(error)


@contextmanager
def collected_diagnostics(context: mlir.Context) -> Iterator[list[str]]:
    """The messages of calls that fail with a bare `ValueError` and would otherwise print the reason."""
    messages: list[str] = []

    def collect(diagnostic: mlir.Diagnostic) -> bool:
        with suppress(RuntimeError):  # Raised for a message that quotes damaged bytecode, and so is not UTF-8.
            messages.append(diagnostic.message)
        return True

    with context.attach_diagnostic_handler(collect):  # type: ignore[attr-defined]
        yield messages


def _cast_dense(attribute: mlir.Attribute) -> mlir.DenseElementsAttr:
    """The bindings' own cast knows integers and floats alone, and raises on reading any complex constant."""
    element = mlir.ShapedType(attribute.type).element_type
    if isinstance(element, mlir.ComplexType):
        return mlir.DenseElementsAttr(attribute)
    return (mlir.DenseFPElementsAttr if isinstance(element, mlir.FloatType) else mlir.DenseIntElementsAttr)(attribute)


_DENSE = mlir.Attribute.parse("dense<0> : tensor<i1>", mlir.Context()).typeid
mlir.register_type_caster(_DENSE, replace=True)(_cast_dense)  # type: ignore[attr-defined]


def _cast_location(kind: type[mlir.Location], given: object) -> object:
    """The bindings' own cast fails, or aborts, on a location that is the value of an attribute."""
    return kind(given) if isinstance(given, mlir.Location) else given  # type: ignore[call-arg]


for _kind in (mlir.CallSiteLoc, mlir.FileLineColLoc, mlir.FusedLoc, mlir.NameLoc, mlir.UnknownLoc):
    mlir.register_type_caster(_kind.static_typeid, replace=True)(partial(_cast_location, _kind))  # type: ignore[attr-defined]
