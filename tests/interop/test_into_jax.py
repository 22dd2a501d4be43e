import os
import subprocess
import sys
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import hlo_kit as hk
from tests.building import assert_identical

CARDS = np.arange(3000, dtype=np.int32)
shuffle = hk.to_jax(hk.random.shuffle)


def test_it_runs_eagerly_and_under_jit_with_typed_or_raw_keys():
    key = jax.random.key(3)
    with jax.disable_jit():
        op_by_op = shuffle(key, CARDS)
    results = [shuffle(key, CARDS), jax.jit(shuffle)(key, CARDS), shuffle(hk.random.key(3), x=CARDS), op_by_op]
    assert_identical(jax.device_get(results), [jax.random.permutation(key, CARDS)] * 4)


def test_pytrees_come_and_go_and_other_arguments_are_static():
    scale = hk.to_jax(lambda tree, factor, name: {name: (tree["x"] * factor, None)})
    assert scale({"x": jnp.float32(2)}, 3, "y") == {"y": (6, None)}


def test_static_arguments_that_are_equal_but_trace_differently_are_kept_apart():
    scale = hk.to_jax(lambda x, factor: x * factor)
    assert [np.signbit(scale(jnp.float32(1), zero)) for zero in (0.0, -0.0)] == [False, True]


def test_a_function_may_close_over_a_key_but_not_over_a_tracer():
    def deal(key):
        return hk.to_jax(lambda cards: hk.random.shuffle(key, cards))(CARDS)

    key = jax.random.key(3)
    assert_identical([np.asarray(deal(key))], [jax.random.permutation(key, CARDS)])
    with pytest.raises(TypeError, match="pass it as an argument"):
        jax.jit(deal)(key)


def test_a_scan_carries_its_key():
    def roll(split, randint, key, _):
        key, subkey = split(key)
        return key, randint(subkey, (2,), 0, 6)

    ours = partial(roll, hk.to_jax(hk.random.split), hk.to_jax(hk.random.randint))
    theirs = partial(roll, jax.random.split, jax.random.randint)
    assert_identical(*(jax.device_get(jax.lax.scan(step, hk.random.key(5), length=3)) for step in (ours, theirs)))


def test_vmap_nests_and_maps_any_axis():
    keys, x = jax.random.split(jax.random.key(0), (2, 3)), jnp.arange(60.0).reshape(20, 3)

    def mapped(fn):
        return jax.jit(jax.vmap(jax.vmap(fn, (0, 1)), (0, None)))(keys, x)

    assert_identical([np.asarray(mapped(shuffle))], [mapped(jax.random.permutation)])


def test_the_module_is_tuned_for_the_platform_that_jax_lowers_for():
    def packs_keys_with_indices(fn, platform):
        return "ui64" in jax.jit(fn).trace(CARDS).lower(lowering_platforms=(platform,)).as_text()

    assert packs_keys_with_indices(hk.to_jax(hk.argsort), "cpu")
    assert not packs_keys_with_indices(hk.to_jax(hk.argsort), "cuda")
    assert not packs_keys_with_indices(hk.to_jax(hk.argsort, "cuda"), "cpu")


def test_integer_results_do_not_stop_differentiation():
    gradient = jax.grad(lambda x: x[hk.to_jax(hk.argsort)(x)[0]])(jnp.float32([3, 1, 2]))
    assert gradient.tolist() == [0, 1, 0]


def test_64_bit_values_are_never_cut_silently():
    with pytest.raises(TypeError, match="enable_x64"):
        hk.to_jax(hk.random.key)(np.uint64([2**40]))
    with pytest.raises(TypeError, match="enable_x64"):
        hk.to_jax(hk.random.bits)(hk.random.key(0), (2,), "ui64")
    with jax.enable_x64(True):
        assert hk.to_jax(hk.random.key)(np.uint64([2**40])).tolist() == [[256, 0]]


SHARDED = """
import jax, numpy as np, hlo_kit as hk
from jax.sharding import NamedSharding, PartitionSpec as P

def draw(key, seeds, logits):
    return hk.random.sample(hk.random.key(seeds), logits, top_p=0.9), hk.argsort(logits), hk.random.bits(key, 2)

draw = hk.to_jax(draw)
inputs = hk.random.key(0), np.arange(16, dtype="i4"), np.random.default_rng(0).normal(size=(16, 3000)).astype("f4")
for axis_type in (jax.sharding.AxisType.Auto, jax.sharding.AxisType.Explicit):
    mesh = jax.make_mesh((8,), ("batch",), axis_types=(axis_type,))
    specs = (P(), P("batch"), P("batch"))
    placed = [jax.device_put(x, NamedSharding(mesh, spec)) for x, spec in zip(inputs, specs)]
    sharded = jax.jit(jax.shard_map(lambda *xs: draw(*xs)[:2], mesh=mesh, in_specs=specs, out_specs=P("batch")))
    assert "all-gather" not in sharded.lower(*placed).compile().as_text()
    for split, whole in zip(sharded(*placed), draw(*inputs)):
        assert len(split.sharding.device_set) == 8 and np.array_equal(split, whole)
try:
    jax.shard_map(draw, mesh=mesh, in_specs=specs, out_specs=P())(*placed)
except ValueError:
    print("JAX knows that the results vary")
"""


@pytest.mark.slow
def test_shard_map_over_eight_devices_gathers_nothing():
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "8", "JAX_PLATFORMS": "cpu"}
    done = subprocess.run([sys.executable, "-c", SHARDED], env=environment, capture_output=True, text=True)
    assert done.stdout == "JAX knows that the results vary\n", done.stderr
