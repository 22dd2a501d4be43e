import pytest

from hlo_kit.differential.suite.cases import Case, Result
from hlo_kit.differential.suite.selection import ExpectedFailures, name_filter
from hlo_kit.errors import InputError

NAMES = ["sort/f32/stable-33", "sort/f64/alone", "gather/complex<f32>/batched", "it's/a.mlir::f"]


@pytest.mark.parametrize(
    ("expression", "chosen"),
    [
        ("", [0, 1, 2, 3]),
        ("SORT", [0, 1]),
        (" sort and not f64", [0]),
        ("(alone or <f32>) and not x", [1]),
        ("it's", [3]),
    ],
)
def test_k(expression, chosen):
    assert [index for index, name in enumerate(NAMES) if name_filter(expression)(name)] == chosen


@pytest.mark.parametrize("expression", ["sort f32", "sort and", "(sort", "sort(f32)", "()", "(" * 5000])
def test_a_malformed_k_is_an_error(expression):
    with pytest.raises(InputError, match="cannot read -k"):
        name_filter(expression)


@pytest.mark.parametrize(
    ("line", "verdict", "reason"),
    [
        ("a.mlir::f  # why", "failed", "expected failure"),
        ("a.mlir", "failed", "expected failure"),
        ("dir/*.mlir on cpu", "failed", "expected failure"),
        ("a.mlir on cpu<0.12", "failed", "expected failure"),
        ("a.mlir on cpu>=0.9", "failed", "expected failure"),
        ("a.mlir on cpu>=0.12", "failed", "own"),
        ("a.mlir on iree", "failed", "own"),
        ("mlir", "failed", "own"),
        ("# a.mlir", "failed", "own"),
        ("a.mlir::f", "passed", "unexpected pass"),
        ("a.mlir", "passed", "own"),
        ("*", "passed", "own"),
        ("a.mlir::f", "skipped", "own"),
    ],
)
def test_expected_failures(tmp_path, line, verdict, reason):
    (tmp_path / "list").write_text(f"\n{line}\n", "utf-16", newline="\r\n")
    result = Result(Case("dir/a.mlir::f", "", "", list), "cpu[x=1]", verdict, "own")
    assert ExpectedFailures([tmp_path / "list"], must_fail=True).judge(result, "jaxlib 0.11.2").reason == reason
