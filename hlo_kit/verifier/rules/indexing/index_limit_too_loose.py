"""An index that is limited, but to more than its operand holds.

A `clamp`, `minimum`, `remainder` or mask that bounds an unknown index is usually there to keep it in range. If the
bound is too large, often by one, some inputs still get past the end. So does a count of n booleans, as in a search
by `sum(cdf <= u)`, which can reach n, and the remainder of a signed index, which can be negative.
"""

from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.indexing import INDEXING, is_guarded, starts
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("note", *INDEXING, help="limit the index to from 0 to the size of the dimension less the size of the window")
def check(op: Op, analysis: Analysis) -> Finding | None:
    for frame, axis, facts in starts(op, analysis):
        limit = facts.limit_outside(0, axis.last_start)
        if limit is not None and not is_guarded(op, analysis, frame):
            evidence = f"it may reach {limit}{when(frame)}, where only 0 to {axis.last_start} fit"
            return Finding(f"the limit on an index is too loose for {axis}", evidence)
    return None
