"""Judging two results of one op for the same operands."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from hlo_kit.differential.closeness import Pair, any_of, gap
from hlo_kit.differential.findings import Explanation, Finding, Site
from hlo_kit.differential.leeway import Dispute, evidence_for
from hlo_kit.differential.locate.graph import Graph
from hlo_kit.differential.ops import signature_of
from hlo_kit.differential.rounding.ruling import Ruling, rule_on
from hlo_kit.differential.rounding.tolerances import Rounding, rounding_of
from hlo_kit.differential.sides import Bench
from hlo_kit.ir import mlir
from hlo_kit.ir.limits import (
    is_inexact,
)
from hlo_kit.ir.navigation import Value
from hlo_kit.runtime import Array


def judge_op(
    bench: Bench,
    graph: Graph,
    op: mlir.Operation,
    values: Mapping[Value, Array],
    pair: Pair,
    measured: dict[str, float],
) -> Explanation:
    """The op's rounding error is recorded in `measured`."""
    own = list(op.operands)
    operands = [values[value] for value in (*own, *(value for value in graph.uses[op] if value not in own))]
    ruling = rule_on(bench, graph.module, op, operands, pair)
    signature = signature_of(op)
    measured[signature] = max(measured.get(signature, 0.0), ruling.error)
    if not any_of(ruling.beyond):
        return Explanation("agree", diverges=ruling.unbounded)
    part = graph.part([op], list(op.results))
    finding = Finding(Site.of(op), plain_reason(op), part.module, part.inputs(values), pair, ruling.beyond)
    evidence = evidence_for(Dispute(bench, graph.module, op, values, pair, ruling.beyond))
    if evidence is None:
        return Explanation("mismatch", replace(finding, culprit=_further_from_truth(pair, ruling)))
    finding = replace(finding, reason=evidence.reason, culprit=evidence.culprit)
    return Explanation("unspecified" if evidence.allowed else "mismatch", finding, diverges=True)


def plain_reason(op: mlir.Operation) -> str:
    if rounding_of(op) in (Rounding.EXACT, Rounding.CHOICE):
        return "the operands are identical, and the op has one right result"
    return "the operands are identical, and the results differ by more than rounding allows"


def _further_from_truth(pair: Pair, ruling: Ruling) -> int | None:
    index = next(index for index, mask in enumerate(ruling.beyond) if mask.any())
    if ruling.reference is None or not is_inexact(pair[0][index].dtype):
        return None
    first, second = (gap(run[index], ruling.reference[index], run[index].dtype)[ruling.beyond[index]] for run in pair)
    return 0 if np.all(first > second) else 1 if np.all(second > first) else None
