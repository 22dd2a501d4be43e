import io
import json
import signal
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.cli.main import main
from hlo_kit.runtime.backends import cuda_compiler
from tests.runtime.fakes import OBEDIENT, identity, order


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hk.build(lambda x, y: (x + x, -y), "2xi64", "2x2xbf16").save("m.mlir")


def test_results_are_printed_written_and_saved(capsys):
    np.save("y.npy", np.array([[1, 2], [3, 0.5]], ml_dtypes.bfloat16))
    inputs = ["--input", "2xi64=1 4000000000", "--input", "@y.npy"]
    assert main(["run", "m.mlir", *inputs, "--output", "@x.npy", "--save", "r.npz"]) == 0
    assert capsys.readouterr() == ("2x2xbf16=[-1 -2][-3 -0.5]\n", "")
    assert np.load("x.npy").tolist() == [2, 8_000_000_000]
    assert main(["run", "m.mlir", *inputs, "--on", "r.npz", "--max-elements", "2"]) == 0
    assert capsys.readouterr().out == "2xi64=2 8000000000\n2x2xbf16=[-1 -2] ...\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--input", "2xi64=1"], "takes 2 input(s)"),
        (["--input", "2xi32=1", "--input", "2x2xbf16=1"], "must be 2xi64"),
        (["--input", "2xi64=x"], "input 0: 'x' is not a value of type i64"),
        (["--output", "x.npy"], "--output takes @FILE"),
        (["--output", "@x.npy", "--output", "@x.npy"], "cannot both go"),
        (["--output", "@x.npy", "--output", "@./x.npy"], "cannot both go"),
        (["--output", "@x.npz", "--save", "x.npz"], "cannot both go"),
        (["--output", "@no/x.npy"], "cannot write no/x.npy"),
        (["--save", "no/x.npz"], "cannot write no/x.npz"),
        (["--input", "2xi64", "--input", "2x2xbf16", "--output", "@."], "cannot write ."),
        (["--input", "2xi64", "--input", "2x2xbf16", *["--output", "-"] * 3], "has 2 result(s)"),
        (["--output", "@./m.mlir"], "would overwrite the module"),
        (["--save", "r"], "must end in .npz"),
    ],
)
def test_unusable_input_exits_2(capsys, options, message):
    assert main(["run", "m.mlir", "--on", "interpreter", *options]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("command", "message"), [("crash", "SIGABRT"), ("hang", "no answer in 1 s")])
def test_a_failing_back_end_exits_1(capsys, command, message):
    identity("i32").save("m.mlir")
    limit = ["--timeout", "1"] * (command == "hang")
    assert main(["run", "m.mlir", "--on", OBEDIENT, "--input", f"i32={order(command)[0]}", *limit]) == 1
    assert message in capsys.readouterr().err


def test_devices_lists_what_is_here_and_how_to_get_the_rest(capsys):
    assert main(["devices", "--format", "json"]) == 0
    devices = {device["name"]: device for device in json.loads(capsys.readouterr().out)}
    assert devices["cpu"]["available"] and devices["interpreter"]["available"]
    assert all(
        devices[name]["available"] or "pip install" in devices[name]["detail"] for name in ("cuda", "iree", "h100")
    )


@pytest.mark.parametrize(("variable", "value", "cpu"), [("JAX_PLATFORMS", "cuda", True), ("XLA_FLAGS", "--odd", False)])
def test_devices_outlives_a_jax_that_cannot_start(capsys, monkeypatch, variable, value, cpu):
    monkeypatch.setenv(variable, value)
    assert main(["devices", "--format", "json"]) == 0
    devices = {device["name"]: device for device in json.loads(capsys.readouterr().out)}
    assert devices["interpreter"]["available"] and devices["cpu"]["available"] == cpu
    assert cpu or "--odd" in devices["cpu"]["detail"]
    assert "AssertionError" not in devices["cuda"]["detail"]


def test_a_module_can_come_through_a_pipe(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(hk.build(lambda x: -x, "i32").portable())))
    assert main(["run", "-", "--on", "interpreter", "--input", "i32=3"]) == 0
    assert capsys.readouterr().out == "i32=-3\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_an_error(capsys, monkeypatch):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        assert main(["emit", "key", "5"]) == 2
    assert "No space left" in capsys.readouterr().err


def test_ctrl_c_while_a_command_loads_is_quiet(monkeypatch):
    monkeypatch.setattr("hlo_kit.cli.main.import_module", lambda name: signal.default_int_handler(signal.SIGINT, None))
    assert main(["run", "m.mlir"]) == 130


@pytest.mark.hlo_devices("h100")
def test_lower_names_each_kernel_at_its_line(hlo_device, capsys, tmp_path):
    hk.build(lambda x: hk.ops.sort(x, lambda a, b: a < b), "100000xi32").save("m.mlir")
    (tmp_path / "mine.txtpb").write_text((cuda_compiler._CARDS / "h100.txtpb").read_text(), "utf-16", newline="\r\n")
    assert main(["lower", "m.mlir", "--for", "mine.txtpb"]) == 0
    assert capsys.readouterr().out.startswith(
        "m.mlir:3:10: stablehlo.sort of 100000xi32: CUB radix sort\nCompiled, not run"
    )
    assert main(["lower", "m.mlir", "--hlo"]) == 0
    assert capsys.readouterr().out.startswith("HloModule")


@pytest.mark.hlo_devices("h100")
def test_lower_exits_1_when_the_compiler_fails(hlo_device, capsys):
    hk.build(lambda x: hk.ops.custom_call("nowhere", [x], ["i32"]), "i32").save("m.mlir")
    assert main(["lower", "m.mlir"]) == 1
    assert "nowhere" in capsys.readouterr().err


def test_lower_takes_only_a_card(capsys):
    assert main(["lower", "m.mlir", "--for", "cpu"]) == 2
    assert "--for takes h100" in capsys.readouterr().err
