"""How close each `check.*` op wants its two tensors."""

import numpy as np

from hlo_kit.differential.suite.checks import Either, Rule, Ulps, Within
from hlo_kit.ir import mlir
from hlo_kit.ir.attributes import attributes_of, call_target
from hlo_kit.ir.limits import epsilon, is_inexact
from hlo_kit.runtime import Array
from hlo_kit.runtime.preparation import unsupported

# Each element of these is a sum over the whole input, so its rounding error scales with the largest, not with itself.
_NORMWISE_OPS = ("stablehlo.fft", "stablehlo.triangular_solve", "stablehlo.cholesky")
_NORMWISE_EPSILONS = 4
# These expand to exponentials, which multiply the rounding error of their argument by its size.
_COMPOUND_OPS = ("chlo.sinh", "chlo.cosh")
_COMPOUND_ULPS = 8


def rule_of(check: mlir.Operation, name: str) -> Rule:
    """The defaults are upstream's, which are wider for a custom call than for an op of the `check` dialect."""
    bounds, is_call = _stated_bounds(check), call_target(check) is not None
    match name.removesuffix("_const"):
        case "check.expect_eq" | "check.eq":
            return Within()
        case "check.expect_almost_eq" | "check.almost_eq":
            return Within(bounds.get("tolerance", 1e-3 if is_call else 1e-4))
        case "check.expect_close":
            most = bounds.get("max_ulp_difference", 3 if is_call else 1)
            return Ulps(int(most), int(bounds.get("min_ulp_difference", 0)))
    raise unsupported(check, "this kind of check is not evaluated")


def widened(rule: Rule, check: mlir.Operation, source: mlir.Operation | None, expected: Array) -> Rule:
    """Room for an op that rounds many times, where an approximate custom call states no bound of its own.

    Upstream's expected values for these are what one version of XLA gave, rounding errors and all.
    """
    is_open = call_target(check) is not None and not _stated_bounds(check) and rule != Within()
    if not is_open or source is None or not isinstance(rule, Within | Ulps):
        return rule
    if source.name in _NORMWISE_OPS and is_inexact(expected.dtype):
        largest = float(np.abs(expected[np.isfinite(expected)]).max(initial=0))
        return Either(rule, Within(_NORMWISE_EPSILONS * epsilon(expected.dtype) * largest))
    return Either(rule, Ulps(_COMPOUND_ULPS)) if source.name in _COMPOUND_OPS else rule


def _stated_bounds(check: mlir.Operation) -> dict[str, float]:
    names = ("tolerance", "max_ulp_difference", "min_ulp_difference")
    numbers = {name: attributes_of(check).get(name) for name in names}
    return {name: each.value for name, each in numbers.items() if isinstance(each, mlir.IntegerAttr | mlir.FloatAttr)}
