import jax
import jax.numpy as jnp
import ml_dtypes
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import DeviceError, InputError, UnsupportedError
from hlo_kit.runtime import open_backend
from tests.building import assert_identical
from tests.runtime.fakes import identity


def test_wide_and_narrow_values_arrive_and_return_exactly(hlo_device):
    inputs = [
        np.array([2**63 + 1, 2**64 - 2], np.uint64),
        np.array([-(2**62) - 1]),
        np.array([np.pi, 1e300]),
        np.array([1.0078125, -3e38], ml_dtypes.bfloat16),
    ]
    results = hk.run(hk.build(lambda *values: [value + value for value in values], *inputs), *inputs, on=hlo_device)
    with np.errstate(over="ignore"):
        assert_identical(results, [value + value for value in inputs])
    assert isinstance(results, tuple)
    assert not jax.config.jax_enable_x64


def test_results_can_stay_on_the_device(hlo_device):
    double = hk.compile(hk.build(lambda x: x + x, "3xi64"), on=hlo_device)
    host = np.array([1, 2, 2**40])
    (placed,) = double.put(host)
    host[0] = 100
    (result,) = double.on_device(*double.on_device(placed))
    assert isinstance(result, jax.Array)
    assert np.asarray(result).tolist() == [4, 8, 2**42]
    assert double(result)[0].tolist() == [8, 16, 2**43]


@pytest.mark.parametrize(
    "given",
    [
        np.arange(6, dtype=np.int32).reshape(3, 2).T,
        np.arange(12, dtype=np.int32).reshape(2, 6)[::-1, ::-2],
        np.broadcast_to(np.int32(7), (2, 3)),
        np.arange(6, dtype=">i4").reshape(2, 3),
        [[1, 2, 3], [4, 5, 6]],
    ],
    ids=["transposed", "reversed", "broadcast", "big-endian", "list"],
)
def test_any_layout_gives_the_same_values(given):
    assert hk.run(identity("2x3xi32"), given)[0].tolist() == np.asarray(given).tolist()


def test_jax_arrays_and_typed_keys_are_taken(hlo_device):
    results = hk.run(identity("2xui32", "2xf32"), jax.random.key(5), jnp.ones(2), on=hlo_device)
    assert [result.tolist() for result in results] == [[0, 5], [1, 1]]


def test_a_result_does_not_change_with_its_input():
    given = np.zeros(4096, np.float32)
    (result,) = hk.run(identity(given), given)
    given += 1
    assert not result.any()


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ([], r"takes 1 input\(s\) \(2xui8\), but got 0"),
        ([np.zeros(2, np.int8)], "input 0 must be 2xui8, but is 2xi8"),
        ([np.zeros((1, 2), np.uint8)], "but is 1x2xui8"),
        ([np.array(["a", "b"])], "but is an array of <U1"),
        ([[1, 256]], "cannot hold"),
        ([[1, -1]], "cannot hold"),
        ([[1, 2.5]], "cannot hold"),
        ([[1, [2]]], "cannot hold"),
        ([None], "cannot hold"),
    ],
)
def test_every_call_checks_its_inputs(inputs, message):
    executable = hk.compile(identity("2xui8"))
    executable(np.zeros(2, np.uint8))
    with pytest.raises(InputError, match=message):
        executable(*inputs)


def test_donation_never_takes_the_callers_array():
    module = hk.parse("""func.func @main(%x: tensor<4xf32> {jax.buffer_donor = true}) -> tensor<4xf32> {
      %y = stablehlo.negate %x : tensor<4xf32>
      return %y : tensor<4xf32> }""")
    program, given = open_backend("cpu").compile(module), jnp.ones(4)
    assert [program(given)[0].tolist() for _ in range(2)] == [[-1] * 4] * 2
    assert given.tolist() == [1] * 4


@pytest.mark.parametrize(
    ("device", "message"),
    [
        ("gpgpu", "hlo-kit devices"),
        ("cpu:99", "numbered from 0"),
        ("./none.so", "no PJRT plugin at"),
        ("", "not a device"),
    ],
)
def test_an_absent_device_is_an_error(device, message):
    with pytest.raises(DeviceError, match=message):
        hk.run(identity("i32"), 1, on=device)


def test_a_file_that_is_no_plugin_is_an_error(tmp_path):
    (tmp_path / "plugin.so").write_text("not a library")
    with pytest.raises(DeviceError, match="cannot start the PJRT plugin"):
        hk.run(identity("i32"), 1, on=str(tmp_path / "plugin.so"))


def test_cuda_is_a_gpu_or_says_what_to_install():
    try:
        assert open_backend("cuda").device.platform == "gpu"
    except DeviceError as error:
        assert "pip install 'hlo-kit[cuda13]'" in str(error)


def test_the_interpreter_runs_apart_and_holds_no_device_arrays():
    executable = hk.compile(hk.build(lambda x: x * x, "2xi32"), on="interpreter")
    assert executable(jnp.array([2, 3]))[0].tolist() == [4, 9]
    with pytest.raises(UnsupportedError, match="keeps no arrays"):
        executable.put([2, 3])


@pytest.mark.parametrize(("spelling", "given"), [("f16", 1e10), ("f8E4M3FN", 1000), ("2xf32", [1, 1e39]), ("i4", 8)])
def test_a_python_number_that_does_not_fit_is_refused(spelling, given):
    with pytest.raises(InputError, match="cannot hold"):
        hk.run(hk.build(lambda x: x, spelling), given)


@pytest.mark.parametrize(
    ("spelling", "given", "ending"),
    [
        (
            "4xf16",
            [0, 0, -1e9, 1e6],
            "-1000000000.0: the type's largest finite number is 65504; for an infinity, give -inf",
        ),
        ("f8E4M3FN", np.inf, "inf: the type's largest finite number is 448"),
        ("2x2xi8", [[1, 2], [3, 300]], "300"),
        ("2xf32", [1, "2"], "this list"),
    ],
)
def test_a_refusal_names_the_number(spelling, given, ending):
    with pytest.raises(InputError) as refusal:
        hk.run(identity(spelling), given)
    assert str(refusal.value).endswith(f"cannot hold {ending}")


def test_any_real_number_that_fits_is_a_float():
    given = [2**70, jax.numpy.bfloat16.dtype.type(1.5), np.int8(3), float("-inf"), np.longdouble(2)]
    assert hk.run(hk.build(lambda x: x, "5xf32"), given)[0].tolist() == [2.0**70, 1.5, 3, -np.inf, 2]


def test_a_call_under_jit_points_to_to_jax():
    with pytest.raises(InputError, match=r"hk\.to_jax"):
        jax.jit(lambda x: hk.run(hk.build(lambda x: x, "f32"), x))(1.0)
