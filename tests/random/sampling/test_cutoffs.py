import functools

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import hlo_kit as hk
from hlo_kit.random.sampling.cutoffs import last_kept
from hlo_kit.random.sampling.weights import rank

EDGES = [0.0, -0.0, 1e-45, -1e-45, 1.0, float(np.nextafter(np.float32(1), 2)), 3e38, -3e38, np.inf, -np.inf, np.nan]


def measure(logits):
    """Falls with the logit in uneven steps, and is 0 for impossible tokens alone."""
    ranks = rank(logits)
    return hk.ops.select(ranks.value > 0, (ranks.value >> (ranks.width - 10)).astype("ui64") + 1, 0)


@functools.cache
def searcher(shape, dtype):
    def search(logits, share):
        def budget_of(total):
            return (total * share + 999) // 1000

        return last_kept(logits, measure(logits), measure, budget_of), measure(logits)

    return hk.compile(hk.build(search, np.zeros(shape, dtype), "ui64"))


@pytest.mark.parametrize(
    ("shape", "dtype"),
    [((3, 16), np.float32), ((3, 70), np.float32), ((1, 200), np.float32), ((2, 70), ml_dtypes.bfloat16)],
)
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_the_last_token_kept_is_the_one_that_a_stable_sort_finds(shape, dtype, data):
    elements = st.sampled_from(np.float32(EDGES).tolist()) | st.floats(width=32) | st.floats(-4, 4, width=32)
    logits, share = data.draw(arrays(np.float32, shape, elements=elements)), data.draw(st.integers(1, 1000))
    with np.errstate(all="ignore"):
        logits = logits.astype(dtype)
        wide = logits.astype(np.float64)
    cutoffs, amounts = searcher(shape, dtype)(logits, np.uint64(share))
    for row, cutoff, amount in zip(wide, cutoffs.tolist(), amounts, strict=True):
        if amount.any():
            order = np.argsort(-row, kind="stable")
            last = order[np.searchsorted(np.cumsum(amount[order]), -(-int(amount.sum()) * share // 1000))]
            assert cutoff % 2 ** (len(row) - 1).bit_length() == len(row) - 1 - last
        else:
            assert cutoff == 0
