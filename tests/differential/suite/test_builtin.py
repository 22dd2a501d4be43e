import re
from contextlib import closing

import jax
import jaxlib.version
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential.suite import builtin
from hlo_kit.differential.suite.builtin import streams
from hlo_kit.differential.suite.files import find_cases
from hlo_kit.differential.suite.runner import Runner
from hlo_kit.differential.suite.selection import ExpectedFailures, name_filter
from hlo_kit.errors import BuildError
from tests.building import KEY, LAYOUTS, as_jax, assert_identical
from tools.make_lowering import split_qkv

CASES = builtin.builtin_cases()
JAXLIB = jaxlib.version.__version_info__
SMALL = [case for case in CASES if not re.search(r"^lowering/|\d{4}", case.name)]


def run(cases, device):
    known = ExpectedFailures(builtin.known_failures(), must_fail=False)
    with closing(Runner(device, [known], repeats=1, timeout=300)) as runner:
        return {result.case.name: result for result in runner.run(cases, jobs=1)}


def failures(results):
    return {name: result.reason for name, result in results.items() if result.verdict == "failed"}


def matching(expression):
    return [case for case in CASES if name_filter(expression)(case.name)]


def test_there_are_over_a_thousand_cases_with_distinct_names():
    names = [recipe.name for family in builtin._FAMILIES for recipe in family.recipes()]
    assert len(set(names)) == len(names) > 1000


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_numpy_streams_are_jaxs(layout):
    with as_jax(layout):
        key = jax.random.wrap_key_data(KEY)
        expected = [jax.random.bits(key, (7,), np.uint8), jax.random.permutation(key, 1700)]
    assert_identical(
        [streams.bits(KEY, (7,), layout, np.dtype("u1")), streams.permutation(KEY, (1700,), layout)], expected
    )


def test_a_sample_of_every_family_passes(hlo_device):
    results = run([case for case in SMALL[::19] if "i8-extremes" not in case.name], hlo_device)
    assert {result.case.op for result in results.values()} >= {
        "sort",
        "gather",
        "scatter",
        "compare",
        "shuffle",
        "sample",
    }
    assert {name: result.message for name, result in results.items() if result.verdict != "passed"} == {}


def test_a_device_that_returns_sevens_passes_only_cases_with_empty_results():
    cases = SMALL[::7]
    results = run(cases, "tests.runtime.fakes:Constant[value=7]")
    for case in cases:
        if results[case.name].verdict != "failed":
            (trial,) = case.load()
            assert all(check.expected.dtype == bool or not check.expected.size for check in trial.checks), case.name


def test_exported_cases_check_themselves(tmp_path):
    builtin.export(
        matching("gather/complex<f32>/batched or compare/f32/LT-total or compare-total-order.mlir"), tmp_path
    )
    verdicts = {
        name.removeprefix(str(tmp_path)): result.verdict
        for name, result in run(find_cases([tmp_path]), "interpreter").items()
    }
    assert verdicts == {
        "/compare/f32/LT-total-order.mlir": "failed",
        "/gather/complex-f32/batched.mlir": "passed",
        "/lowering/compare-total-order.mlir": "failed",
    }


def test_lowering_cases_fail_on_xla_only_where_it_has_the_fault(hlo_device):
    results = run(matching("lowering/ and not shuffle_1000000"), hlo_device)
    assert failures(results) == ({"lowering/scatter-narrow-index.mlir": "mismatch"} if JAXLIB < (0, 12) else {})
    assert all(result.verdict != "skipped" for name, result in results.items() if "hunted" not in name)


@pytest.mark.hlo_devices("interpreter")
def test_the_interpreters_total_order_is_found(hlo_device):
    assert failures(run(matching("lowering/"), hlo_device)) == {"lowering/compare-total-order.mlir": "mismatch"}


@pytest.mark.hlo_devices("iree")
def test_irees_unclamped_gather_is_found(hlo_device):
    cases = matching("lowering/gather-iota or gather/i32/iota-past-end")
    assert list(failures(run(cases, hlo_device)).values()) == ["mismatch"] * 2


@pytest.mark.slow
@pytest.mark.hlo_devices("h100")
def test_every_lowering_case_compiles_for_cuda_but_the_pad_that_aborts(hlo_device):
    results = run(matching("lowering/"), hlo_device)
    assert failures(results) == ({} if JAXLIB < (0, 11) else {"lowering/pad-i4-interior.mlir": "crash"})
    assert {result.reason for name, result in results.items() if "hunted" not in name} <= {"only compiled", "crash"}


def test_zero_heads_is_an_error_at_build_time():
    with pytest.raises(BuildError, match="heads must be a positive divisor of 8, not 0"):
        hk.build(lambda qkv, bias: split_qkv(qkv, bias, 0), "2x0x24xf32", "24xf32")
    with pytest.raises(BuildError, match="2x3x8xf32"):
        hk.build(lambda q: q.reshape(2, 3, 0, -1), "2x3x8xf32")
