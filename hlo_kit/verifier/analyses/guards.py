"""Whether the bad elements of a result are thrown away.

Computing on every element and then dropping the bad ones with a `select` is how array code says `if`, as in
`jnp.take`. A `select` counts only if it can know which elements are bad.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis
from hlo_kit.verifier.analyses.elementwise import BOOL, ELEMENTWISE, Array
from hlo_kit.verifier.analyses.facts import Facts, compact
from hlo_kit.verifier.analyses.flow import follow, users
from hlo_kit.verifier.analyses.frames import Frame, Instance
from hlo_kit.verifier.analyses.origins import MOST_FOLLOWED, origin
from hlo_kit.verifier.analyses.program import Op, made_by, name_of
from hlo_kit.verifier.analyses.shapes import MOVES


def is_masked(
    analysis: Analysis, op: Op, frame: Frame, culprits: Sequence[Value] = (), bad: Array | None = None
) -> bool:
    """Whether all that is made of the op's results meets a guard.

    `culprits` are the operands that make an element bad, by default all. `bad` marks those elements, if they are known.
    """
    causes = causes_of(analysis, ((value, frame) for value in culprits or op.operands))
    pending: list[tuple[Value, Frame, Array | None]] = [(result, frame, bad) for result in op.results]
    seen, guarded = set(), False
    while pending:
        value, frame, bad = pending.pop()
        if (value, frame) in seen:
            continue
        seen.add((value, frame))
        for user, slot in users(value):
            name, left = name_of(user), bad
            if name == "select" and slot:
                chooser = analysis.values.facts(user.operands[0], frame)
                if chooser.is_splat or (chooser.is_exact and bad is not None):
                    left = (chooser.elements(BOOL) == (slot == 1)) & (True if bad is None else bad)
                    drops, left = not left.any(), None if bad is None else left
                else:
                    drops = _may_know(analysis, user.operands[0], frame, causes)
                if drops:
                    guarded = True
                    continue
            if len(seen) >= MOST_FOLLOWED or (following := follow(analysis, user, slot, frame)) is None:
                return False
            in_place = name not in MOVES and name != "bitcast_convert"
            pending += ((*place, left if in_place else None) for place in following)
    return guarded


def beyond(facts: Facts, low: float, high: float) -> Array | None:
    """Which elements are not from `low` to `high`, if they are known one by one."""
    if facts.array is None:
        return None
    numbers = compact(facts.array).astype(np.float64)
    return ~((low <= numbers) & (numbers <= high))


def _may_know(analysis: Analysis, predicate: Value, frame: Frame, causes: set[Instance]) -> bool:
    """Whether a predicate has a source in common with the fault, or holds a mask that was known beforehand."""
    sources = causes_of(analysis, [(predicate, frame)], keep_splats=True)
    if max(len(sources), len(causes)) >= MOST_FOLLOWED or not sources.isdisjoint(causes):
        return True
    masks = (source for source in sources if analysis.dtype_of(source[0]) == BOOL)
    return any(analysis.values.facts(*mask).is_exact for mask in masks)


def causes_of(analysis: Analysis, roots: Iterable[Instance], *, keep_splats: bool = False) -> set[Instance]:
    """The values that go into these. Unrelated code shares splats such as zero, so they are left out."""
    pending = list(roots)
    found: set[Instance] = set()
    while pending and len(found) < MOST_FOLLOWED:
        value, frame = origin(analysis, *pending.pop())
        if (value, frame) in found or (not keep_splats and analysis.values.facts(value, frame).is_splat):
            continue
        found.add((value, frame))
        if maker := made_by(value, *ELEMENTWISE, *MOVES, "reduce"):
            pending += ((operand, frame) for operand in maker.operands)
    return found
