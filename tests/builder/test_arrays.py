import jax
import jax.numpy as jnp
import numpy as np

import hlo_kit as hk
from hlo_kit import ops
from tests.building import KEY, assert_identical, evaluate

X = np.float32([[3, 1, 4], [1, 5, 9]])


def test_a_typed_key_is_its_key_data_as_a_type_and_as_a_constant():
    key = jax.random.key(1)
    keys = jax.random.split(key, 3)
    module = hk.build(lambda *given: (*given, hk.random.split(key, 3)), key, jax.eval_shape(lambda: keys))
    assert_identical(hk.run(module, key, keys), map(jax.random.key_data, (key, keys, keys)))


def test_jax_arrays_serve_as_indices_and_as_arguments_of_functions():
    rows = jnp.array([1, 0, -1])
    results = evaluate(lambda x: (x[rows], x[range(2)], ops.call(ops.add, x, jnp.asarray(X))), X)
    assert_identical(results, [X[[1, 0, -1]], X, X + X])


def test_python_numbers_among_themselves_take_the_most_general_dtype():
    results = evaluate(lambda x: (ops.select(x > 3, 0, -np.inf), ops.stack([True, 2])), X)
    assert_identical(results, [np.where(X > 3, 0, -np.inf).astype("f4"), np.int32([1, 2])])


def test_none_and_pythons_types_name_the_dtypes_that_they_do_in_jax():
    def draws(random, key):
        floats = [random.uniform(key, (3,), dtype) for dtype in (None, float)]
        return [*floats, random.randint(key, (3,), 0, 9, int), random.bits(key, (3,), None)]

    assert_identical(evaluate(lambda key: draws(hk.random, key), KEY), draws(jax.random, KEY))
