"""Real back ends, which round differently and have real bugs."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential import Comparer
from hlo_kit.differential.loading import load_case
from hlo_kit.runtime.devices import probe

FAULTS = Path(__file__).parents[1] / "verifier" / "faults"
# The interpreter has no generator of random bits, and its TOTALORDER is wrong.
NOT_FOR_THE_INTERPRETER = ("rng_bit_generator", "TOTALORDER")


@pytest.fixture(scope="module")
def interpreted():
    with Comparer(["cpu", "interpreter"]) as comparer:
        yield comparer


@pytest.fixture(scope="module")
def on_iree():
    if not probe("iree").available:
        pytest.skip("IREE is not installed")
    with Comparer(["cpu", "iree"]) as comparer:
        yield comparer


def explore(comparer, program, *inputs, **options):
    case = load_case(program, inputs)
    return comparer.explore(case.module, case.inputs, **options)


def mlp(x, w1, b1, w2):
    return jax.nn.gelu(jax.nn.relu(x @ w1 + b1) @ w2)


def convolution(x, kernel):
    return jax.nn.relu(jax.lax.conv(x, kernel, (1, 1), "SAME")).mean((2, 3))


def attention(x, q, k, v):
    h = (x - x.mean(-1, keepdims=True)) * jax.lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)
    return jax.nn.softmax((h @ q) @ (h @ k).T / 4) @ (h @ v)


BLOCKS = {
    mlp: ("4x32", "32x16", "16", "16x8"),
    convolution: ("1x3x6x6", "4x3x3x3"),
    attention: ("4x16", *["16x16"] * 3),
}


@pytest.mark.parametrize(("block", "dtype"), [(mlp, "bf16"), (convolution, "bf16"), (attention, "f32")])
def test_model_blocks_agree_with_the_interpreter(interpreted, block, dtype):
    report = explore(interpreted, block, *(f"{shape}x{dtype}" for shape in BLOCKS[block]), repeats=1, trials=1)
    assert (report.verdict, report.finite_share) == ("agree", 1), report


@pytest.mark.slow
@pytest.mark.parametrize("dtype", ["f32", "bf16"])
@pytest.mark.parametrize("block", BLOCKS)
def test_model_blocks_agree_with_iree_on_every_kind_of_input(on_iree, block, dtype):
    report = explore(on_iree, block, *(f"{shape}x{dtype}" for shape in BLOCKS[block]), repeats=1)
    assert (report.verdict, report.finite_share) == ("agree", 1), report


def test_the_repaired_twins_agree(interpreted):
    twins = [
        path
        for path in FAULTS.glob("*.good.mlir")
        if not any(word in path.read_text() for word in NOT_FOR_THE_INTERPRETER)
    ]
    verdicts = {path.name: explore(interpreted, path, repeats=1).verdict for path in twins}
    assert len(twins) > 20 and verdicts == dict.fromkeys(verdicts, "agree")


@pytest.mark.parametrize("number", [1e-40, 3e38])
def test_flushed_denormals_and_overflowing_sums_are_allowed(interpreted, number):
    x = np.float32([number] * 64 + [-number] * 65)
    report = explore(
        interpreted, lambda x: (jnp.sign(x * 0.5), x > 0, x.sum() > 0, x * 1e-41 != 0, jnp.cumprod(x[:8])), x
    )
    assert (report.verdict, report.difference is not None) == ("agree", True), report


def test_the_interpreters_total_order_is_found_by_generated_inputs(interpreted):
    report = explore(interpreted, FAULTS / "sort-totalorder-raw-keys.bad.mlir")
    assert (report.verdict, report.device, report.finding.place.line) == ("mismatch", "interpreter", 3)


@pytest.mark.slow
def test_irees_unclamped_gather_is_found(on_iree):
    report = explore(on_iree, FAULTS / "gather-iota-past-end.bad.mlir")
    assert (report.verdict, report.device, report.finding.place.line) == ("mismatch", "iree", 3)
    assert report.finding.difference.first[0].position == (4,)


def test_xlas_dropped_scatter_update_is_found_where_it_has_that_bug(interpreted):
    report = explore(interpreted, FAULTS / "scatter-narrow-index-type.bad.mlir")
    if jax.__version_info__ >= (0, 12):
        assert report.verdict == "agree"
    else:
        assert (report.verdict, report.device, report.finding.op) == ("mismatch", "cpu", "stablehlo.scatter")


def log_of_exp(x):
    return jnp.log(jnp.exp(x))


def test_a_jax_function_is_blamed_at_its_python_line_with_the_pass():
    report = hk.diff(log_of_exp, np.float32(89))
    if jax.jit(log_of_exp)(np.float32(89)) == np.inf:
        assert (report.verdict, report.devices) == ("agree", ("cpu", "eager"))
    else:
        assert (report.verdict, report.device, report.passes) == ("mismatch", "cpu", ("algsimp",))
        assert f"test_devices.py:{log_of_exp.__code__.co_firstlineno + 1}:" in report.summary
