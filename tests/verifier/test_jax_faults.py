"""Faults as a JAX user writes them, each beside its repair. Model-written and model-labelled."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import hlo_kit as hk

KEY, TABLE, INDICES = np.zeros(2, np.uint32), np.zeros(8, np.float32), np.zeros(5, np.int32)


def bits(key, dtype="uint32"):
    return jax.random.bits(key, (64,), dtype)


FAULTS = {
    "remainder of bytes": ("modulo-bias", lambda bad, key: bits(key, "uint8" if bad else "uint32") % 100, KEY),
    "huge span": ("modulo-bias", lambda bad, key: bits(key) % np.uint32(3_000_000_000 if bad else 1000), KEY),
    "own randint": (
        "modulo-bias",
        lambda bad, key: bits(key) % 10**9 if bad else jax.random.randint(key, (64,), 0, 10**9),
        KEY,
    ),
    "own uniform": (
        "draw-out-of-range",
        lambda bad, key: bits(key) / 2.0**32 if bad else jax.random.uniform(key, (64,)),
        KEY,
    ),
    "mod": ("index-limit-too-loose", lambda bad, x, i: x[jnp.mod(i, 9 if bad else 8)], TABLE, INDICES),
    "mod in a loop": (
        "index-limit-too-loose",
        lambda bad, x, i: jax.lax.scan(lambda total, j: (total + x[j % (9 if bad else 8)], None), 0.0, i)[0],
        *(TABLE, INDICES),
    ),
    "clip": ("index-limit-too-loose", lambda bad, x, i: x[jnp.clip(i, 0, 8 if bad else 7)], TABLE, INDICES),
    "where": ("index-limit-too-loose", lambda bad, x, i: x[jnp.where(i > 7 + bad, 0, i)], TABLE, INDICES),
    "cumsum": ("index-out-of-bounds", lambda bad, x: x[jnp.cumsum(jnp.array([2, 3, 3 if bad else 2]))], TABLE),
    "sort": (
        "false-unique-indices",
        lambda bad, x: x.at[jnp.sort(jnp.array([5, 2, 5 if bad else 3]))].add(1, unique_indices=True),
        TABLE,
    ),
    "argsort": (
        "false-sorted-indices",
        lambda bad, x: x.at[jnp.argsort(jnp.array([2, 7 if bad else 3, 5]))].get(indices_are_sorted=True),
        TABLE,
    ),
    "long loop": (
        "index-out-of-bounds",
        lambda bad, x: jax.lax.fori_loop(0, 300, lambda i, total: total + x[i + bad], 0.0),
        np.zeros(300, np.float32),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_and_its_repair_is_clean(name):
    rule, function, *arguments = FAULTS[name]
    bad, good = (hk.lint(lambda *xs, bad=bad: function(bad, *xs), *arguments, select="ALL") for bad in (True, False))
    assert ({found.rule for found in bad}, good) == ({rule}, [])
