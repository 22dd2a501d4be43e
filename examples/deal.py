"""Build, lint and run a shuffle of a million cards, and check it against JAX's. Writes deal.mlir."""

import timeit

import jax
import numpy as np

import hlo_kit as hk


def deal(key, cards):
    return hk.random.shuffle(key, cards)


module = hk.build(deal, "2xui32", "1000000xi32")
module.save("deal.mlir")
print(f"deal.mlir: {len(hk.lint(module))} lint findings")

key, cards = hk.random.key(1), np.arange(1_000_000, dtype=np.int32)
ours, theirs = hk.compile(module, on="cpu"), jax.jit(jax.random.permutation)
with jax.default_device(jax.devices("cpu")[0]):
    (deck,) = ours(key, cards)
    np.testing.assert_array_equal(deck, theirs(key, cards))
    print(f"the deck begins {deck[:5].tolist()}, and equals JAX's")
    for name, call in {"hlo-kit": lambda: ours(key, cards), "JAX": lambda: np.asarray(theirs(key, cards))}.items():
        print(f"{name}: {min(timeit.repeat(call, number=1, repeat=3)) * 1e3:.0f} ms")
