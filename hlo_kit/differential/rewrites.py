"""Rewrites that keep a module's signature and meaning but take a compiler down other paths.

They let one device be compared with itself, as in `--on 'cuda,cuda[rewrite=constants]'`.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from hlo_kit.errors import DeviceError
from hlo_kit.ir import Module, mlir
from hlo_kit.ir.editing import insert, make_constant
from hlo_kit.ir.navigation import Value, body_of, ops_of
from hlo_kit.ir.surgery import fence_ops, interpose
from hlo_kit.runtime import Array, DeviceSpec

Rewrite: TypeAlias = Callable[[Module, Sequence[Array]], Module]


def with_constants(module: Module, inputs: Sequence[Array]) -> Module:
    """Each argument is ignored for a constant of its value, which wakes constant folding and the simplifiers."""
    rewritten = module.copy()
    body = body_of(rewritten.functions()["main"])
    for argument, array in zip(body.arguments, inputs, strict=True):
        make_constant(body, argument, np.asarray(array))
    return rewritten


def with_barriers(module: Module, inputs: Sequence[Array]) -> Module:
    """A barrier follows each op, so that no simplifier sees two at once."""
    return fence_ops(module)


def with_transposes(module: Module, inputs: Sequence[Array]) -> Module:
    """Each tensor of @main is transposed and, past a barrier, transposed back, so its users meet another layout."""
    rewritten = module.copy()
    body = body_of(rewritten.functions()["main"])
    for value in [*body.arguments, *(result for op in ops_of(body) for result in op.results)]:
        if isinstance(value.type, mlir.RankedTensorType) and value.type.rank > 1:
            interpose(value, _there_and_back)
    return rewritten


REWRITES: dict[str, Rewrite] = {"constants": with_constants, "barriers": with_barriers, "transposes": with_transposes}


def split_rewrite(spec: DeviceSpec) -> tuple[DeviceSpec, Rewrite | None]:
    """The device without its `rewrite` option, and the rewrite that this names."""
    name = dict(spec.options).get("rewrite")
    if name is not None and name not in REWRITES:
        raise DeviceError(f"in {spec}, rewrite must be one of {', '.join(REWRITES)}")
    return spec.without("rewrite"), None if name is None else REWRITES[name]


def _there_and_back(value: Value, at: mlir.Operation) -> Value:
    there = _reversed_axes(value, at)
    return _reversed_axes(insert("stablehlo.optimization_barrier", at, [there], [there.type]).result, at)


def _reversed_axes(value: Value, at: mlir.Operation) -> Value:
    given = mlir.RankedTensorType(value.type)
    result = mlir.RankedTensorType.get(given.shape[::-1], given.element_type, loc=at.location)
    permutation = mlir.DenseI64ArrayAttr.get(list(range(given.rank))[::-1], at.context)
    return insert("stablehlo.transpose", at, [value], [result], {"permutation": permutation}).result
