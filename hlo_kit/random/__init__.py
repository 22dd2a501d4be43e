"""Random numbers, shuffles and token sampling, with the same draws on every device."""

from hlo_kit.random.floats import bernoulli, exponential, gumbel, normal, uniform
from hlo_kit.random.integers import randint
from hlo_kit.random.keys import bits, fold_in, key, split, threefry2x32
from hlo_kit.random.permutations import permutation, shuffle

__all__ = [
    "bernoulli",
    "bits",
    "exponential",
    "fold_in",
    "gumbel",
    "key",
    "normal",
    "permutation",
    "randint",
    "shuffle",
    "split",
    "threefry2x32",
    "uniform",
]
