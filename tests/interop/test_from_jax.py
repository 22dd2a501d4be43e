import inspect
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.interop import JaxProgram, is_jax_program
from hlo_kit.interop.leaves import to_numpy
from hlo_kit.ir import source_of

TABLE = np.arange(3000, dtype=np.float32)
X = np.array([1, 2, 3], np.float32)


@partial(jax.jit, static_argnums=1)
def model(params, count, unused, key):
    scaled = params["x"] * params["scale"] + (params["x"][0] * TABLE)[-3:]
    return {"keys": jax.random.split(key, count), "y": scaled}


def arguments():
    return {"x": X, "scale": 2.0}, 3, np.zeros(5, np.int32), jax.random.key(7)


def assert_like_jax(results):
    for result, expected in zip(results, jax.tree.leaves(model(*arguments())), strict=True):
        np.testing.assert_array_equal(result, to_numpy(expected), strict=True)


def test_function_with_pytrees_static_unused_and_key_arguments():
    program = JaxProgram(model, arguments())
    assert [array.shape for array in program.inputs[:4]] == [(), (3,), (5,), (2,)]
    assert_like_jax(hk.run(program.module(), *program.inputs))
    assert_like_jax(program.eager(program.inputs))


@pytest.mark.parametrize("stage", [model.lower, jax.export.export(model, platforms=["tpu", "cpu"])])
def test_lowered_and_exported(stage):
    params, count, unused, key = arguments()
    staged = stage(params, count, unused, key)
    assert is_jax_program(staged)
    program = JaxProgram(staged, (params, unused, key))
    assert_like_jax(hk.run(program.module(), *program.inputs))
    assert JaxProgram(staged).inputs[:4] == [None] * 4
    with pytest.raises(UnsupportedError, match="eager needs the function"):
        program.eager(program.inputs)
    with pytest.raises(InputError, match="takes 4 arrays"):
        JaxProgram(staged, (X,))


def test_each_platform_gets_its_own_lowering_and_the_same_signature():
    def choose(x, y):
        return jax.lax.platform_dependent(cpu=lambda: x + 1, default=lambda: y * 2)

    program = JaxProgram(choose, (X, 10 * X))
    assert program.module("cpu").signature == program.module("cuda").signature
    np.testing.assert_array_equal(hk.run(program.module("cpu"), *program.inputs)[0], X + 1)
    np.testing.assert_array_equal(hk.run(program.module("cuda"), *program.inputs)[0], 20 * X)
    exported = JaxProgram(jax.export.export(jax.jit(choose), platforms=["cuda", "cpu"])(X, X), (X, 10 * X))
    np.testing.assert_array_equal(hk.run(exported.module("cpu"), *exported.inputs)[0], X + 1)


def test_polymorphic_export_runs_at_the_size_of_its_inputs():
    shape = jax.export.symbolic_shape("2*b")
    exported = jax.export.export(jax.jit(lambda x: x.reshape(-1, 2).sum(1)))(jax.ShapeDtypeStruct(shape, np.float32))
    executable = hk.compile(JaxProgram(exported).module())
    np.testing.assert_array_equal(executable(np.arange(6, dtype=np.float32))[0], [1, 5, 9])
    with pytest.raises(InputError, match="do not work out for 3xf32"):
        executable(X)


def test_python_numbers_stay_weakly_typed_when_eager():
    program = JaxProgram(lambda x, scale: x * scale, (X.astype(np.float16), 0.5))
    assert program.eager(program.inputs)[0].dtype == program.module().signature.outputs[0].dtype == np.float16


def test_types_stand_for_arrays_and_wide_values_narrow():
    program = JaxProgram(jnp.add, ("3xf32", np.ones(3)))
    assert program.inputs[0] is None
    assert program.inputs[1].dtype == np.float32


def test_ops_know_their_python_line():
    module, line = JaxProgram(lambda x: jnp.sin(x), (X,)).module(), inspect.currentframe().f_lineno
    (sine,) = (op for op in module.operations() if op.name == "stablehlo.sine")
    assert source_of(sine).startswith(f"{__file__}:{line}:")


def test_missing_arguments_are_an_input_error():
    with pytest.raises(InputError, match="cannot trace"):
        JaxProgram(lambda x: x)


def test_a_host_callback_is_unsupported():
    def noisy(x):
        jax.debug.print("{}", x, ordered=True)
        return x

    with pytest.raises(UnsupportedError, match="calls back into the Python process"):
        hk.run(JaxProgram(noisy, (X,)).module(), X)
