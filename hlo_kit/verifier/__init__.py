"""The verifier: prove or refute what MLIR's own lets through."""

from hlo_kit.verifier.diagnostics import Diagnostic
from hlo_kit.verifier.engine import lint

__all__ = ["Diagnostic", "lint"]
