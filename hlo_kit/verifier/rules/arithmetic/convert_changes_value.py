"""A conversion that changes a known integer, in a way that good code may mean.

Between signed and unsigned, a negative number becomes a huge one or the other way round: back ends keep the bits,
and hashes rely on that, but the spec does not promise it. A float rounds an integer that has more digits than it
does.
"""

from hlo_kit.ir import DType, bit_width, dtype_name, kind_of
from hlo_kit.ir.limits import integer_limits, is_integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.facts import Facts
from hlo_kit.verifier.analyses.guards import is_masked
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.arithmetic import conversion


@rule("note", "convert", help="use bitcast_convert if the bits are meant, and otherwise a type that holds the value")
def check(op: Op, analysis: Analysis) -> Finding | None:
    dtypes = conversion(op, analysis)
    if dtypes is None or not is_integer(dtypes[0]) or kind_of(dtypes[1]) in (kind_of(dtypes[0]), "bool", "complex"):
        return None
    change = _reinterpreted if is_integer(dtypes[1]) else _rounded
    for frame, (facts,) in analysis.cases(op, [op.operands[0]]):
        if not facts.random and (evidence := change(facts, *dtypes)) and not is_masked(analysis, op, frame):
            return Finding(f"a value changes as it becomes {dtype_name(dtypes[1])}", evidence + when(frame))
    return None


def _reinterpreted(facts: Facts, source: DType, target: DType) -> str | None:
    low, high = integer_limits(target)
    value = facts.outside(low, high if bit_width(source) == bit_width(target) else facts.high)
    return None if value is None else f"{value} becomes {(value - low) % (high - low + 1) + low}"


def _rounded(facts: Facts, source: DType, target: DType) -> str | None:
    if not facts.is_exact:
        return None
    integers = facts.elements(source).reshape(-1)
    floats = integers.astype(target)
    changed = (floats.astype(source) != integers).nonzero()[0]
    return f"{int(integers[changed[0]])} becomes {float(floats[changed[0]]):.0f}" if changed.size else None
