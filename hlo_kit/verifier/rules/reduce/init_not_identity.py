"""An init value that changes the result.

A back end may mix the init value in any number of times, so a sum that starts from 1000 gains 1000 once for each of
its parts. A maximum that starts from 0, or from the lowest finite float, hides every element below that. An init
value that is neutral for all the elements that can occur is not reported.
"""

import numpy as np

from hlo_kit.ir import DType
from hlo_kit.ir.limits import is_integer
from hlo_kit.verifier.analyses.analysis import Analysis, when
from hlo_kit.verifier.analyses.facts import Facts, any_of
from hlo_kit.verifier.analyses.flow import used_results
from hlo_kit.verifier.analyses.operands import inits_of, operands_of
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.reducers import REDUCTIONS, dependence_of, differ, is_approximate, terms_combined
from hlo_kit.verifier.analyses.region_reader import region_of
from hlo_kit.verifier.analyses.regions import Algebra, Region, Term, plain_operations
from hlo_kit.verifier.analyses.search import ARRAYS, Element, Law, Operand, counterexample
from hlo_kit.verifier.analyses.spelling import spell_element
from hlo_kit.verifier.rule import Finding, rule


def _outcomes(algebra: Algebra, region: Region, x: Element, init: tuple[bytes, ...]) -> list[list[Term]]:
    start = [
        algebra.constant(np.frombuffer(raw, dtype).reshape(())) for raw, dtype in zip(init, region.dtypes, strict=True)
    ]
    return [region.run(algebra, start, x), region.run(algebra, x, start)]


def _changes(algebra: Algebra, region: Region, x: Element, init: tuple[bytes, ...], watched: tuple[int, ...]) -> Term:
    return algebra.any(
        [differ(algebra, region, x, outcome, watched) for outcome in _outcomes(algebra, region, x, init)]
    )


@rule("warning", *REDUCTIONS, help="start from the reducer's identity, and combine any other value with the result")
def check(op: Op, analysis: Analysis) -> Finding | None:
    region = region_of(op, analysis)
    if region is None or terms_combined(op, analysis) < 1:
        return None
    if (dependence := dependence_of(op, analysis)) and dependence.on != "nan":
        return None  # The reducer itself is at fault.
    names = plain_operations(region)
    for frame, found in analysis.cases(op, inits_of(op)):
        if names and all(map(_is_textbook, names, region.dtypes, found)):
            continue
        if all(facts.is_exact for facts in found) and (evidence := _evidence(op, analysis, region, found)):
            return Finding("the init value is not the reducer's identity", evidence + when(frame))
    return None


def _is_textbook(name: str, dtype: DType, init: Facts) -> bool:
    """Nearly every reduction in a model is one of these, and needs no search."""
    limits = any_of(dtype)
    identities = {"add": 0, "multiply": 1, "maximum": limits.low, "minimum": limits.high, "or": 0, "xor": 0}
    is_all_true = name == "and" and init.low == limits.high == 1
    return init.is_splat and (is_all_true or init.low == identities.get(name))


def _evidence(op: Op, analysis: Analysis, region: Region, inits: list[Facts]) -> str | None:
    init = [facts.elements(dtype).astype(dtype) for facts, dtype in zip(inits, region.dtypes, strict=True)]
    raw, everything = tuple(value.tobytes() for value in init), tuple(range(len(init)))

    def refuted(operands: tuple[Operand, ...], watched: tuple[int, ...]) -> list[list[Term]] | None:
        hinted = (o._replace(nan=False, hints=(facts.low,)) for o, facts in zip(operands, inits, strict=True))
        return counterexample(region, Law(_changes, 1, (raw, watched), is_approximate(region)), tuple(hinted))

    if not refuted(tuple(map(Operand.of, region.dtypes)), everything):
        return None
    operands = operands_of(op, analysis)
    # An argmax may start from index 0: that wins only when element 0 ties with it, and is then the right answer.
    positions = {
        slot
        for slot, operand in enumerate(operands)
        if len(init) > 1 and is_integer(operand.dtype) and operand.distinct and inits[slot].low == operand.low
    }
    used = used_results(op)
    watched = tuple(slot for slot in (everything if positions & set(used) else used) if slot not in positions)
    if (witness := refuted(operands, watched)) is None:
        return None
    x = witness[0]
    outcome = next(y for y in _outcomes(ARRAYS, region, x, raw) if differ(ARRAYS, region, x, y, watched))
    shown = [spell_element(element, everything) for element in (init, x, outcome)]
    return "combining the init value {} with the element {} gives {}".format(*shown)
