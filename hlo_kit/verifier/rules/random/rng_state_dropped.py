"""A generator's new state that nothing uses.

That is right if the caller derives a fresh state for each call, as JAX's `rbg` keys do. If it expects the module to
advance the state, every call gives the same bits.
"""

from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.flow import is_used
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.rule import Finding, rule


@rule("note", "rng_bit_generator", help="return the new state, or pass it to the next draw")
def check(op: Op, analysis: Analysis) -> Finding | None:
    return None if is_used(analysis, op.results[0]) else Finding("the generator's new state is dropped")
