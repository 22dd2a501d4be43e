# ruff: noqa: E501  (An op is easier to read on one line.)
"""Faults are planted by `loc("times=..")` marks, which one side obeys. That side also takes every liberty it may."""

import ml_dtypes
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.differential import Comparer
from hlo_kit.differential.inputs import generate

MARKED = "tests.differential.faulty:Marked"
F, I = "tensor<64xf32>", "tensor<64xi32>"  # noqa: E741
TIES = np.arange(64, dtype=np.int32) % 5


@pytest.fixture(scope="module")
def comparer():
    with Comparer(["cpu", MARKED]) as warm:
        yield warm


@pytest.fixture
def check(comparer):
    def run(text, *inputs):
        module = hk.parse(text.replace("$F", F).replace("$I", I))
        inputs = generate(module, inputs)
        report = comparer.check(module, inputs, locate=True, blame=False)
        assert comparer.check(module, inputs).verdict == report.verdict
        return report

    return run


def located(report):
    return report.verdict, report.finding.op.removeprefix("stablehlo."), report.finding.place.line


def sort(stable="false", mark="unknown"):
    """One line, which defines %s#0 and %s#1 from the keys %k."""
    return (
        f'%i = stablehlo.iota dim = 0 : $I %s:2 = "stablehlo.sort"(%k, %i) <{{dimension = 0, is_stable = {stable}}}> ({{'
        "^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):"
        "%p = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1> stablehlo.return %p : tensor<i1>"
        f"}}) : ($I, $I) -> ($I, $I) loc({mark})"
    )


def loop(body, trips, state="$I"):
    """`body` is on line 5, and makes %next from %k and the count %n."""
    return f"""func.func @main(%x: {state}) -> {state} {{
      %zero = stablehlo.constant dense<0> : tensor<i32> %one = stablehlo.constant dense<1> : tensor<i32>
      %r:2 = stablehlo.while(%n = %zero, %k = %x) : tensor<i32>, {state} cond {{ %end = stablehlo.constant dense<{trips}> : tensor<i32>
        %go = stablehlo.compare LT, %n, %end : (tensor<i32>, tensor<i32>) -> tensor<i1> stablehlo.return %go : tensor<i1> }} do {{
        {body}
        %m = stablehlo.add %n, %one : tensor<i32> stablehlo.return %m, %next : tensor<i32>, {state} }}
      return %r#1 : {state} }}"""


def chain(mark):
    return f"""func.func @main(%x: $F) -> $F {{
      %a = stablehlo.exponential %x : $F
      %b = stablehlo.tanh %a : $F loc("{mark}")
      %c = stablehlo.multiply %b, %x : $F
      return %c : $F }}"""


def test_an_error_of_a_few_ulps_is_rounding(check):
    report = check(chain("times=1.000001"))
    assert (report.verdict, report.finding) == ("agree", None)
    assert "rounding" in report.summary


@pytest.mark.parametrize("op", ["add", "multiply"])
def test_a_few_ulps_beyond_the_table_are_a_fault(check, op):
    text = f"""func.func @main(%x: $F, %y: $F) -> $F {{
      %r = stablehlo.{op} %x, %y : $F loc("times=1.0000004") return %r : $F }}"""
    assert located(check(text)) == ("mismatch", op, 2)


def test_an_error_of_a_hundredth_of_a_percent_is_a_fault_of_that_side(comparer):
    report = comparer.explore(hk.parse(chain("times=1.0001").replace("$F", F)))
    assert located(report) == ("mismatch", "tanh", 3)
    assert (report.device, report.finding.difference.count, report.exit_status) == (MARKED, 64, 1)
    assert comparer.check(report.finding.module, report.finding.inputs).verdict == "mismatch"


def test_a_fault_that_needs_fusion_names_both_ops(check):
    report = check(chain("times=1.01,after=exponential"))
    assert located(report) == ("mismatch", "tanh", 3)
    assert [site.op for site in report.finding.fused_with] == ["stablehlo.exponential"]


def test_large_integers_compare_exactly(check):
    text = """func.func @main(%x: tensor<i64>) -> tensor<i64> {
      %r = stablehlo.negate %x : tensor<i64> loc("plus=1") return %r : tensor<i64> }"""
    report = check(text, np.int64(2**62))
    assert report.finding.difference.first[0].values == (str(-(2**62)), str(1 - 2**62))


def test_the_sign_of_a_moved_zero_counts(check):
    text = """func.func @main(%x: $F) -> $F { %y = stablehlo.multiply %x, %x : $F
      %r = stablehlo.reverse %y, dims = [0] : $F loc("times=-1,plus=-0.0") return %r : $F }"""
    assert located(check(text, np.zeros(64, np.float32))) == ("mismatch", "reverse", 2)


