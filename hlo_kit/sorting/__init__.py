"""Sorting in NumPy's stable order, the same on every device."""

from hlo_kit.sorting.top_k import top_k
from hlo_kit.sorting.variadic import argsort, sort

__all__ = ["argsort", "sort", "top_k"]
