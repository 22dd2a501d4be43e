"""What the samplers must do, said twice in NumPy: as real numbers in float64, and as the documented integer stream."""

import math
from fractions import Fraction

import jax.extend.random
import numpy as np

NEAR = 1e-6


def awkward_rows(rng, length, dtype=np.float32):
    """Rows that are smooth, peaked, flat, tied, masked, poisoned, tiny and impossible."""
    normal = rng.standard_normal((12, length))
    rows = normal * np.array([1, 3, 8, 0, 1, 2, 2, 2, 1, 1, 1, 0.01])[:, None]
    some = rng.random((12, length))
    rows[4] = np.round(rows[4])
    rows[5, some[5] < 0.9] = -np.inf
    rows[6, some[6] < 0.3] = np.nan
    rows[6, some[6] < 0.1] = -np.nan
    rows[7, rng.integers(length, size=3)] = np.inf
    rows[7, some[7] < 0.1] = np.nan
    rows[8] = rng.choice([0.0, -0.0, 1e-40, -1e-40, 6e-8 * (dtype == np.float16)], length)
    rows[9] = rng.choice([-np.inf, np.nan], length)
    rows[10] += 1000
    return rows.astype(dtype)


def _cleaned(logits):
    x = logits.astype(np.float64)
    return np.where(np.isnan(x), -np.inf, x)


def _counted(top_k, length):
    return length if top_k is None or top_k <= 0 else min(int(top_k), length)


def kept(logits, temperature=1.0, top_k=None, top_p=None, min_p=None, min_p_first=False, slack=0.0):
    """One row's mask and its weights before filtering. `slack` moves each threshold towards keeping more."""
    x = _cleaned(logits)
    order = np.argsort(-x, kind="stable")
    x = x[order]
    keep = x == np.inf if x[0] == np.inf else x > -np.inf
    with np.errstate(invalid="ignore"):
        weights = np.where(x == x[0], 1.0, np.exp((x - x[0]) / (float(temperature) or 1.0)))
    keep[_counted(1 if temperature == 0 else top_k, len(x)) :] = False
    likely = (weights >= float(min_p or 0) - slack) | (x == x[0])
    if min_p_first:
        keep &= likely
    if top_p is not None and top_p < 1:
        mass = np.cumsum(weights * keep)
        keep[1:] &= mass[:-1] < (float(top_p) + slack) * mass[-1]
    restore = np.argsort(order)
    return (keep & likely)[restore], weights[restore]


def probabilities(logits, **settings):
    keep, weights = kept(logits, **settings)
    return weights * keep / ((weights * keep).sum() or 1)


def integer_weights(logits, temperature):
    x = _cleaned(logits).astype(np.float32)
    if temperature == 0:
        return np.where(x == x.max(), 2**44, 0).astype(np.uint64)
    scale = np.float32(2**24 / math.log(2) / float(np.float32(temperature)))
    with np.errstate(all="ignore"):
        distance = np.where(x == x.max(), 0, np.fmin((x.max() - x) * scale, 63 << 24)).astype(np.uint64)
    power = np.uint64(4_035_806)
    for coefficient in (39_487_045, 237_459_814, 1_031_553_340, 2_977_028_413, 2**32):
        power = coefficient - (power * (distance & 0xFFFFFF) >> 24)
    return power << 12 >> (distance >> 24)


def _just_below(fraction):
    return Fraction(float(np.nextafter(np.float32(fraction), np.float32(0))))


def token(key, lane, logits, temperature=1.0, top_k=None, top_p=None, min_p=None, min_p_first=False, repeat=0):
    """The row's token by the definition in docs/sampling.md, with a sort and no shortcut."""
    x = _cleaned(logits)
    if x.max() == -np.inf or temperature == 0:
        return -1 if x.max() == -np.inf else int(x.argmax())
    place = np.argsort(np.argsort(-x, kind="stable"))
    in_play = _counted(top_k, len(x))
    weights = integer_weights(logits, temperature) * (place < in_play)
    likely = weights * (weights >= int(_just_below(min_p or 0) * 2**44))
    total = int((likely if min_p_first else weights).sum())
    budget = total if top_p is None or top_p >= 1 else int(_just_below(top_p) * total) + 1
    in_order = likely[np.argsort(place)]
    in_nucleus = (np.cumsum(in_order) - in_order)[place] < budget

    def pick(counter, weights):
        high, low = jax.extend.random.threefry_2x32(key, np.array([lane, counter], np.uint32)).tolist()
        return int(
            np.searchsorted(np.cumsum(weights), np.uint64((high << 32 | low) * int(weights.sum()) >> 64), "right")
        )

    if repeat:
        return pick(2**31 + repeat, likely * in_nucleus)
    if in_play <= 128 and in_play < len(x):
        return int(np.argsort(place)[pick(0, (likely * in_nucleus)[np.argsort(place)])])
    for attempt in range(len(x)):
        drawn = pick(attempt, likely)
        if in_nucleus[drawn]:
            return drawn
        likely = likely * (place < place[drawn])
    raise AssertionError("every rejection removes a token")


def of_row(settings, row):
    return {name: value[row] if np.ndim(value) else value for name, value in settings.items()}


def mixed_settings(rng, rows, length):
    """One value a row of each parameter, on and off."""
    return {
        "temperature": rng.choice(np.float32([0, 0.3, 0.7, 1, 1, 2.5]), rows),
        "top_k": rng.choice(np.int32([0, -1, 0, 1, 5, 50, 128, 129, 200, length - 1, length, length + 7]), rows),
        "top_p": rng.choice(np.float32([0, 0.05, 0.5, 0.9, 0.9, 0.999, 1]), rows),
        "min_p": rng.choice(np.float32([0, 0, 0, 1e-4, 0.05, 1]), rows),
    }
