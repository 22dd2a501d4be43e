"""An index that is limited, but to more than its operand holds.

A `clamp`, `minimum`, `remainder` or mask that bounds an unknown index is usually there to keep it in range. If the
bound is too large, often by one, some inputs still get past the end. So does a count of n booleans, as in a search
by `sum(cdf <= u)`, which can reach n.
"""

from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.facts import any_of
from hlo_kit.verifier.analyses.flow import origin
from hlo_kit.verifier.analyses.indexing import INDEXING, access_of, is_guarded, starts
from hlo_kit.verifier.analyses.program import Op, name_of, producer
from hlo_kit.verifier.rule import Finding, rule

_LIMITERS = ("clamp", "minimum", "remainder", "and", "reduce")
_CARRIERS = ("reshape", "broadcast_in_dim", "transpose", "convert")


@rule("note", *INDEXING, help="limit the index to the size of the dimension less the size of the window")
def check(op: Op, analysis: Analysis) -> Finding | None:
    for frame, axis, facts in starts(op, analysis):
        access = access_of(op, analysis)
        if access is None or facts.reach or not facts.low <= axis.last_start < facts.high:
            continue
        if len(access.indices) != len(access.axes):
            continue
        source, source_frame = origin(analysis, access.indices[access.axes.index(axis)], frame, _CARRIERS)
        maker, tensor = producer(source), analysis.type_of(source)
        is_limited = maker and tensor and name_of(maker) in _LIMITERS and facts.high < any_of(tensor.dtype).high
        if (
            is_limited
            and facts.high == analysis.values.facts(source, source_frame).high
            and not is_guarded(op, analysis, frame)
        ):
            evidence = f"it may reach {facts.high}{when(frame)}, where only 0 to {axis.last_start} fit"
            return Finding(f"the limit on an index is too large for {axis}", evidence)
    return None
