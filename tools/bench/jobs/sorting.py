"""Sorts. JAX may use its unstable sort wherever that gives the same job's answer."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import hlo_kit as hk
from tools.bench.job import Job, floats, rng


def _sort(name: str, *shape: int, dtype: Any = np.float32, axis: int = -1) -> Job:
    return Job(
        name,
        lambda: [(floats(*shape) * 1e4).astype(dtype)],
        partial(hk.sort, axis=axis),
        {"stable": partial(jnp.sort, axis=axis), "unstable": partial(jnp.sort, axis=axis, stable=False)},
        partial(np.sort, axis=axis),
    )


def _argsort(name: str, *shape: int, dtype: Any = np.float32, axis: int = -1) -> Job:
    return Job(
        name,
        lambda: [(rng().standard_normal(shape) * 1e4).astype(dtype)],
        partial(hk.argsort, axis=axis),
        {"argsort": partial(jnp.argsort, axis=axis, dtype=np.int32)},
        partial(np.argsort, axis=axis, kind="stable"),
    )


def _two_keys(size: int, span: int = 1000) -> Job:
    def by_lexsort(library: Any, *operands: Any) -> list[Any]:
        order = library.lexsort(operands[1::-1])
        return [operand[order] for operand in operands]

    return Job(
        f"two keys{', both wide,' * (span > 1000)} and a payload, {size:,}",
        lambda: [rng().integers(span, size=size, dtype=np.int32), floats(size), np.arange(size, dtype=np.int32)],
        partial(hk.sort, num_keys=2),
        {"lax.sort": lambda *operands: jax.lax.sort(operands, num_keys=2), "lexsort": partial(by_lexsort, jnp)},
        partial(by_lexsort, np),
    )


def headline() -> Iterator[Job]:
    yield replace(_sort("sort f32, 1,000,000", 10**6), goals={"cpu": 5})
    yield replace(_argsort("argsort f32, 1,000,000", 10**6), goals={"cpu": 5})
    yield replace(_two_keys(10**6), goals={"cpu": 5, "cuda": 2})
    yield replace(_two_keys(10**6, 2**31), goals={"cpu": 5, "cuda": 2})
    yield replace(_argsort("argsort f32, rows of [1024,1024]", 1024, 1024), goals={"cpu": 3})


def sweep(size: int) -> Iterator[Job]:
    side = math.isqrt(size)
    for name, dtype in {"f32": np.float32, "bf16": jnp.bfloat16, "i32": np.int32, "f64": np.float64}.items():
        yield _sort(f"sort {name}, {size:,}", size, dtype=dtype)
        yield _argsort(f"argsort {name}, {size:,}", size, dtype=dtype)
    yield _two_keys(size)
    yield _sort(f"sort f32, columns of [{side},{side}]", side, side, axis=0)
    yield _argsort(f"argsort f32, columns of [{side},{side}]", side, side, axis=0)
    yield _argsort(f"argsort f32, rows of [{size // 4},4]", size // 4, 4)
