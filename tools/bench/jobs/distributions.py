"""Bits, keys and distributions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import jax
import numpy as np

import hlo_kit as hk
from tools.bench.job import KEY, Job, rng

_GOALS = {"bits": 3, "uniform": 3, "randint": 3, "normal": 2}


def _job(name: str, draw: Callable[[Any, Any], Any], numpy: Callable[[], Any] | None = None) -> Job:
    """`draw(random, key)` suits both libraries, since their arguments are the same."""
    return Job(
        name,
        lambda: [KEY],
        lambda key: draw(hk.random, key),
        {"jax.random": lambda key: draw(jax.random, key)},
        numpy and (lambda _: numpy()),
    )


def sweep(size: int) -> Iterator[Job]:
    shape, generator = (size,), rng()
    draws: dict[str, tuple[Callable[[Any, Any], Any], Callable[[], Any] | None]] = {
        "bits": (lambda r, key: r.bits(key, shape), lambda: generator.integers(2**32, size=size, dtype=np.uint32)),
        "uniform": (lambda r, key: r.uniform(key, shape), lambda: generator.random(size, np.float32)),
        "randint": (
            lambda r, key: r.randint(key, shape, 0, 1000),
            lambda: generator.integers(1000, size=size, dtype=np.int32),
        ),
        "normal": (lambda r, key: r.normal(key, shape), lambda: generator.standard_normal(size, np.float32)),
        "wide randint": (lambda r, key: r.randint(key, shape, 0, 1_500_000_000), None),
        "bf16 normal": (lambda r, key: r.normal(key, shape, "bfloat16"), None),
        "bernoulli": (lambda r, key: r.bernoulli(key, 0.3, shape), None),
        "gumbel": (lambda r, key: r.gumbel(key, shape), None),
        "exponential": (lambda r, key: r.exponential(key, shape), None),
        "split": (lambda r, key: r.split(key, size // 2), None),
    }
    for name, (draw, numpy) in draws.items():
        yield _job(f"{name}, {size:,}", draw, numpy)


def headline() -> Iterator[Job]:
    for job, goal in zip(sweep(2**24), _GOALS.values(), strict=False):
        yield replace(job, goals={"cpu": goal})

    def chain(random: Any, key: Any) -> list[Any]:
        subkeys = []
        for _ in range(32):
            key, subkey = random.split(key)
            subkeys.append(subkey)
        return [key, subkeys[-1]]

    yield _job("chain of 32 splits", chain)
