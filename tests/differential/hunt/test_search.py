import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

import hlo_kit as hk
from hlo_kit.cli.main import main
from hlo_kit.differential.hunt import hunt, search
from hlo_kit.errors import DeviceError, InputError

PLANTED = "tests.differential.hunt.backends:Planted"
SMALL = {"seed": 4, "max_elements": 32, "jobs": 1}


def planted(bug):
    return f"{PLANTED}[bug={bug}]"


def cases_in(folder):
    return {path.parent.name: path.read_text() for path in folder.glob("*/case.mlir")}


def command_in(folder):
    (line,) = [line for line in (folder / "case.md").read_text().splitlines() if line.startswith("hlo-kit diff")]
    return shlex.split(line)[1:]


@pytest.fixture(scope="module")
def two_crashes(tmp_path_factory):
    return hunt([planted("two")], tmp_path_factory.mktemp("hunt"), programs=40, **SMALL)


def test_failures_are_reduced_and_grouped_by_cause(two_crashes):
    assert two_crashes.trail.sightings > len(two_crashes.findings)
    modules = [hk.load(path) for path in two_crashes.folder.glob("*/case.mlir")]
    ops = [[op.name for op in module.operations() if op.name.startswith("stablehlo.")] for module in modules]
    assert sorted([name for name in names if "constant" not in name] for names in ops) == [
        ["stablehlo.concatenate"],
        ["stablehlo.pad"],
    ]


def test_diff_reproduces_a_finding_as_its_report_says(two_crashes, monkeypatch, capsys):
    (folder,) = two_crashes.folder.glob("*cannot-pad*")
    monkeypatch.chdir(folder)
    assert main(command_in(folder)) == 1
    assert "cannot pad" in capsys.readouterr().out


def test_a_seed_replays_exactly_with_more_jobs_and_a_stop_on_the_way(two_crashes, tmp_path):
    hunt([planted("two")], tmp_path, programs=15, **SMALL)
    lines = []
    resumed = hunt([planted("two")], tmp_path, programs=40, say=lines.append, **{**SMALL, "jobs": 2})
    assert "resuming seed 4 at program 15" in lines
    assert cases_in(tmp_path) == cases_in(two_crashes.folder)
    assert (resumed.findings, resumed.trail.sightings) == (two_crashes.findings, two_crashes.trail.sightings)


def test_a_second_device_shows_a_wrong_result(tmp_path):
    devices = ["interpreter", planted("wrong")]
    ledger = hunt(devices, tmp_path, programs=40, **SMALL)
    (name,) = ledger.findings
    assert ledger.findings[name].description.endswith(" in reverse")
    assert hk.diff(tmp_path / name / "case.mlir", on=devices).verdict == "mismatch"


@pytest.mark.slow
def test_a_rewrite_shows_a_wrong_result_on_one_device(tmp_path, monkeypatch):
    (name,) = hunt(planted("folding"), tmp_path, programs=40, **SMALL).findings
    command = command_in(tmp_path / name)
    assert "rewrite=" in command[-1]
    monkeypatch.chdir(tmp_path / name)
    assert main(command) == 1


def test_a_failure_that_does_not_recur_is_counted_and_not_kept(tmp_path):
    ledger = hunt(f"{PLANTED}[bug=once,marker={tmp_path / 'died'}]", tmp_path / "out", programs=3, **SMALL)
    assert (ledger.trail.unconfirmed, ledger.findings) == (1, {})


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_hunt_keeps_its_findings_and_resumes(stop, tmp_path):
    words = ["hunt", "--on", planted("two"), "--seed=4", "--max-elements=32", "-j1", "-o", str(tmp_path)]
    with subprocess.Popen([sys.executable, "-m", "hlo_kit", *words, "--seconds=600"], stderr=subprocess.PIPE) as child:
        assert any(line.startswith(b"found: ") for line in child.stderr)
        assert main([*words, "--programs=1"]) == 2, "the folder is taken"
        child.send_signal(stop)
        assert b"Traceback" not in child.stderr.read()
    kept = cases_in(tmp_path)
    assert kept
    assert main([*words, "--programs=1"]) == 1
    assert cases_in(tmp_path).items() >= kept.items()


def test_the_time_limit_ends_a_hunt(tmp_path):
    assert hunt("interpreter", tmp_path, seconds=0.2, **SMALL).trail.programs > 0


