import jax
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.sorting.reductions import highest, summed
from tests.building import KEY, TARGETS, assert_identical, evaluate


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("length", [1, 32, 33, 1001])
def test_reductions_equal_numpys(length, target):
    x = np.random.default_rng(0).integers(2**64, size=(35, length), dtype=np.uint64)
    actual = evaluate(lambda x: (summed(x), highest(x), highest(x, 0)), x, target=target)
    assert_identical(actual, [x.sum(1), x.max(1), x.max(0)])


@pytest.mark.parametrize(
    "builder",
    [
        hk.random.categorical,
        lambda key, logits: hk.random.sample(key, logits, top_p=0.9),
        lambda _, logits: hk.top_k(logits, 50),
    ],
)
def test_xla_still_keeps_no_copy_of_the_terms(builder):
    logits = jax.ShapeDtypeStruct((32, 32_000), np.float32)
    compiled = jax.jit(hk.to_jax(builder, "cpu")).lower(jax.device_put(KEY, jax.devices("cpu")[0]), logits).compile()
    assert compiled.memory_analysis().temp_size_in_bytes < logits.size * 2
