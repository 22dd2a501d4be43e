import os
import subprocess
import sys
from pathlib import Path

import hlo_kit as hk


def run_pytest(folder, source, *options):
    (folder / "test_mine.py").write_text(source)
    roots = os.pathsep.join(map(str, (Path(hk.__file__).parents[1], Path(__file__).parents[1])))
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": roots}
    command = [sys.executable, "-m", "pytest", "-p", "hlo_kit.pytest_plugin", "-rA", *options]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True).stdout


def test_an_unrelated_run_imports_nothing_heavy(tmp_path):
    source = "import sys\ndef test(): assert not {'numpy', 'jaxlib', 'hlo_kit.ir'} & set(sys.modules)"
    assert "1 passed" in run_pytest(tmp_path, source)


def test_each_device_passes_fails_or_skips_visibly(tmp_path):
    source = (
        "import pytest, hlo_kit as hk\n"
        "def test_double(hlo_run): assert hlo_run(hk.build(lambda x: x + x, 'i32'), 2)[0] == 4\n"
        "@pytest.mark.hlo_devices('absent.npz')\n"
        "def test_own(hlo_device): assert False\n"
    )
    fakes = [f"tests.runtime.fakes:Failing[how={how}]" for how in ("crash", "decline")]
    output = run_pytest(tmp_path, source, "--hlo-on", ",".join(["interpreter", *fakes, "named.npz"]))
    assert "1 failed, 1 passed, 2 skipped, 1 error" in output
    assert "PASSED test_mine.py::test_double[interpreter]" in output
    assert all(
        reason in output for reason in ("SIGABRT", "not for me", "cannot read absent.npz", "cannot read named.npz")
    )
