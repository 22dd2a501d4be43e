"""The builders' promise: one result on every device and for every target, and in every release.

Other tests show that the results are right. These pin them, so a digest may change only with a changelog entry.
"""

import hashlib
from functools import cache, partial

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit import random
from tests.building import KEY, TARGETS


def floats(key, n):
    """Many ties, with both zeros, denormals, infinities and NaNs among them."""
    return hk.ops.bitcast_convert(random.bits(key, n) & 0xFFC0_0001, "f32")


EXACT = {
    "keys": lambda key, n: [random.fold_in(random.split(key, n), 7), random.split(key, n, layout="legacy")],
    "bits": lambda key, n: [random.bits(key, n, "ui64"), random.bits(key, n, "ui8", layout="legacy")],
    "uniform": lambda key, n: [random.uniform(key, n), random.uniform(key, n, "bf16"), random.bernoulli(key, 0.3, n)],
    "randint": lambda key, n: [random.randint(key, n, -9, 10**9), random.randint(key, n, 0, 10**18, "i64")],
    "shuffle": lambda key, n: [random.permutation(key, n), random.shuffle(key, hk.ops.iota((n, 2)), 0, True)],
    "bijection": lambda key, n: [random.permutation(key, n, method="bijection")],
    "choice": lambda key, n: [random.choice(key, n, n // 2, replace) for replace in (True, False)],
    "weighted": lambda key, n: [random.choice(key, n, 9, replace, random.uniform(key, n)) for replace in (True, False)],
    "sort": lambda key, n: [hk.sort(floats(key, n)), hk.argsort(floats(key, n), descending=True)],
    "two keys": lambda key, n: hk.sort(random.randint(key, n, -3, 3, "i64"), floats(key, n), num_keys=2),
}
DIGESTS = {
    "keys": ("c347853c5a58", "a08433491758"),
    "bits": ("401e8dd3ed0d", "834b11541f4e"),
    "uniform": ("923df106672c", "787dc7760ef5"),
    "randint": ("6ceb32a1719f", "971a05ef9059"),
    "shuffle": ("7660b5dba453", "30150e871b0b"),
    "bijection": ("8b21429684ed", "046d40337dd8"),
    "choice": ("73721c6eed1b", "3641543408b6"),
    "weighted": ("d49598927689", "ddb9b9ca52f8"),
    "sort": ("03697efc6cba", "01c9346c4642"),
    "two keys": ("a7ce57d5f727", "1242c74043f4"),
}


@cache
def module(name, n, target):
    return hk.build(partial(EXACT[name], n=n), KEY, target=target)


def digest(results):
    return hashlib.sha256(b"".join(result.tobytes() for result in results)).hexdigest()[:12]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("name", EXACT)
@pytest.mark.hlo_devices("cpu", "cuda", "interpreter")
def test_small_results_are_the_pinned_ones(hlo_run, name, target):
    assert digest(hlo_run(module(name, 301, target), KEY)) == DIGESTS[name][0]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("name", EXACT)
def test_large_results_are_the_pinned_ones(hlo_run, name, target):
    assert digest(hlo_run(module(name, 100_003, target), KEY)) == DIGESTS[name][1]


@pytest.mark.parametrize("draw", [random.normal, random.gumbel, random.exponential, partial(random.uniform, minval=-7)])
@pytest.mark.hlo_devices("cuda", "interpreter")
def test_rounded_draws_are_close_to_the_cpus(hlo_run, draw):
    built = hk.build(partial(draw, shape=1000), KEY)
    (actual,), (expected,) = hlo_run(built, KEY), hk.run(built, KEY)
    assert np.max(abs(actual - expected) / np.maximum(1, abs(expected))) <= 1e-5


@pytest.mark.parametrize("name", EXACT)
def test_they_lint_clean(name):
    assert [hk.lint(module(name, n, target)) for n in (301, 100_003) for target in TARGETS] == [[]] * 4
