from pathlib import Path
from xml.etree import ElementTree

import pytest

from hlo_kit.cli.main import main

CHECK = """func.func @f() {{
  %x = stablehlo.constant dense<2> : tensor<i32>
  %y = stablehlo.add %x, %x : tensor<i32>
  check.expect_eq_const %y, dense<{}> : tensor<i32>
  return
}}"""
BAD = "<b>&bad\x01.mlir"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.mlir").write_text(CHECK.format(4))
    Path(BAD).write_text(CHECK.format(5))
    Path("idle.mlir").write_text("func.func @main() { return }")
    Path("broken.txt").write_text("func.func")
    Path("known.txt").write_text("*bad*\n")
    Path("stale.txt").write_text("good.mlir\n")


@pytest.mark.parametrize(
    ("words", "status", "last_line"),
    [
        (["."], 1, "1 passed, 1 failed, 1 skipped"),
        ([".", "good.mlir", "-k", "not bad"], 0, "1 passed, 0 failed, 1 skipped"),
        ([".", "--expected-failures", "known.txt"], 0, "1 passed, 0 failed, 2 skipped"),
        (["good.mlir", "--expected-failures", "stale.txt"], 1, "0 passed, 1 failed, 0 skipped"),
        (["idle.mlir"], 2, "0 passed, 0 failed, 1 skipped"),
        (["good.mlir", "broken.txt"], 2, "1 passed, 1 failed, 0 skipped"),
        (["-k", "compare/i32/LT-edges"], 0, "1 passed, 0 failed, 0 skipped"),
    ],
)
def test_the_exit_status_and_the_last_line(capsys, words, status, last_line):
    assert main(["test", *words, "--on", "interpreter"]) == status
    assert capsys.readouterr().out.splitlines()[-1] == last_line


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.mlir"], "cannot read missing.mlir"),
        ([".", "-k", "nothing"], "none of the 3 cases matches"),
        ([".", "--html", "no/page.html"], "cannot write no/page.html"),
        ([".", "--on", "absent.npz"], "cannot read absent.npz"),
        ([".", "--export", "out"], "takes no PATH"),
    ],
)
def test_unusable_input_exits_2_before_anything_runs(capsys, words, message):
    assert main(["test", *words]) == 2
    output = capsys.readouterr()
    assert message in output.err
    assert not output.out


@pytest.mark.hlo_devices("h100")
def test_a_compiler_alone_passes_nothing(hlo_device, capsys):
    assert main(["test", "good.mlir", "--on", hlo_device]) == 2
    assert capsys.readouterr().out.endswith("0 passed, 0 failed, 1 skipped\n")


def test_reports_cover_each_device_and_keep_names_as_text():
    fives = "tests.runtime.fakes:Constant[value=5]"
    assert main(["test", ".", "--on", f"interpreter,{fives}", "--junit", "r.xml", "--html", "r.html"]) == 1
    suites = ElementTree.parse("r.xml").getroot()
    assert [[suite.get(key) for key in ("name", "tests", "failures", "skipped")] for suite in suites] == [
        ["interpreter", "3", "1", "1"],
        [fives, "3", "1", "1"],
    ]
    assert [case.get("name") for case in suites.findall("*/testcase[failure]")] == ["<b>&bad?.mlir", "good.mlir"]
    page = Path("r.html").read_text()
    assert page.count("✓ 1<") == page.count("✗0/1") == 2
    assert "&lt;b&gt;&amp;bad" in page
    assert not any(markup in page for markup in ("<b>", "<script", "http", "src="))
