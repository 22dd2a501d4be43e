"""Self-checking modules, from the file to the verdict."""

import os
from contextlib import closing

import pytest

import hlo_kit as hk
from hlo_kit.differential.suite.files import find_cases
from hlo_kit.differential.suite.lifting import with_constants_as_inputs
from hlo_kit.differential.suite.runner import Runner

FAKES = "tests.runtime.fakes"
SUM = """
  %a = stablehlo.constant dense<[1.0, 2.0]> : T
  %sum = stablehlo.add %a, %a : T
"""


def function(name, body, result=""):
    returned = "return %sum : T" if result else "return"
    return f"func.func @{name}() {result} {{{SUM}{body}\n  {returned}\n}}\n".replace(" T", " tensor<2xf32>")


def against(second, check):
    return f"  %want = stablehlo.constant dense<[2.0, {second}]> : T\n  {check}"


def call(name):
    return f"stablehlo.custom_call @check.{name}(%sum, %want) : ( T, T) -> ()"


RIGHT, WRONG = (f"  check.expect_eq_const %sum, dense<[2.0, {second}]> : T" for second in (4.0, 5.0))
IN_A_BRANCH = f"""  %zero = stablehlo.constant dense<0> : tensor<i32>
  "stablehlo.case"(%zero) ({{
  {WRONG}
    stablehlo.return
  }}) : (tensor<i32>) -> ()
"""
MODULES = {
    "const": (function("f", RIGHT), "passed"),
    "const wrong": (function("f", WRONG), "mismatch"),
    "second check wrong": (function("f", f"{RIGHT}\n{WRONG}"), "mismatch"),
    "two computed": (function("f", "  %n = stablehlo.negate %a : T\n  check.expect_eq %sum, %n : T"), "mismatch"),
    "almost": (function("f", against(4.00005, "check.expect_almost_eq %sum, %want : T")), "passed"),
    "almost wrong": (function("f", against(4.0005, "check.expect_almost_eq %sum, %want : T")), "mismatch"),
    "tolerance": (function("f", against(4.05, "check.expect_almost_eq %sum, %want, tolerance = 0.1 : T")), "passed"),
    "ulps": (
        function("f", against("0x40800005", "check.expect_close %sum, %want, max_ulp_difference = 5 : T, T")),
        "passed",
    ),
    "call": (function("main", against(4.0, call("expect_eq")), "-> T"), "passed"),
    "call close": (function("main", against("0x40800003", call("expect_close"))), "passed"),
    "call close wrong": (function("main", against("0x40800004", call("expect_close"))), "mismatch"),
    "call with result": (
        function("main", against(5.0, "%ok = stablehlo.custom_call @check.eq(%want, %sum) : ( T, T) -> tensor<i1>")),
        "mismatch",
    ),
    "in a callee": (function("main", "  call @f() : () -> ()") + function("f", WRONG), "mismatch"),
    "second function wrong": (function("f", RIGHT) + function("g", WRONG), "mismatch"),
    "never called": (function("main", "") + function("f", RIGHT), "no check"),
    "no check": (function("main", "", "-> T"), "no check"),
    "empty": ("", "no check"),
    "unknown check": (function("f", against(4.0, call("expect_magic"))), "cannot run"),
    "in a branch": (function("f", IN_A_BRANCH + RIGHT), "cannot run"),
    "wrong beside a branch": (function("f", IN_A_BRANCH + WRONG), "mismatch"),
    "recursive": (
        function("main", "  call @f() : () -> ()") + function("f", f"{RIGHT}\n  call @f() : () -> ()"),
        "cannot run",
    ),
    "arguments": (function("main", RIGHT).replace("main()", "main(%x: tensor<i1>)"), "cannot run"),
    "declined": (
        function("f", f"  stablehlo.custom_call @nowhere() {{has_side_effect = true}} : () -> ()\n{RIGHT}"),
        "unsupported",
    ),
    "one operand": (function("f", "  stablehlo.custom_call @check.expect_eq(%sum) : ( T) -> ()"), "unreadable"),
    "garbage": ("func.func {", "unreadable"),
}


def results_of(path, device="interpreter", **settings):
    with closing(Runner(device, **settings)) as runner:
        return {result.case.name.rpartition("/")[2]: result for result in runner.run(find_cases([str(path)]), jobs=2)}


def test_each_form_of_check_gets_its_verdict(tmp_path):
    for name, (text, _) in MODULES.items():
        (tmp_path / f"{name}.mlir").write_text(text)
    results = results_of(tmp_path)
    endings = {name.removesuffix(".mlir"): result.reason or result.verdict for name, result in results.items()}
    assert endings == {name: ending for name, (_, ending) in MODULES.items()}
    assert (
        results["const wrong.mlir"].message
        == "line 4: check.expect_eq_const: 1 of 2 elements differ: at [1] got 4, expected 5"
    )


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_the_parts_of_a_file_are_cases_of_their_own(tmp_path, encoding, newline):
    parts = [
        "// RUN: something\n",
        function("good", RIGHT),
        "nonsense\n",
        function("main", WRONG),
        function("main", RIGHT),
    ]
    (tmp_path / "a.mlir").write_text("// -----\n".join(parts), encoding, newline=newline)
    results = results_of(tmp_path / "a.mlir")
    reasons = {name: result.reason for name, result in results.items()}
    assert reasons == {"a.mlir::good": "", "a.mlir::2": "unreadable", "a.mlir::3": "mismatch", "a.mlir::4": ""}
    assert results["a.mlir::3"].message.startswith("line 15: ")


