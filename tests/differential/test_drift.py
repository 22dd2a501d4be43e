"""A function that rounds differently under `jit` is not at fault, but its user learns where and why."""

import jax.numpy as jnp
import numpy as np

import hlo_kit as hk
from hlo_kit.differential import Comparer
from hlo_kit.differential.loading import load_case


def test_the_op_and_the_pass_are_named():
    """XLA divides by a constant through its reciprocal, and 41 * (1 / 41) is just under 1."""

    def bins(x):
        return jnp.floor(x / np.float32([41, 2])) + 1

    report = hk.diff(bins, jnp.array([41.0, 41.0]))
    assert (report.verdict, report.exit_status, report.finding.op) == ("agree", 0, "stablehlo.floor"), report
    assert report.finding.source.startswith(__file__)
    assert report.finding.difference.first == (((0,), ("0", "1")),)
    assert "algsimp" in report.passes


def test_a_module_run_op_by_op_rounds_as_eager_jax_does():
    def scaled(x):
        return x / 41.0 * 3

    x = np.arange(100, dtype=np.float32)
    with Comparer(["eager", "eager"]) as comparer:
        (result,) = comparer.sides[0].results(load_case(scaled, [x]).module, [x])
    np.testing.assert_array_equal(result, scaled(jnp.asarray(x)))
