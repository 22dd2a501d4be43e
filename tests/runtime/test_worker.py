import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import BackendError, DeviceError, InputError, UnsupportedError
from hlo_kit.ir.types import DTYPES
from hlo_kit.runtime import Worker
from hlo_kit.runtime.wire import Channel
from tests.building import assert_identical
from tests.runtime.fakes import OBEDIENT, eventually, identity, is_running, order

MODULE = identity("i32")


@pytest.fixture(scope="module")
def worker():
    with Worker(OBEDIENT) as started:
        yield started


@pytest.fixture(scope="module")
def cpu():
    with Worker("cpu") as started:
        yield started


def pid_of(worker):
    return int(worker.run(MODULE, order("answer")).unwrap()[0])


def test_one_process_serves_many_runs_and_survives_a_refusal(worker):
    first = pid_of(worker)
    assert worker.run(MODULE, order("decline")).status == "unsupported"
    assert pid_of(worker) == first
    assert worker.version == "obedient 1.0"


@pytest.mark.parametrize(
    ("command", "status", "message", "error"),
    [
        ("crash", "crash", "the process was killed by SIGABRT:\nCheck failed: my last words", BackendError),
        ("exit", "crash", "the process exited with status 3", BackendError),
        ("raise", "error", "RuntimeError: internal fault", BackendError),
        ("decline", "unsupported", "not for me", UnsupportedError),
        ("wrong type", "error", "the back end returned (f32) where @main returns (i32)", BackendError),
    ],
)
def test_a_failure_is_an_outcome_and_the_next_run_works(worker, command, status, message, error):
    for _ in range(2):  # The second message holds nothing of the first.
        outcome = worker.run(MODULE, order(command))
        assert (outcome.status, outcome.message, outcome.stage) == (status, message, "run")
    with pytest.raises(error):
        outcome.unwrap()
    assert is_running(pid_of(worker))


def test_a_hang_times_out_and_keeps_the_runs_that_finished(worker):
    pid = pid_of(worker)
    outcome = worker.run(MODULE, order("hang the second time"), repeats=3, timeout=2)
    assert (outcome.status, len(outcome.runs)) == ("timeout", 1)
    assert not is_running(pid)
    assert pid_of(worker) != pid


def test_a_run_that_the_caller_abandons_does_not_answer_the_next(worker, monkeypatch):
    worker.started()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Channel, "receive", lambda _: sys.exit())
        worker.run(MODULE, order("decline"))
    assert worker.run(MODULE, order("answer")).status == "ok"


def test_flags_apply_to_one_run(worker):
    pid = pid_of(worker)
    assert worker.run(MODULE, order("answer"), flags={"offset": "5"}).outputs[0] == pid + 5
    assert pid_of(worker) == pid


def test_threads_take_turns(worker):
    with ThreadPoolExecutor(4) as pool:
        offsets = pool.map(lambda n: worker.run(MODULE, order("answer"), flags={"offset": str(n)}), range(12))
        assert [int(outcome.outputs[0]) - pid_of(worker) for outcome in offsets] == list(range(12))


def test_wrong_inputs_and_limits_are_the_callers_error(worker):
    with pytest.raises(InputError, match="input 0 must be i32, but is f32"):
        worker.run(MODULE, [np.float32(0)])
    with pytest.raises(InputError, match="positive number of seconds"):
        Worker("cpu", timeout=float("nan"))


def test_tensors_larger_than_memory_are_refused_before_they_are_copied(worker):
    huge = np.broadcast_to(np.float32(0), (2**42,))
    outcome = worker.run(identity(huge), [huge])
    assert outcome.status == "unsupported"
    assert "this machine has" in outcome.message


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_its_parent(tmp_path, ending):
    pids = tmp_path / "pids"
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from hlo_kit.runtime import Worker; from tests.runtime.fakes import *\n"
        f"Worker(OBEDIENT + '[pids={pids}]').run(identity('i32'), order('hang'))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as parent:
        eventually(lambda: pids.exists() and pids.read_text().endswith("\n"))
        family = pids.read_text().split()
        assert all(map(is_running, family))
        parent.send_signal(ending)
    eventually(lambda: not any(map(is_running, family)))


def test_closing_ends_the_process_and_refuses_more_work():
    with Worker(OBEDIENT) as worker:
        pid = pid_of(worker)
    assert not is_running(pid)
    with pytest.raises(DeviceError, match="closed"):
        pid_of(worker)


@pytest.mark.parametrize(
    ("device", "message"),
    [
        ("no.such.module:Backend", "cannot start the back end"),
        ("pathlib:Path", "is not a back end: it has no compile and no version"),
        (f"{OBEDIENT}[colour=red]", "unexpected keyword argument 'colour'"),
        ("interpreter[python=/no/such/python]", "cannot start /no/such/python"),
        ("interpreter[python=false]", "cannot start interpreter"),
    ],
)
def test_a_device_that_cannot_start_says_why_and_leaves_no_files(device, message, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(DeviceError, match=message):
        Worker(device).started()
    assert not list(tmp_path.iterdir())


def test_a_back_end_in_a_file_and_in_another_python(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import sys\nclass Mine:\n  version = sys.prefix\n  def compile(self, module): return lambda x: [x * 2]\n"
    )
    with Worker(f"{tmp_path}/mine.py:Mine[python={sys.prefix}]") as worker:
        assert worker.run(MODULE, [21]).outputs == (42,)
        assert worker.version == sys.prefix


def test_every_element_type_crosses_bit_for_bit(cpu):
    random = np.random.default_rng(0)
    dtypes = [dtype for name, dtype in DTYPES.items() if not name.startswith("f6")]
    inputs = [random.integers(1, 60_000, (3, 2)).astype(dtype).T for dtype in dtypes]
    inputs += [np.zeros((0, 3), np.float32), np.array(2**63 + 1, np.uint64), random.random(100_000)]
    assert_identical(cpu.run(identity(*inputs), inputs).unwrap(), inputs)


def test_a_donated_input_can_be_repeated(cpu):
    module = hk.parse("""func.func @main(%x: tensor<4xi32> {tf.aliasing_output = 0 : i32}) -> tensor<4xi32> {
      %y = stablehlo.add %x, %x : tensor<4xi32>
      return %y : tensor<4xi32> }""")
    assert [run[0].tolist() for run in cpu.run(module, [[1, 2, 3, 4]], repeats=3).runs] == [[2, 4, 6, 8]] * 3


def test_a_pass_can_be_named_and_switched_off(cpu):
    module = hk.build(lambda x: x / 3.0, "4xf32")
    assert "algsimp" in cpu.passes(module)
    assert " divide(" not in cpu.optimized_hlo(module)
    assert " divide(" in cpu.optimized_hlo(module, flags={"xla_disable_hlo_passes": "cse,algsimp"})


def test_xla_refusals_and_bad_flags_are_told_from_faults(cpu):
    module = hk.build(lambda x: hk.ops.custom_call("nowhere", [x], ["i32"]), "i32")
    outcome = cpu.run(module, [1])
    assert outcome.status == "unsupported"
    assert "nowhere" in outcome.message
    with pytest.raises(DeviceError, match="xla_no_such_flag"):
        cpu.run(MODULE, [1], flags={"xla_no_such_flag": "1"})
    assert cpu.run(MODULE, [1], flags={"xla_cpu_enable_fast_math": "true"}).outputs == (1,)
