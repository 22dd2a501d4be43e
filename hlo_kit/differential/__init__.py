"""Finding where back ends disagree. Names load on first use, so that each command imports only its own part."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hlo_kit.differential.api import diff as diff
    from hlo_kit.differential.compare import Comparer as Comparer
    from hlo_kit.differential.report import Report as Report

_FILES = {"Comparer": "compare", "Report": "report", "diff": "api"}


def __getattr__(name: str) -> object:
    if name not in _FILES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_FILES[name]}"), name)
