"""Random numbers, shuffles and token sampling, with the same draws on every device."""

from hlo_kit.random.choices import choice
from hlo_kit.random.floats import bernoulli, exponential, gumbel, normal, uniform
from hlo_kit.random.integers import randint
from hlo_kit.random.keys import bits, fold_in, key, split, threefry2x32
from hlo_kit.random.permutations import permutation, shuffle
from hlo_kit.random.sampling import categorical, filter_logits, sample, sample_from_sorted

__all__ = [
    "bernoulli",
    "bits",
    "categorical",
    "choice",
    "exponential",
    "filter_logits",
    "fold_in",
    "gumbel",
    "key",
    "normal",
    "permutation",
    "randint",
    "sample",
    "sample_from_sorted",
    "shuffle",
    "split",
    "threefry2x32",
    "uniform",
]
