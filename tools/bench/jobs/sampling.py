"""Top-k and token sampling. JAX draws by Gumbel noise or a running sum, and cuts by sorting or bisection."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import hlo_kit as hk
from tools.bench.job import KEY, Job, floats, rng

_Function = Callable[..., Any]


def _logits(shape: tuple[int, int], dtype: Any, spread: float = 3) -> Any:
    """With a spread of 3, a nucleus of 0.9 holds about 4% of the tokens; with 1, about 60%."""
    return (floats(*shape) * spread).astype(dtype)


def _by_gumbel(key: Any, logits: Any) -> Any:
    return jax.random.categorical(jax.random.wrap_key_data(key), logits)


def _by_running_sum(key: Any, logits: Any) -> Any:
    sums = jnp.cumsum(jnp.exp(logits - logits.max(-1, keepdims=True)), -1)
    return (sums <= jax.random.uniform(jax.random.wrap_key_data(key), (len(logits), 1)) * sums[:, -1:]).sum(-1)


def _cut_sorted(falling: Any, top_p: Any) -> Any:
    probs = jax.nn.softmax(falling)
    return jnp.where(jnp.cumsum(probs, -1) - probs < top_p, falling, -jnp.inf)


def _nucleus_by_sorting(logits: Any, top_p: Any = 0.9) -> Any:
    kept = _cut_sorted(-jnp.sort(-logits, stable=False), top_p)
    return jnp.where(logits >= jnp.where(kept > -jnp.inf, kept, jnp.inf).min(-1, keepdims=True), logits, -jnp.inf)


def _by_bisection(logits: Any, counted: bool, wanted: Any) -> Any:
    """Keep the tokens above the highest probability that leaves the `wanted` number or mass."""
    probs = jax.nn.softmax(logits)

    def reach(bits: Any) -> Any:
        return probs >= jax.lax.bitcast_convert_type(bits, jnp.float32)

    def step(done: Any, bits: Any) -> Any:
        trial = bits | (1 << (29 - done))
        amount = jnp.where(reach(trial), 1.0 if counted else probs, 0).sum(-1, keepdims=True)
        return jnp.where(amount >= wanted, trial, bits)

    return jnp.where(reach(jax.lax.fori_loop(0, 30, step, jnp.zeros((len(logits), 1), jnp.int32))), logits, -jnp.inf)


_DRAWS = {"Gumbel": _by_gumbel, "running sum": _by_running_sum}
_NUCLEI = {"sorting": _nucleus_by_sorting, "bisection": partial(_by_bisection, counted=False, wanted=0.9)}


def _then_draws(filters: dict[str, _Function]) -> dict[str, _Function]:
    def both(mask: _Function, draw: _Function, key: Any, logits: Any, *settings: Any) -> Any:
        return draw(key, mask(logits.astype(jnp.float32), *settings))

    return {
        f"{first}, {second}".lstrip(", "): partial(both, mask, draw)
        for first, mask in filters.items()
        for second, draw in _DRAWS.items()
    }


def _numpy_draw(weights: Any) -> Any:
    sums = np.cumsum(weights, -1)
    return (sums <= rng().random((len(sums), 1), np.float32) * sums[:, -1:]).sum(-1)


def _numpy_weights(logits: Any) -> Any:
    wide = logits.astype(np.float32, copy=False)
    return np.exp(wide - wide.max(-1, keepdims=True))


def _numpy_nucleus(logits: Any) -> Any:
    weights = _numpy_weights(logits)
    falling = np.sort(weights)[:, ::-1]
    sums = np.cumsum(falling, -1)
    return weights * (weights >= np.take_along_axis(falling, (sums < 0.9 * sums[:, -1:]).sum(-1, keepdims=True), -1))


def _numpy_top_k(x: Any, k: int) -> tuple[Any, Any]:
    best = np.argpartition(x.astype(np.float32, copy=False), -k)[:, -k:]
    indices = np.take_along_axis(best, np.argsort(-np.take_along_axis(x, best, -1)), -1)
    return np.take_along_axis(x, indices, -1), indices


def _named(job: str, shape: tuple[int, int], dtype: Any) -> str:
    return f"{job}, {np.dtype(dtype).name.replace('loat', '')} [{shape[0]},{shape[1]}]"


def _top_k(shape: tuple[int, int], k: int, dtype: Any = np.float32) -> Job:
    def in_f32(x: Any) -> Any:
        values, indices = jax.lax.top_k(x.astype(jnp.float32), k)
        return values.astype(dtype), indices

    ours, numpy = partial(hk.top_k, k=k), partial(_numpy_top_k, k=k)
    return Job(_named(f"top-{k}", shape, dtype), lambda: [_logits(shape, dtype)], ours, {"top_k": in_f32}, numpy)


def _categorical(shape: tuple[int, int], dtype: Any = np.float32) -> Job:
    return Job(
        _named("categorical", shape, dtype),
        lambda: [KEY, _logits(shape, dtype)],
        hk.random.categorical,
        _then_draws({"": lambda logits: logits}),
        lambda _, logits: _numpy_draw(_numpy_weights(logits)),
    )


def _top_k_top_p(shape: tuple[int, int], k: int, dtype: Any = np.float32) -> Job:
    def by_top_k(draw: _Function, key: Any, logits: Any) -> Any:
        values, indices = jax.lax.top_k(logits.astype(jnp.float32), k)
        return jnp.take_along_axis(indices, draw(key, _cut_sorted(values, 0.9))[:, None], -1)

    def by_numpy(_: Any, logits: Any) -> Any:
        values, indices = _numpy_top_k(logits, k)
        return np.take_along_axis(indices, _numpy_draw(_numpy_nucleus(values))[:, None], -1)

    return Job(
        _named(f"sample, top-k {k} and top-p 0.9", shape, dtype),
        lambda: [KEY, _logits(shape, dtype)],
        partial(hk.random.sample, top_k=k, top_p=0.9),
        {f"top_k, {name}": partial(by_top_k, draw) for name, draw in _DRAWS.items()},
        by_numpy,
    )


def _top_p(shape: tuple[int, int], dtype: Any = np.float32, spread: float = 3) -> Job:
    return Job(
        _named("sample, top-p 0.9" + " of flat logits" * (spread < 3), shape, dtype),
        lambda: [KEY, _logits(shape, dtype, spread)],
        partial(hk.random.sample, top_p=0.9),
        _then_draws(_NUCLEI),
        lambda _, logits: _numpy_draw(_numpy_nucleus(logits)),
    )


def _filter(shape: tuple[int, int]) -> Job:
    return Job(
        _named("filter_logits, top-p 0.9", shape, np.float32),
        lambda: [_logits(shape, np.float32)],
        partial(hk.random.filter_logits, top_p=0.9),
        _NUCLEI,
        lambda logits: np.where(_numpy_nucleus(logits) > 0, logits, -np.inf),
    )


def _min_p(shape: tuple[int, int]) -> Job:
    return Job(
        _named("filter_logits, min-p 0.05", shape, np.float32),
        lambda: [_logits(shape, np.float32)],
        partial(hk.random.filter_logits, min_p=0.05),
        {"threshold": lambda x: jnp.where(x >= x.max(-1, keepdims=True) + np.log(0.05), x, -jnp.inf)},
    )


def _many_draws(length: int, draws: int) -> Job:
    return Job(
        f"categorical, {draws:,} draws from {length:,}",
        lambda: [KEY, floats(length)],
        partial(hk.random.categorical, shape=(draws,)),
        {"choice": lambda key, logits: jax.random.choice(key, length, (draws,), p=jax.nn.softmax(logits))},
    )


def _for_each_row(shape: tuple[int, int]) -> Job:
    def inputs() -> list[Any]:
        choices = (
            np.float32([0.7, 1, 1.2]),
            np.int32([shape[1], 20, 50, shape[1]]),
            np.float32([0.8, 0.9, 0.95, 1, 0.9]),
        )
        return [KEY, _logits(shape, np.float32), *(np.resize(values, (shape[0], 1)) for values in choices)]

    def by_bisection(logits: Any, temperature: Any, top_k: Any, top_p: Any) -> Any:
        return _by_bisection(_by_bisection(logits / temperature, True, top_k), False, top_p)

    def by_sorting(logits: Any, temperature: Any, top_k: Any, top_p: Any) -> Any:
        falling = -jnp.sort(-logits / temperature, stable=False)
        count = (_cut_sorted(jnp.where(jnp.arange(shape[1]) < top_k, falling, -jnp.inf), top_p) > -jnp.inf).sum(-1)
        least = jnp.take_along_axis(falling, count[:, None] - 1, -1)
        return jnp.where(logits / temperature >= least, logits / temperature, -jnp.inf)

    return Job(
        _named("sample, parameters for each row", shape, np.float32),
        inputs,
        lambda key, logits, heat, k, p: hk.random.sample(key, logits, temperature=heat, top_k=k, top_p=p),
        _then_draws({"sorting": by_sorting, "bisection": by_bisection}),
    )


def headline() -> Iterator[Job]:
    shape = (32, 128_256)
    yield replace(_top_k(shape, 50), goals={"cpu": 2.5})
    yield replace(_categorical(shape), goals={"cpu": 8})
    yield replace(_top_k_top_p(shape, 50), goals={"cpu": 2})
    yield replace(_top_p(shape), goals={"cpu": 8, "cuda": 4})
    yield _top_p(shape, spread=1)
    yield _for_each_row(shape)


def sweep(size: int) -> Iterator[Job]:
    lengths = sorted({min(size, length) for length in (5, 16, 100, 1000, 50_257, 10**6)})
    for shape in ((size // length, length) for length in lengths):
        k = min(50, shape[1] // 4)
        yield from (_top_k(shape, k), _categorical(shape), _top_k_top_p(shape, k), _top_p(shape))
        yield from (_filter(shape), _for_each_row(shape))
    yield from (_top_k(shape, k, jnp.bfloat16), _categorical(shape, jnp.bfloat16), _top_p(shape, jnp.bfloat16))
    yield from (_min_p(shape), _many_draws(min(size, 1000), size))
