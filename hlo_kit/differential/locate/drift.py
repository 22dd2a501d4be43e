"""Where a difference that rounding explains comes from. It is no fault, but whoever sees it wants to know."""

from functools import partial

from hlo_kit.differential.closeness import Pair, Run, differing, gap, magnitude, relative_difference
from hlo_kit.differential.findings import Finding
from hlo_kit.differential.locate.fusion import Fusion
from hlo_kit.differential.locate.graph import Graph
from hlo_kit.differential.sides import Bench, NoAnswerError
from hlo_kit.ir import Module
from hlo_kit.ir.limits import (
    is_inexact,
)
from hlo_kit.runtime import Array

_MUCH_SMALLER = 16


def origin_of_drift(bench: Bench, graph: Graph, inputs: Run, pair: Pair) -> Finding | None:
    """The first op at which the sides are about as far apart as in the results; lesser differences are passed over."""
    criterion = partial(_apart, relative_difference(pair) / _MUCH_SMALLER)
    fusion = Fusion(bench, graph, dict(zip(graph.arguments, inputs, strict=True)), criterion)
    try:
        split = fusion.split_in(graph.outputs, pair)
        op = None if split is None else fusion.first_op(split)
        found = None if op is None else fusion.smallest_split(op)
    except NoAnswerError:
        return None
    if op is None or found is None:
        return None
    near, split = found
    alone = "the op rounds differently on the same operands, which the spec allows"
    return split.finding(op, near, alone, "compiled with what feeds it, the op rounds differently or not at all")


def _apart(share: float, _module: Module, _inputs: Run, pair: Pair) -> list[Array]:
    """The elements that differ by `share` of their result's largest magnitude."""
    masks = []
    for a, b in zip(*pair, strict=True):
        mask = differing(a, b)
        if is_inexact(a.dtype):
            mask &= gap(a, b, a.dtype) >= share * max(magnitude(a).max(initial=0), magnitude(b).max(initial=0))
        masks.append(mask)
    return masks