def test_what_rounding_tips_downstream_is_no_fault(check):
    text = """func.func @main(%x: $F) -> $I {
      %a = stablehlo.exponential %x : $F loc("times=1.0000005")
      %big = stablehlo.constant dense<1.0e6> : $F %b = stablehlo.multiply %a, %big : $F
      %r = stablehlo.convert %b : ($F) -> $I %h = stablehlo.multiply %r, %r : $I return %h : $I }"""
    report = check(text)
    assert report.verdict == "agree"
    assert report.difference.count > 10


def test_a_fault_that_is_masked_is_only_noted(check):
    text = """func.func @main(%x: $F) -> $F {
      %a = stablehlo.abs %x : $F loc("plus=1")
      %z = stablehlo.constant dense<0.0> : $F %b = stablehlo.minimum %a, %z : $F %c = stablehlo.add %b, %x : $F
      %r = stablehlo.exponential %c : $F loc("times=1.000001") %e = stablehlo.exponential %x : $F
      %d = stablehlo.subtract %r, %e : $F return %d : $F }"""
    report = check(text)
    assert report.verdict == "agree"
    assert "stablehlo.abs" in report.notes[0]


@pytest.mark.parametrize(
    ("dtype", "times", "verdict"),
    [("f32", 1.000001, "agree"), ("f32", 1.01, "mismatch"), ("bf16", 1.02, "agree"), ("bf16", 1.5, "mismatch")],
)
def test_a_long_dot_is_allowed_its_rounding_and_no_more(check, dtype, times, verdict):
    a, b, r = (f"tensor<{shape}x{dtype}>" for shape in ("8x768", "768x8", "8x8"))
    text = f"""func.func @main(%a: {a}, %b: {b}) -> {r} {{
      %r = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : ({a}, {b}) -> {r} loc("times={times}")
      return %r : {r} }}"""
    assert check(text).verdict == verdict


def test_an_infinite_term_does_not_excuse_a_sum(check):
    text = """func.func @main(%x: $F) -> tensor<f32> { %e = stablehlo.exponential %x : $F
      %l = stablehlo.log %e : $F loc("times=1e39,after=exponential") %z = stablehlo.constant dense<0.0> : tensor<f32>
      %r = stablehlo.reduce(%l init: %z) applies stablehlo.add across dimensions = [0] : ($F, tensor<f32>) -> tensor<f32>
      return %r : tensor<f32> }"""
    assert located(check(text)) == ("mismatch", "log", 2)


def test_ties_in_an_unstable_sort_are_unspecified_and_so_is_what_follows(check):
    text = "func.func @main(%k: $I) -> $I {{\n{}\n %r = stablehlo.multiply %s#1, %k : $I return %r : $I }}"
    assert located(check(text.format(sort()), TIES)) == ("unspecified", "sort", 2)
    assert check(text.format(sort("true")), TIES).verdict == "agree"
    assert check(text.format(sort()), np.arange(64, dtype=np.int32)).verdict == "agree"


@pytest.mark.parametrize(
    ("mark", "reason"), [("result=1,plus=1", "not a permutation"), ("result=0,times=0", "not a permutation")]
)
def test_ties_do_not_excuse_a_corrupt_sort(check, mark, reason):
    body = sort(mark=f'"{mark}"')
    report = check(f"func.func @main(%k: $I) -> ($I, $I) {{\n{body}\n return %s#0, %s#1 : $I, $I }}", TIES)
    assert located(report) == ("mismatch", "sort", 2)
    assert (reason in report.finding.reason, report.finding.culprit) == (True, 1)


def test_ties_do_not_excuse_a_sort_out_of_order(check):
    text = """func.func @main(%k: $I) -> $I { %s = "stablehlo.sort"(%k) <{dimension = 0}> ({
      ^bb0(%a: tensor<i32>, %b: tensor<i32>): %p = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %p : tensor<i1> }) : ($I) -> $I loc("times=-1") return %s : $I }"""
    report = check(text, np.int32([-2, -1, 1, 2] * 16))
    assert (report.verdict, report.finding.reason) == ("mismatch", "its output is not in the comparator's order")


@pytest.mark.parametrize(("fourth", "verdict"), [(np.nan, "unspecified"), (0.0, "mismatch")])
def test_a_comparator_that_nan_would_break_excuses_a_sort_only_with_a_nan(check, fourth, verdict):
    text = """func.func @main(%k: $F) -> $F { %s = "stablehlo.sort"(%k) <{dimension = 0, is_stable = true}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>): %p = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %p : tensor<i1> }) : ($F) -> $F loc("times=-1,plus=-0.0") return %s : $F }"""
    assert check(text, np.float32([2, -1, 1, fourth, -2, 3, -3, -fourth] * 8)).verdict == verdict


