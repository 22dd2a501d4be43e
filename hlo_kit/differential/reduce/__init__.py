"""Shrinking a module and its inputs while a test still holds.

`problem` decides on candidates, by the order in `case`; `passes/` offer them; `schedule` says which pass runs when.
"""

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.schedule import reduce

__all__ = ["Case", "reduce"]
