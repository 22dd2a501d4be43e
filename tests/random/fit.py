"""Chi-squared tests. Keys are fixed, so a test that passes once always does."""

import numpy as np
from scipy import stats

import hlo_kit as hk
from hlo_kit.builder.batching import map_over_batch
from tests.building import evaluate

LEVEL = 1e-4


def p_value(outcomes, probabilities):
    """Of outcomes numbered from 0, against their probabilities. An impossible outcome gives 0."""
    probabilities = np.asarray(probabilities, np.float64).ravel()
    counts = np.bincount(np.ravel(outcomes), minlength=probabilities.size)
    possible = probabilities > 0
    if counts[~possible].any():
        return 0.0
    return stats.chisquare(counts[possible], probabilities[possible] / probabilities.sum() * counts.sum()).pvalue


def for_many_seeds(draw, count):
    """`draw(key)` for the seeds 0, 1, 2 and so on, which are the keys most alike."""
    return evaluate(
        lambda keys: map_over_batch(lambda key: [draw(key)], [keys], [True]), hk.random.key(np.arange(count))
    )[0]
