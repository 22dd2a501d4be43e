"""The search for lowering bugs: generate programs, judge them, and keep one small case for each cause.

`generator` makes programs from `steps/`; a `scout` judges and reduces them; `search` hands out the work and keeps the
`ledger`.
"""

from hlo_kit.differential.hunt.generator import generate
from hlo_kit.differential.hunt.search import hunt

__all__ = ["generate", "hunt"]
