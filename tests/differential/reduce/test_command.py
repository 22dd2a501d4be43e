import shlex
import subprocess
import sys

import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

import hlo_kit as hk
from hlo_kit.cli.main import main
from hlo_kit.differential.cases import split_inputs
from hlo_kit.differential.reduce import Case
from hlo_kit.differential.reduce.faults import gist
from hlo_kit.differential.reduce.session import Session
from hlo_kit.runtime.tensors import format_tensor
from tests.differential.reduce.programs import STEPS, X, case_of, names_in
from tools.reduce_buried import BUGS, bury

DEVICES = "tests.differential.reduce.devices"
FAULTY = "tests.differential.faulty"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def large(tmp_path):
    """A popcnt in a branch in a loop, among calls and regions."""

    def turn(i, x):
        return lax.cond(i == 2, lambda: lax.population_count(x) + x, lambda: x + i)

    def program(x):
        y = lax.fori_loop(0, 4, turn, STEPS["call"](STEPS["argmax"](x)))
        return x * 2, STEPS["scatter"](y), jnp.sum(x)

    case_of(program, X).module.save("large.mlir")
    return tmp_path / "large.mlir"


def reduced(*arguments):
    assert main(["reduce", *map(str, arguments), "-o", "small.mlir"]) == 0
    module, inputs = split_inputs(hk.load("small.mlir"))
    return Case(module, inputs and tuple(inputs))


def test_a_mismatch_becomes_one_op_and_a_report_whose_command_fails_again(large, tmp_path, capsys):
    case = reduced(large, "--on", f"cpu,{FAULTY}:Planted[op=popcnt,plus=1]")
    assert names_in(case) == ["func.func", "popcnt", "func.return"]
    assert case.inputs[0].size == 1
    assert "s] test 1, " in capsys.readouterr().err
    report = (tmp_path / "small.md").read_text()
    for part in (
        "stablehlo.popcnt at small.mlir:3:",
        "## Inputs",
        "Results of the second",
        "a back end for tests",
        "jaxlib",
    ):
        assert part in report
    command = shlex.split(report.split("```text")[-1].strip("`\n"))
    assert command[:3] == ["hlo-kit", "diff", "small.mlir"]
    assert main(command[1:]) == 1


@pytest.mark.slow
def test_a_crash_stays_the_same_crash(large):
    case = reduced(large, "--on", f"cpu,{DEVICES}:Crashing")
    assert names_in(case) == ["func.func", "popcnt", "func.return"]
    assert 5 <= case.inputs[0].size <= 6


@pytest.mark.slow
def test_a_hang_is_reduced(tmp_path):
    case_of(lambda x: (lax.population_count(x + 1), x), np.int32(0)).module.save("large.mlir")
    case = reduced("large.mlir", "--on", f"cpu,{DEVICES}:Hanging", "--timeout", "4", "--input", "i32=-1")
    assert names_in(case) == ["func.func", "popcnt", "func.return"]
    assert "--timeout=4" in (tmp_path / "small.md").read_text()


@pytest.mark.slow
def test_the_threshold_of_a_flaky_sort_is_found():
    case_of(lambda x: lax.sort(x ^ 5, is_stable=False) + 1, np.zeros(131_072, np.int32)).module.save("large.mlir")
    on = f"cpu,{FAULTY}:CorruptsSorts[rate=0.3]"
    case = reduced("large.mlir", "--on", on)
    assert [array.shape for array in case.inputs] == [(100_000,)]
    assert case.structure.ops <= 2
    assert hk.diff("small.mlir", on=on).verdict == "flaky"


@pytest.mark.slow
@pytest.mark.hlo_devices("iree")
def test_a_real_bug_among_200_ops(hlo_device, tmp_path):
    (tmp_path / "large.mlir").write_text(bury(BUGS["gather"].text))
    case = reduced("large.mlir", "--on", f"cpu,{hlo_device}")
    assert "gather" in names_in(case)
    assert case.structure.ops <= 5
    assert main(["diff", "small.mlir", "--on", f"cpu,{hlo_device}"]) == 1


def test_agreement_is_nothing_to_reduce(large, tmp_path, capsys):
    assert main(["reduce", str(large), "--on", "cpu,cpu", "-o", "small.mlir"]) == 1
    assert "the verdict is agree" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["large.mlir"]


def test_a_script_is_the_test(large, tmp_path):
    (tmp_path / "my test.sh").write_text('echo "seen \\`\\`\\`"; grep -q popcnt "$1"')
    assert names_in(reduced(large, "--test", "my test.sh")) == ["func.func", "popcnt", "func.return"]
    assert "````text\nseen ```\n````" in (tmp_path / "small.md").read_text()


