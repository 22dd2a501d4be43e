"""A function that draws from a generator state and then returns that same state.

Its caller passes the state back in, and every call gives the same bits.
"""

from hlo_kit.ir.navigation import Value, body_of, returned
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.program import Op, made_by, name_of
from hlo_kit.verifier.rule import Finding, rule
from hlo_kit.verifier.rules.random import carrier_of, state_of


@rule("warning", "rng_bit_generator", help="return the state that the last rng_bit_generator gives")
def check(op: Op, analysis: Analysis) -> Finding | None:
    for visit in analysis.general_first(op):
        if visit.frame.iterations():
            continue
        function, frame = op, visit.frame
        while frame.op is not None:
            function, frame = frame.op, frame.parent
        while name_of(function) != "func.func" and function.parent is not None:
            function = function.parent
        if name_of(function) != "func.func":
            return None
        results = [state_of(analysis, value, frame) for value in _unpacked(returned(body_of(function)))]
        spent, fresh = (state_of(analysis, value, visit.frame) for value in (op.operands[0], op.results[0]))
        while carried := carrier_of(spent[0]):
            loop, slot = carried
            spent, fresh = (state_of(analysis, value, spent[1]) for value in (loop.operands[slot], loop.results[slot]))
        if spent in results and fresh not in results:
            evidence = f"result {results.index(spent)} of the function is the state from before this draw"
            return Finding("the function returns a state that it has already drawn from", evidence)
    return None


def _unpacked(results: list[Value]) -> list[Value]:
    """Some front ends return all their results as one tuple."""
    packer = made_by(results[0], "tuple") if len(results) == 1 else None
    return list(packer.operands) if packer else results