@pytest.mark.parametrize("mark", ["plus=1", "plus=1,after=negate"])
def test_ties_do_not_excuse_a_fault_further_on(check, mark):
    text = f"""func.func @main(%k: $I) -> $I {{\n{sort()}\n %n = stablehlo.negate %s#1 : $I
      %r = stablehlo.multiply %n, %k : $I loc("{mark}") return %r : $I }}"""
    assert located(check(text, TIES)) == ("mismatch", "multiply", 4)


def test_a_sort_is_found_in_a_call_and_in_a_loop(check):
    function = f"func.func private @order(%k: $I) -> $I {{ {sort()} return %s#1 : $I }}"
    body = "%o = func.call @order(%k) : ($I) -> $I %five = stablehlo.constant dense<5> : $I %next = stablehlo.remainder %o, %five : $I"
    report = check(f"{loop(body, 3)}\n{function}", TIES)
    assert located(report) == ("unspecified", "sort", 8)
    assert report.finding.within == ("iteration 1 of stablehlo.while at <module>:3:14",)


def test_a_fault_late_in_a_long_loop_is_located(check):
    body = (
        "%c = stablehlo.constant dense<70001> : tensor<i32> %q = stablehlo.divide %n, %c : tensor<i32> "
        '%b = stablehlo.broadcast_in_dim %q, dims = [] : (tensor<i32>) -> $I loc("times=2") %next = stablehlo.add %k, %b : $I'
    )
    report = check(loop(body, 100_000))
    assert located(report) == ("mismatch", "broadcast_in_dim", 5)
    assert report.finding.within[0].startswith("iteration 70001 ")


@pytest.mark.slow
@pytest.mark.parametrize(("times", "verdict"), [(1.0000003, "agree"), (1.001, "mismatch")])
def test_a_chaotic_loop_is_judged_step_by_step(check, times, verdict):
    body = f'%c = stablehlo.constant dense<9.0> : $F %t = stablehlo.multiply %k, %c : $F %next = stablehlo.sine %t : $F loc("times={times}")'
    report = check(loop(body, 12, "$F"))
    assert (report.verdict, report.difference.count > 32) == (verdict, True)


@pytest.mark.parametrize(("index", "verdict"), [(0, "agree"), (1, "mismatch"), (7, "mismatch")])
def test_the_branch_that_is_taken_is_examined(check, index, verdict):
    text = """func.func @main(%i: tensor<i32>, %x: $I) -> $I { %r = "stablehlo.case"(%i) ({ stablehlo.return %x : $I }, {
      %n = stablehlo.negate %x : $I loc("plus=1") stablehlo.return %n : $I }) : (tensor<i32>) -> $I return %r : $I }"""
    report = check(text, np.int32(index))
    assert report.verdict == verdict
    assert verdict == "agree" or located(report) == ("mismatch", "negate", 2)


def scatter(body, mark="unknown"):
    return f"""func.func @main(%x: tensor<4xi32>, %i: tensor<4x1xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {{
      %r = "stablehlo.scatter"(%x, %i, %u) <{{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0],
        scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}> ({{ ^bb0(%a: tensor<i32>, %b: tensor<i32>): {body} : tensor<i32>
      }}) : (tensor<4xi32>, tensor<4x1xi32>, tensor<4xi32>) -> tensor<4xi32> loc({mark}) return %r : tensor<4xi32> }}"""


OVERWRITE = "stablehlo.return %b"
HALVE = "%c = stablehlo.add %a, %a : tensor<i32> %d = stablehlo.add %c, %b : tensor<i32> stablehlo.return %d"
ADD = "%c = stablehlo.add %a, %b : tensor<i32> stablehlo.return %c"


@pytest.mark.parametrize(
    ("body", "mark", "verdict"),
    [
        (OVERWRITE, "unknown", "unspecified"),
        (HALVE, "unknown", "unspecified"),
        (ADD, "unknown", "agree"),
        *((body, '"times=7"', "mismatch") for body in (OVERWRITE, HALVE, ADD)),
    ],
)
def test_repeated_scatter_indices_allow_any_order_and_nothing_else(check, body, mark, verdict):
    inputs = np.zeros(4, np.int32), np.int32([[2], [2], [2], [9]]), np.int32([10, 20, 30, 40])
    assert check(scatter(body, mark), *inputs).verdict == verdict


