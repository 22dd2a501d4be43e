"""One job, written once for hlo-kit and in each of the ways that a JAX user might write it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import hlo_kit as hk

KEY = hk.random.key(1)


@dataclass(frozen=True)
class Job:
    """`ours`, each of `jax` and `numpy` take the inputs. The fastest of `jax` is the peer.

    `goals` is the least multiple of the peer's speed on each platform; elsewhere the job must just keep up with it.
    """

    name: str
    inputs: Callable[[], Sequence[Any]]
    ours: Callable[..., Any]
    jax: Mapping[str, Callable[..., Any]]
    numpy: Callable[..., Any] | None = None
    goals: Mapping[str, float] = field(default_factory=dict)


def rng() -> np.random.Generator:
    return np.random.default_rng(0)


def floats(*shape: int, dtype: Any = np.float32) -> Any:
    return rng().standard_normal(shape, np.float32).astype(dtype)
