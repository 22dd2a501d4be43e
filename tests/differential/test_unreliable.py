"""Devices that crash, hang or are wrong only at times."""

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential import Comparer

FAULTY = "tests.differential.faulty"
NEGATE = "func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> { %r = stablehlo.negate %x : tensor<4xi32> return %r : tensor<4xi32> }"  # noqa: E501


def unstable_argsort(size):
    return hk.parse(f"""func.func @main(%k: tensor<{size}xi32>) -> tensor<{size}xi32> {{
      %i = stablehlo.iota dim = 0 : tensor<{size}xi32>
      %s:2 = "stablehlo.sort"(%k, %i) <{{dimension = 0, is_stable = false}}> ({{
      ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
        %p = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1> stablehlo.return %p : tensor<i1>
      }}) : (tensor<{size}xi32>, tensor<{size}xi32>) -> (tensor<{size}xi32>, tensor<{size}xi32>)
      return %s#1 : tensor<{size}xi32> }}""")


@pytest.mark.slow
def test_a_device_that_sometimes_corrupts_large_unstable_sorts_is_flaky():
    device = f"{FAULTY}:CorruptsSorts[rate=0.3]"
    with Comparer(["cpu", device]) as comparer:
        below, at = (comparer.explore(unstable_argsort(size), trials=1) for size in (99_999, 100_000))
    assert below.verdict == "unspecified"
    assert (at.verdict, at.device, at.finding.op, at.exit_status) == ("flaky", device, "stablehlo.sort", 1)


@pytest.mark.parametrize(("name", "verdict"), [("Hangs", "timeout"), ("Aborts", "crash"), ("Stray", "mismatch")])
def test_a_hang_a_crash_and_garbage_are_verdicts(name, verdict):
    with Comparer(["interpreter", f"{FAULTY}:{name}"], timeout=2 if name == "Hangs" else 60) as comparer:
        report = comparer.check(hk.parse(NEGATE), [np.arange(4, dtype=np.int32)], repeats=2)
    assert (report.verdict, report.exit_status) == (verdict, 1)
    assert name in report.summary
