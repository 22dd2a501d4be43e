import os
import subprocess
import sys

import jax
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.builder.batching import map_over_batch
from hlo_kit.ir import TensorType
from hlo_kit.sorting.blocks import elements_at_once, in_row_groups
from tests.building import assert_identical, evaluate


@pytest.mark.parametrize("shape", [(2, 9000), (6, 6000), (37, 1000), (44, 1000), (1000, 33)])
def test_row_groups_put_every_row_in_its_place(shape):
    x, offsets = np.arange(np.prod(shape), dtype=np.int32).reshape(shape), np.arange(shape[0], dtype=np.int32)

    def grouped(x, offsets):
        return in_row_groups(lambda rows: rows(x)[:, :2] + rows(offsets)[:, None], TensorType((len(x), 2), x.dtype), x)

    assert_identical(evaluate(grouped, x, offsets, target="cpu"), [x[:, :2] + offsets[:, None]])


def test_a_batch_counts_towards_size_where_its_entries_are_taken_at_once():
    sizes = []

    def entry(x):
        sizes.append(elements_at_once(x))
        return [x]

    def nested(x):
        return map_over_batch(entry, [x], [True])

    def main(small, large):
        return map_over_batch(nested, [small], [True]), map_over_batch(entry, [large], [True]), entry(small)

    hk.build(main, "2x3x5xf32", "2x100000xf32")
    assert set(sizes) == {30, 100_000}


def test_vmap_keeps_no_running_sums_of_many_short_rows():
    keys = jax.device_put(np.zeros((500, 2), np.uint32), jax.devices("cpu")[0])
    logits = jax.ShapeDtypeStruct((500, 2000), np.float32)
    compiled = jax.jit(jax.vmap(hk.to_jax(hk.random.categorical, "cpu"))).lower(keys, logits).compile()
    assert compiled.memory_analysis().temp_size_in_bytes < logits.size * 4


SHARDED = """
import math, re, jax, numpy as np, hlo_kit as hk
from jax.sharding import NamedSharding, PartitionSpec as P

mesh = jax.make_mesh((4,), ("batch",), axis_types=(jax.sharding.AxisType.Auto,))
for builder, shape, spec in [
    (lambda x: hk.top_k(x, 5)[1], (256, 1000), P("batch")),
    (lambda x: hk.random.sample(hk.random.key(0), x, top_k=40), (64, 8000), P("batch")),
    (lambda x: hk.argsort(x.astype("i32"), x), (3, 16, 1000), P(None, "batch")),
]:
    x = np.random.default_rng(0).normal(size=shape).astype("f4")
    placed, fn = jax.device_put(x, NamedSharding(mesh, spec)), jax.jit(hk.to_jax(builder))
    compiled = fn.lower(placed).compile()
    gathered = re.findall(r"\\[([\\d,]+)\\]\\S* all-gather", compiled.as_text())
    is_one_a_device = all(math.prod(map(int, sizes.split(","))) == mesh.size for sizes in gathered)
    print(is_one_a_device, np.array_equal(compiled(placed), fn(x)))
"""


@pytest.mark.slow
def test_a_plain_sharded_jit_gathers_no_rows():
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "4", "JAX_PLATFORMS": "cpu"}
    done = subprocess.run([sys.executable, "-c", SHARDED], env=environment, capture_output=True, text=True)
    assert done.stdout == "True True\n" * 3, done.stderr
