"""Finding where back ends disagree. Names load on first use, so that each command imports only its own part."""

from typing import TYPE_CHECKING

from hlo_kit.lazy import lazy_names

if TYPE_CHECKING:
    from hlo_kit.differential.api import diff as diff
    from hlo_kit.differential.compare import Comparer as Comparer
    from hlo_kit.differential.report import Report as Report

__getattr__ = lazy_names(__name__, {"Comparer": "compare", "Report": "report", "diff": "api"})
