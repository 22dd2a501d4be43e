"""Whether two updates of a scatter land on one element."""

import math
from typing import NamedTuple

import numpy as np

from hlo_kit.ir.navigation import Value
from hlo_kit.verifier.analyses.analysis import Analysis, once_per_op, when
from hlo_kit.verifier.analyses.elementwise import Array
from hlo_kit.verifier.analyses.facts import Reach, compact
from hlo_kit.verifier.analyses.fingerprints import Fingerprints
from hlo_kit.verifier.analyses.frames import Frame
from hlo_kit.verifier.analyses.indexing import MOST_ROWS, Access, access_of, rows, updates_of
from hlo_kit.verifier.analyses.origins import origin
from hlo_kit.verifier.analyses.program import Op
from hlo_kit.verifier.analyses.regions import Region


class Collision(NamedTuple):
    evidence: str
    frame: Frame


@once_per_op
def collision_of(scatter: Op, analysis: Analysis) -> Collision | None:
    """Proof that two updates of a scatter land on one element."""
    access = access_of(scatter, analysis)
    if access is None or not access.index_type.is_static or not all(axis.is_static for axis in access.axes):
        return None
    count = access.rows_per_batch
    for frame, (facts,) in analysis.cases(scatter, access.indices) if count > 1 else ():
        places = (facts.high - facts.low + 1) ** len(access.axes)
        if (known := rows(access, facts)) is not None:
            evidence = _overlap(access, known)
        elif count > places and all(facts.low >= 0 and facts.high <= axis.last_start for axis in access.axes):
            evidence = f"{count} updates go to indices from {facts.low} to {facts.high}"
        else:
            evidence = None if facts.is_exact else _copies(access, Fingerprints(analysis).of(access.indices[0], frame))
        if evidence:
            return Collision(evidence + when(frame), frame)
    return None


def _copies(access: Access, prints: Array | None) -> str | None:
    """Indices that are unknown, and yet the same."""
    if prints is None:
        return None
    varying = compact(prints).shape
    if repeated := [axis for axis in access.row_dims if varying[axis] < prints.shape[axis]]:
        return f"the indices are copies of each other along their dimension {repeated[0]}"
    if prints.size > MOST_ROWS:
        return None
    vectors = access.by_row(prints)[0]
    twins = _first_repeat(vectors @ (2 * np.arange(vectors.shape[1], dtype=np.uint64) + 1))
    return twins and "updates {} and {} have indices that are computed alike from the same elements".format(*twins)


def _first_repeat(keys: Array) -> tuple[int, int] | None:
    """Where the smallest key that occurs twice first does so."""
    order = np.argsort(keys, kind="stable")
    repeats = np.flatnonzero(keys[order[1:]] == keys[order[:-1]])
    return (int(order[repeats[0]]), int(order[repeats[0] + 1])) if repeats.size else None


def _overlap(access: Access, known: Array) -> str | None:
    """Windows that lie partly outside the operand are left out, since XLA drops them whole."""
    windows, sizes = [axis.window for axis in access.axes], [axis.size for axis in access.axes]
    if len(known) * math.prod(sizes) >= 2**62:
        return None
    batch, row = np.nonzero(((known >= 0) & (known <= np.subtract(sizes, windows))).all(axis=-1))
    if len(row) * math.prod(windows) > MOST_ROWS:
        windows = [1] * len(windows)
    touched = known[batch, row][:, None] + np.indices(windows).reshape(len(windows), -1).T
    flat = np.ravel_multi_index((batch[:, None], *np.moveaxis(touched, -1, 0)), (len(known), *sizes)).ravel()
    if (twins := _first_repeat(flat)) is None:
        return None
    first, second = (int(row[place // touched.shape[1]]) for place in twins)
    element = touched.reshape(-1, len(windows))[twins[0]].tolist()
    return f"updates {first} and {second} both go to index {element}"


def may_collide(scatter: Op, analysis: Analysis) -> bool:
    """False if the scatter has one update, or indices that are known to differ."""
    access = access_of(scatter, analysis)
    if access is None:
        return False
    if collision_of(scatter, analysis):
        return True
    facts = analysis.overall(scatter, access.indices[0])
    return not facts.is_exact and facts.reach != Reach.EVERY_INTEGER and access.rows_per_batch > 1


def overwrites(combiner: Region) -> bool:
    return min(combiner.scalars_read(), default=0) >= len(combiner.dtypes)


def has_one_update(scatter: Op, analysis: Analysis, frame: Frame) -> bool:
    """Whether every update is the same value, so that it cannot matter which wins."""

    def is_one_value(value: Value) -> bool:
        source = analysis.type_of(origin(analysis, value, frame, ("broadcast_in_dim", "reshape", "convert"))[0])
        return (source is not None and source.size == 1) or analysis.values.facts(value, frame).is_splat

    return all(map(is_one_value, updates_of(scatter)))