def test_bytecode_and_portable_artifacts_run_too(tmp_path):
    module = hk.parse(function("main", against(5.0, call("expect_eq"))))
    module.save(tmp_path / "a.mlirbc")
    module.save(tmp_path / "a.vhlo")
    assert [result.reason for result in results_of(tmp_path).values()] == ["mismatch"] * 2


def test_a_device_that_garbles_everything_alike_does_not_pass(tmp_path):
    expected = """func.func private @expected() -> tensor<2xf32> {
      %c = stablehlo.constant dense<[2.0, 4.0]> : tensor<2xf32>
      return %c : tensor<2xf32> }"""
    (tmp_path / "a.mlir").write_text(
        function("main", f"  %want = call @expected() : () -> T\n  {call('expect_eq')}") + expected
    )
    assert results_of(tmp_path, f"{FAKES}:Constant")["a.mlir"].reason == "mismatch"


def test_only_large_cases_are_repeated_unless_asked(tmp_path):
    for size in (4095, 4096):
        tensor = f"tensor<{size}xi32>"
        (tmp_path / f"{size}.mlir").write_text(
            f"""func.func @f() {{
              %x = stablehlo.constant dense<0> : {tensor}
              check.expect_eq_const %x, dense<0> : {tensor}
              return }}"""
        )
    device = f"{FAKES}:Constant[value=1,every=3]"
    assert results_of(tmp_path / "4095.mlir", device)["4095.mlir"].verdict == "passed"
    assert results_of(tmp_path / "4095.mlir", device, repeats=6)["4095.mlir"].message.startswith("wrong in 2 of 6 runs")
    assert results_of(tmp_path / "4096.mlir", device)["4096.mlir"].reason == "flaky"


@pytest.mark.parametrize(
    ("how", "settings", "ending"),
    [
        ("crash", {}, ("failed", "crash")),
        ("hang", {"timeout": 0.5}, ("failed", "timeout")),
        ("raise", {}, ("failed", "error")),
        ("decline", {"strict": True}, ("failed", "unsupported")),
    ],
)
def test_a_failing_device_does_not_stop_the_run(tmp_path, how, settings, ending):
    (tmp_path / "a.mlir").write_text("// -----\n".join([function("f", RIGHT)] * 3))
    results = results_of(tmp_path, f"{FAKES}:Failing[how={how}]", **settings)
    assert [(result.verdict, result.reason) for result in results.values()] == [ending] * 3


def test_constants_can_become_inputs(tmp_path):
    (tmp_path / "a.mlir").write_text(function("main", "  call @f() : () -> ()") + function("f", RIGHT))
    (case,) = find_cases([tmp_path])
    (trial,) = with_constants_as_inputs(case).load()
    assert "constant" not in trial.module.text()
    assert trial.checks[0].complaint(hk.run(trial.module, *trial.inputs)) is None


@pytest.mark.parametrize(
    ("check", "error", "verdict"),
    [
        ("expect_close", 4e-4, "passed"),
        ("expect_close", 6e-4, "failed"),
        ("expect_eq", 4e-4, "failed"),
    ],
)
def test_a_solve_may_be_off_by_a_few_roundings_of_its_largest_element(tmp_path, check, error, verdict):
    (tmp_path / "a.mlir").write_text(
        f"""func.func @main() {{
          %a = stablehlo.constant dense<1.0> : tensor<1x1xf32>
          %b = stablehlo.constant dense<[[1000.0, 0.0]]> : T
          %sum = "stablehlo.triangular_solve"(%a, %b) {{left_side = true, lower = true, unit_diagonal = false,
            transpose_a = #stablehlo<transpose NO_TRANSPOSE>}} : (tensor<1x1xf32>, T) -> T
          %want = stablehlo.constant dense<[[1000.0, {error:f}]]> : T
          {call(check)}
          return }}""".replace(" T", " tensor<1x2xf32>")
    )
    (case,) = find_cases([tmp_path])
    (trial,) = case.load()
    assert (trial.checks[0].complaint(hk.run(trial.module)) is None) == (verdict == "passed")


@pytest.mark.parametrize("suffix", [".mlir", ".mlirbc"])
def test_a_module_from_a_pipe_keeps_its_checks(suffix, tmp_path):
    hk.parse(function("main", against(4.0, call("expect_eq")))).save(path := tmp_path / f"sum{suffix}")
    reading, writing = os.pipe()
    os.write(writing, path.read_bytes())
    os.close(writing)
    (case,) = find_cases([f"/dev/fd/{reading}"])
    os.close(reading)
    assert [len(trial.checks) for trial in case.load()] == [1]