def test_a_script_may_be_after_what_preparation_refuses(tmp_path):
    (tmp_path / "large.mlir").write_text(bury('%bug = "acme.op"(%x) : (tensor<260xi32>) -> tensor<260xi32>', steps=5))
    assert names_in(reduced("large.mlir", "--test", "grep -q acme.op")) == ["func.func", "acme.op", "func.return"]


def test_the_best_case_is_on_disk_when_a_run_is_cut_short(large, tmp_path):
    (tmp_path / "test.py").write_text(
        "import os, signal, sys, time\n"
        "if os.path.exists('small.mlir') and 'scatter' not in open('small.mlir').read():\n"
        "    os.kill(os.getppid(), signal.SIGINT); time.sleep(1000)\n"
        "sys.exit('popcnt' not in open(sys.argv[1]).read())"
    )
    # A job in the background starts with SIGINT ignored.
    start = (
        "import signal, sys; from hlo_kit.cli.main import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    done = subprocess.run([sys.executable, "-c", start, "reduce", large, "--test", "test.py", "-o", "small.mlir"])
    assert done.returncode == 130
    assert "popcnt" in names_in(Case(hk.load("small.mlir")))
    report = (tmp_path / "small.md").read_text()
    assert "popcnt" in report and "scatter" not in report


def test_an_interrupted_comparison_reports_the_best_case(large, tmp_path):
    def interrupt_at_first_step(line):
        if line.startswith("test "):
            raise KeyboardInterrupt

    session = Session(hk.load(large), (), tmp_path / "small.mlir", interrupt_at_first_step)
    with pytest.raises(KeyboardInterrupt):
        session.by_comparison(["cpu", f"{FAULTY}:Planted[op=popcnt,plus=1]"])
    module, (x,) = split_inputs(hk.load("small.mlir"))
    report = (tmp_path / "small.md").read_text()
    assert "scatter" not in module.text() and module.text().strip() in report
    assert "interrupted" in report and format_tensor(np.bitwise_count(x.view("u4")).astype("i4") + 1) in report


def test_a_failing_self_checking_module_is_reduced(tmp_path):
    (tmp_path / "test.mlir").write_text("""
      func.func @other() { return }
      func.func @counts() {
        %x = stablehlo.constant dense<[1, 7]> : tensor<2xi32>
        %y = stablehlo.not %x : tensor<2xi32>
        %z = stablehlo.popcnt %y : tensor<2xi32>
        check.expect_eq_const %z, dense<[31, 29]> : tensor<2xi32>
        return
      }""")
    case = reduced("test.mlir", "--entry", "counts", "--on", f"cpu,{FAULTY}:Planted[op=popcnt,plus=1]")
    assert case.structure.ops == 1 and "popcnt" in names_in(case)


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["--test", "sh -c 'echo no luck; false'", "-o", "small.mlir"], 1, "no luck"),
        (["--test", "sh -c 'sleep 1000'", "--timeout", "0.1", "-o", "small.mlir"], 1, "nothing to reduce"),
        (["--test", "./absent", "-o", "small.mlir"], 2, "cannot run the test"),
        (["-o", "large.mlir"], 2, "would destroy"),
        (["-o", "absent/small.mlir"], 2, "folder that exists"),
        (["--on", "cpu,cpu,cpu", "-o", "small.mlir"], 2, "two devices"),
    ],
)
def test_mistakes(large, capsys, arguments, status, complaint):
    before = large.read_bytes()
    assert main(["reduce", "large.mlir", *arguments]) == status
    assert complaint in capsys.readouterr().err
    assert large.read_bytes() == before


def test_the_gist_of_a_message_ignores_shapes_and_names():
    assert gist("bad %add.3 of f32[4,5]{1,0} in tensor<4xf32>") == gist("bad %x of s32[] in tensor<i32>")
    assert gist("mixed in %r = f32[] reduce(%a), to_apply=%f") == gist("mixed in %s = f32[] map(%a), metadata={}")
    assert gist("no kernel") != gist("no layout")
    assert gist("killed by SIGABRT:\nF0102 pad.cc:12] Check failed") != gist(
        "killed by SIGABRT:\nF0102 dot.cc:12] Check"
    )
    assert gist("killed by SIGABRT:\nLLVM ERROR: no lanes") != gist("killed by SIGABRT:\nLLVM ERROR: no registers")
