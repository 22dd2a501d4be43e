import json

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.cli.main import main
from hlo_kit.differential.cases import with_inputs
from hlo_kit.runtime.backends.saved import SavedResults

TEXT = """func.func @main(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %a = stablehlo.add %x, %y : tensor<3xi32>
  %r = stablehlo.abs %a : tensor<3xi32>
  return %r : tensor<3xi32>
}"""
DOUBLES = "interpreter,tests.differential.faulty:Planted[op=abs,times=2,device=interpreter]"
INPUTS = (np.int32([1, 2, 3]), np.int32([-1, 0, 1]))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "m.mlir").write_text(TEXT)
    return str(tmp_path / "m.mlir")


def diff(capsys, *words):
    status = main(["diff", *words, "--format", "json"])
    return status, json.loads(capsys.readouterr().out)


def test_a_mismatch_is_printed_with_its_line_and_elements(path, capsys):
    assert main(["diff", path, "--on", DOUBLES, "--input", "3xi32=1 2 3", "--input", "3xi32=-1 0 1"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("mismatch: ") and lines[0].endswith(f"stablehlo.abs at {path}:3:8")
    assert "differs in 2 of 3 elements" in lines[2]
    assert [line.split() for line in lines[4:6]] == [["[1]", "2", "4"], ["[2]", "4", "8"]]


def test_a_saved_case_needs_no_inputs(path, capsys):
    with_inputs(hk.load(path), INPUTS).save(path)
    status, report = diff(capsys, path, "--on", DOUBLES, "--no-locate")
    assert (status, report["verdict"], report["generated"], report["finding"]) == (1, "mismatch", None, None)
    assert report["difference"]["first"][0] == {"index": [1], "values": ["2", "4"]}


@pytest.mark.parametrize(("result", "status", "verdict"), [([0, 2, 4], 0, "agree"), ([0, 2, 5], 1, "mismatch")])
def test_saved_results_stand_in_for_a_device(path, capsys, result, status, verdict):
    SavedResults("cuda", "elsewhere", hk.load(path).text(), INPUTS, ((np.int32(result),),)).save(f"{path}.npz")
    actual, report = diff(capsys, path, "--on", f"interpreter,{path}.npz")
    assert (actual, report["verdict"]) == (status, verdict)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [("3xi32", "3000000000xi32", "memory budget"), ("stablehlo.abs %a :", "vendor.abs %a :", "m.mlir:3:8")],
)
def test_what_cannot_run_is_unsupported(tmp_path, capsys, old, new, reason):
    (tmp_path / "m.mlir").write_text(TEXT.replace(old, new))
    status, report = diff(capsys, str(tmp_path / "m.mlir"), "--on", "interpreter,interpreter")
    assert (status, report["verdict"], reason in report["summary"]) == (2, "unsupported", True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--on", "cpu"], "two devices"),
        (["--on", "interpreter,nonesuch.npz"], "nonesuch.npz"),
        (["--on", "interpreter,interpreter", "--input", "3xf32=1"], "input 0 must be 3xi32"),
        (["--on", "interpreter,interpreter", "--seed", "-1"], "seed"),
        (["--memory", "nan"], "memory budget"),
    ],
)
def test_unusable_input_is_one_line(path, capsys, words, message):
    assert main(["diff", path, *words]) == 2
    assert message in capsys.readouterr().err
