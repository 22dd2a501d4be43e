"""Make whole inputs and constants plain: zeros, ones, a count, or whole numbers."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hlo_kit.differential.reduce.case import Case
from hlo_kit.differential.reduce.passes import Stage
from hlo_kit.differential.reduce.problem import Problem
from hlo_kit.differential.reduce.search import sweep
from hlo_kit.differential.reduce.tensors import tensors_of, with_tensors
from hlo_kit.ir import kind_of
from hlo_kit.runtime import Array

ORDER = (Stage.VALUES, 0)

_MOST_COUNTED = 100


def run(problem: Problem) -> None:
    for plain in (np.zeros_like, np.ones_like, _counting, _rounded):
        sweep(problem, lambda case: len(tensors_of(case)), partial(_replaced, plain))


def _replaced(plain: Callable[[Array], Array], case: Case, chosen: slice) -> Case:
    tensors = list(enumerate(tensors_of(case)))[chosen]
    return with_tensors(case, {position: plain(array) for position, (array, steers) in tensors if not steers})


def _counting(array: Array) -> Array:
    return (np.arange(array.size) % _MOST_COUNTED).astype(array.dtype).reshape(array.shape)


def _rounded(array: Array) -> Array:
    if kind_of(array.dtype) != "float":
        return array
    return np.asarray(np.round(array.astype(np.float64)) + 0.0).astype(array.dtype)  # Adding zero makes -0.0 plain.
