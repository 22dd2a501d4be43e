"""The interpreter, IREE and saved results."""

import ml_dtypes
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import DeviceError, UnsupportedError
from hlo_kit.runtime import open_backend
from hlo_kit.runtime.backends.saved import SavedResults
from tests.building import assert_identical
from tests.runtime.fakes import identity


@pytest.mark.hlo_devices("interpreter", "iree")
def test_element_types_keep_their_width_and_sign(hlo_run):
    inputs = [
        np.array([1 + 2**-40]),
        np.array([2**62 + 1, 2**63 - 1], np.uint64),
        np.array([[1.0078125]], ml_dtypes.bfloat16),
        np.array([1 + 2j, -3j], np.complex64),
        np.array(100, np.uint8),
        np.zeros((0, 3), np.float32),
    ]
    module = hk.build(lambda flags, *values: [~flags, *(value + value for value in values)], "2xi1", *inputs)
    assert_identical(hlo_run(module, [True, False], *inputs), [[False, True], *(value + value for value in inputs)])


@pytest.mark.hlo_devices("interpreter", "iree")
def test_an_op_that_is_missing_is_unsupported(hlo_device):
    with pytest.raises(UnsupportedError, match="cholesky"):
        hk.run(hk.build(hk.ops.cholesky, "2x2xf32"), np.eye(2, dtype=np.float32), on=hlo_device)


@pytest.mark.hlo_devices("iree")
def test_iree_sorts_past_its_default_stack(hlo_run):
    values = np.random.default_rng(0).permutation(20_000).astype(np.int32)
    module = hk.build(lambda x: hk.ops.sort(x, lambda a, b: a < b, is_stable=False), values)
    assert_identical(hlo_run(module, values), [np.sort(values)])


@pytest.mark.hlo_devices("interpreter", "iree")
def test_an_unknown_flag_is_an_error(hlo_device):
    with pytest.raises(DeviceError, match="no-such-flag"):
        open_backend(f"{hlo_device}[no-such-flag=1]").compile(identity("i32"))


def test_saved_results_answer_their_own_module_and_inputs_alone(tmp_path):
    module, inputs = identity("2xf32"), (np.array([np.nan, 1], np.float32),)
    runs = ((np.zeros(2, np.float32),), (np.ones(2, np.float32),))
    SavedResults("cuda", "jaxlib 9", module.text(), inputs, runs).save(tmp_path / "r.npz")
    backend = open_backend(str(tmp_path / "r.npz"))
    program = backend.compile(module)
    assert [program(*inputs)[0][0] for _ in range(3)] == [0, 1, 0]
    assert backend.version == "jaxlib 9"
    with pytest.raises(UnsupportedError, match="other inputs"):
        program(np.ones(2, np.float32))
    with pytest.raises(UnsupportedError, match="another module"):
        backend.compile(hk.build(lambda x: -x, "2xf32"))