@pytest.mark.parametrize(
    ("op", "lhs", "open_rhs", "fixed_rhs"),
    [("divide", 7, 0, 2), ("remainder", 7, 0, 2), ("divide", -(2**31), -1, 1), ("shift_left", 1, 32, 31)],
)
def test_an_open_result_excuses_its_own_elements_only(check, op, lhs, open_rhs, fixed_rhs):
    text = f'func.func @main(%a: $I, %b: $I) -> $I {{ %r = stablehlo.{op} %a, %b : $I loc("plus=1") return %r : $I }}'
    a, b = np.full(64, lhs, np.int32), np.full(64, open_rhs, np.int32)
    assert check(text, a, b).verdict == "unspecified"
    b[40] = fixed_rhs
    assert check(text, a, b).verdict == "mismatch"


@pytest.mark.parametrize(("value", "verdict"), [(np.nan, "unspecified"), (3e9, "unspecified"), (2e9, "mismatch")])
def test_a_conversion_is_open_only_out_of_range(check, value, verdict):
    text = 'func.func @main(%a: $F) -> $I { %r = stablehlo.convert %a : ($F) -> $I loc("plus=1") return %r : $I }'
    assert check(text, np.full(64, value, np.float32)).verdict == verdict


@pytest.mark.parametrize(
    ("op", "init", "plus", "verdict"),
    [
        ("add", 1000, 3000, "unspecified"),
        ("add", 1000, 7, "mismatch"),
        ("add", 0, 1000, "mismatch"),
        ("subtract", 0, 1, "unspecified"),
        ("maximum", 5, 1, "mismatch"),
    ],
)
@pytest.mark.parametrize(
    ("fold", "result"),
    [('reduce"(%x, %c) <{dimensions', "tensor<i32>"), ('reduce_window"(%x, %c) <{window_dimensions', "tensor<57xi32>")],
)
def test_a_reduction_is_open_only_if_its_schedule_matters(check, fold, result, op, init, plus, verdict):
    text = f"""func.func @main(%x: $I) -> {result} {{ %c = stablehlo.constant dense<{init}> : tensor<i32>
      %r = "stablehlo.{fold} = array<i64: {8 if "window" in fold else 0}>}}> ({{ ^bb0(%a: tensor<i32>, %b: tensor<i32>):
        %d = stablehlo.{op} %a, %b : tensor<i32> stablehlo.return %d : tensor<i32>
      }}) : ($I, tensor<i32>) -> {result} loc("plus={plus}") return %r : {result} }}"""
    assert check(text).verdict == verdict


@pytest.mark.parametrize("array", [np.full(3, np.nan, ml_dtypes.bfloat16), np.zeros(0, np.int32)])
def test_nothing_compared_is_inconclusive(check, array):
    tensor = f"tensor<{hk.TensorType.of(array)}>"
    report = check(f"func.func @main(%x: {tensor}) -> {tensor} {{ return %x : {tensor} }}", array)
    assert (report.verdict, report.exit_status) == ("inconclusive", 2)


def test_positive_inputs_are_tried_where_tame_ones_give_nan(comparer):
    text = """func.func @main(%x: $F) -> $F { %t = stablehlo.tanh %x : $F %z = stablehlo.constant dense<0.0> : tensor<f32>
      %m = stablehlo.reduce(%t init: %z) applies stablehlo.minimum across dimensions = [0] : ($F, tensor<f32>) -> tensor<f32>
      %b = stablehlo.broadcast_in_dim %m, dims = [] : (tensor<f32>) -> $F %r = stablehlo.sqrt %b : $F return %r : $F }"""
    report = comparer.explore(hk.parse(text.replace("$F", F)), trials=1)
    assert (report.verdict, report.finite_share, "positive" in report.generated) == ("agree", 1, True)


@pytest.mark.parametrize(("mark", "verdict"), [('"plus=1"', "mismatch"), ("unknown", "unspecified")])
def test_ties_hide_no_fault_past_the_iterations_that_are_stepped_through(check, monkeypatch, mark, verdict):
    monkeypatch.setattr("hlo_kit.differential.locate.control_flow._MOST_ROUNDS", 12)
    body = f"""{sort()} %last = stablehlo.constant dense<14> : tensor<i32>
      %late = stablehlo.compare EQ, %n, %last : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %y = "stablehlo.if"(%late) ({{ %bits = stablehlo.popcnt %s#1 : $I loc({mark}) stablehlo.return %bits : $I }},
        {{ stablehlo.return %s#1 : $I }}) : (tensor<i1>) -> $I
      %mask = stablehlo.constant dense<7> : $I %next = stablehlo.and %y, %mask : $I"""
    assert check(loop(body, 15), TIES).verdict == verdict
