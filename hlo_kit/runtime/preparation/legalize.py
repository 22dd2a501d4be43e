"""Rewrite chlo, mhlo, composites and quantized ops as plain StableHLO, for back ends that have nothing else."""

from hlo_kit.ir import Module, mlir
from hlo_kit.ir.attributes import attributes_of, call_target
from hlo_kit.ir.editing import insert, replace, run_passes

_UNARY = ("acos", "acosh", "asin", "asinh", "atanh", "cosh", "erf", "sinh")
# XLA's importer makes these mhlo ops, and a portable artifact holds them as custom calls. Only chlo's decompose.
_CHLO_TWINS = {"mhlo.topk": "chlo.top_k", **{f"mhlo.{name}": f"chlo.{name}" for name in _UNARY}}
# In the order that they must run: by what an op's name starts with.
_PASSES = {
    "stablehlo.composite": "func.func(stablehlo-legalize-composite-to-call)",
    "mhlo.": "hlo-legalize-to-stablehlo",
    "stablehlo.uniform_": "func.func(stablehlo-legalize-quant-to-math)",
    "chlo.": "func.func(chlo-legalize-to-stablehlo,shape-legalize-to-stablehlo)",
}


def legalize(module: Module) -> Module:
    """The module itself if it is plain StableHLO already, else a rewritten copy."""
    if not any(op.name.startswith(tuple(_PASSES)) or call_target(op) in _CHLO_TWINS for op in module.operations()):
        return module
    draft = module.copy()
    draft.context.get_dialect_descriptor("chlo")
    for op in draft.operations():
        _swap_for_twin(op)
    for prefix, passes in _PASSES.items():
        if any(op.name.startswith(prefix) for op in draft.operations()):
            run_passes(draft, passes)
    return draft


def _swap_for_twin(op: mlir.Operation) -> None:
    twin = _CHLO_TWINS.get(call_target(op) or op.name)
    if twin is None:
        return
    attributes = attributes_of(op)
    if "mhlo.attributes" in attributes:
        attributes = attributes_of(attributes["mhlo.attributes"])
    if str(attributes.get("largest")) != "false":
        kept = {"k": attributes["k"]} if "k" in attributes else {}
        replace(op, list(insert(twin, op, list(op.operands), op.results.types, kept).results))
