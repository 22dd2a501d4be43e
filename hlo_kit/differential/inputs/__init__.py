"""Seeded inputs for the arguments that the user does not give."""

from hlo_kit.differential.inputs.sets import KINDS, MEMORY_BUDGET, Inputs, budget_of, generate
from hlo_kit.differential.inputs.values import Kind

__all__ = ["KINDS", "MEMORY_BUDGET", "Inputs", "Kind", "budget_of", "generate"]
