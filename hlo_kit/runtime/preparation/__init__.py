"""Turning a module as its front end wrote it into one that a back end can run. Each step is a file."""

from hlo_kit.runtime.preparation.legalize import legalize
from hlo_kit.runtime.preparation.obstacles import placing_refusals, unsupported
from hlo_kit.runtime.preparation.pipeline import Preparation, Prepared, prepare

__all__ = ["Preparation", "Prepared", "legalize", "placing_refusals", "prepare", "unsupported"]
