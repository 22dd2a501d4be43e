"""Shuffles and `choice`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import jax
import numpy as np

import hlo_kit as hk
from tools.bench.job import KEY, Job, floats, rng


def _shuffle(size: int, method: Any) -> Job:
    return Job(
        f"shuffle by {method}, {size:,}",
        lambda: [KEY, np.arange(size, dtype=np.int32)],
        partial(hk.random.shuffle, method=method),
        {"permutation": jax.random.permutation},
        lambda _, cards: rng().permutation(cards),
    )


def _choice(size: int, draws: int) -> Job:
    def by_top_k(key: Any) -> Any:
        return jax.lax.top_k(jax.random.uniform(key, (size,)), draws)[1]

    return Job(
        f"choice of {draws:,} from {size:,}",
        lambda: [KEY],
        lambda key: hk.random.choice(key, size, (draws,), replace=False),
        {"choice": lambda key: jax.random.choice(key, size, (draws,), replace=False), "top_k": by_top_k},
        lambda _: rng().choice(size, draws, replace=False),
    )


def _weighted_choice(size: int, draws: int, replacing: bool) -> Job:
    return Job(
        f"weighted choice of {draws:,} from {size:,}, {'with' if replacing else 'no'} replacement",
        lambda: [KEY, abs(floats(size))],
        lambda key, p: hk.random.choice(key, size, (draws,), replacing, p),
        {"choice": lambda key, p: jax.random.choice(key, size, (draws,), replacing, p)},
    )


def headline() -> Iterator[Job]:
    for size in (10**6, 2**20 + 1):
        yield replace(_shuffle(size, "sort"), goals={"cpu": 2})
        yield replace(_shuffle(size, "bijection"), goals={"cpu": 8, "cuda": 2})
    yield replace(_choice(10**6, 1000), goals={"cpu": 20})


def sweep(size: int) -> Iterator[Job]:
    side = math.isqrt(size)
    for method in ("sort", "bijection"):
        yield _shuffle(size, method)
        yield Job(
            f"shuffle by {method}, each row of [{side},{side}]",
            lambda: [KEY, floats(side, side)],
            partial(hk.random.shuffle, axis=1, independent=True, method=method),
            {"permutation": partial(jax.random.permutation, axis=1, independent=True)},
        )
    for draws in (side, size // 2):
        yield _choice(size, draws)
        yield _weighted_choice(size, draws, True)
        yield _weighted_choice(size, draws, False)