def test_what_there_is_no_time_to_reduce_is_saved_whole_and_the_next_hunt_reduces_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(search, "_REDUCING_OVERTIME_SECONDS", 1000)
    monkeypatch.setattr(search, "_OVERTIME_SECONDS", 0)
    marker, out = tmp_path / "marker", tmp_path / "out"
    device = f"{PLANTED}[bug=stalls,marker={marker}]"
    words = ["hunt", "--on", device, "--programs=1", "--seed=4", "--timeout=1000", "-j1", "-o", str(out)]
    assert main([*words, "--seconds=0.5"]) == 1
    (saved,) = out.glob("unreduced-*.mlir")
    printed = capsys.readouterr().out
    assert f"hlo-kit reduce {saved} --on" in printed
    assert f"--timeout=1000 -o {saved.name[2:]}" in printed
    assert "1 yet to be reduced" in printed
    marker.write_text("go on")
    assert hk.diff(saved, on=[device, device]).verdict == "crash"
    monkeypatch.setattr(search, "_REDUCING_OVERTIME_SECONDS", 2)
    assert main([*words, "--seconds=1e-9"]) == 1  # However short it is, the next hunt gets past the lead.
    assert (len(cases_in(out)), saved.exists()) == (1, False)


def test_a_case_that_may_shrink_further_says_so(two_crashes, tmp_path, monkeypatch):
    def says_so(folder):
        return {"may shrink this case further" in path.read_text() for path in folder.glob("*/case.md")}

    monkeypatch.setattr(search, "_MOST_REDUCING_SECONDS", 1e-9)
    hunt(planted("two"), tmp_path, programs=min(f.program for f in two_crashes.findings.values()) + 1, **SMALL)
    assert (says_so(tmp_path), says_so(two_crashes.folder)) == ({True}, {False})


def test_a_clean_hunt_exits_with_0(tmp_path, capsys):
    assert main(["hunt", "--on=cpu,interpreter", "--programs=5", "--seed=4", "-j1", "-o", str(tmp_path)]) == 0
    assert capsys.readouterr().out.startswith("5 programs in ")


def test_a_device_that_declines_everything_is_not_called_clean(tmp_path, capsys):
    assert main(["hunt", "--on", planted("declines"), "--programs=3", "-j1", "-o", str(tmp_path)]) == 2
    assert "nothing was tested" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--on=cpu,iree,interpreter"], "one device or two"),
        (["--on=cpu,results.npz"], "saved results"),
        (["--seconds=nan"], "positive number"),
        (["--max-elements=2"], "from 16"),
        (["--timeout=0"], "positive number"),
        (["--on=no.such:Backend"], "cannot start"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_written(words, complaint, tmp_path, capsys):
    assert main(["hunt", *words, "-o", str(tmp_path / "out")]) == 2
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("content", ["{", "[]", json.dumps({"version": 2})])
def test_a_state_file_that_cannot_be_read_is_left_alone(content, tmp_path):
    (tmp_path / "hunt.json").write_text(content)
    with pytest.raises(InputError, match="cannot resume"):
        hunt("interpreter", tmp_path, programs=1, **SMALL)
    assert (tmp_path / "hunt.json").read_text() == content


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_finds_the_same(two_crashes, tmp_path):
    distributed = pytest.importorskip("distributed", reason="Dask is not installed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", scheduler_port=0, dashboard_address=None
    ) as cluster:
        victim, killed_at = cluster.workers[0].process.process, []

        def kill_at_the_first_finding(line):
            if line.startswith("found: ") and not killed_at:
                os.kill(victim.pid, signal.SIGKILL)
                (trail,) = json.loads((tmp_path / "hunt.json").read_text())["trails"].values()
                killed_at.append(trail["programs"])

        options = {**SMALL, "jobs": 2, "scheduler": cluster.scheduler_address, "say": kill_at_the_first_finding}
        ledger = hunt([planted("two")], tmp_path, programs=40, **options)
    assert killed_at[0] < ledger.trail.programs == 40
    assert cases_in(tmp_path) == cases_in(two_crashes.folder)


def test_a_scheduler_that_is_not_an_address_is_refused(tmp_path):
    pytest.importorskip("distributed", reason="Dask is not installed")
    with pytest.raises(DeviceError, match="cannot reach"):
        hunt("interpreter", tmp_path, scheduler="tcp://127.0.0.1:port")
