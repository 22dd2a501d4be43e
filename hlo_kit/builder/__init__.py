"""Tracing Python functions of typed values into StableHLO."""

from hlo_kit.builder.value import Operand, Value  # isort: skip  # The ops are defined in terms of it.
from hlo_kit.builder import ops
from hlo_kit.builder.functions import build, function
from hlo_kit.builder.trace import Target, current_target

__all__ = ["Operand", "Target", "Value", "build", "current_target", "function", "ops"]
