"""Nested tuples, lists and dicts of tensors, which functions and loops take and return."""

from collections.abc import Iterable, Iterator
from typing import Any


def leaves(tree: Any) -> list[Any]:
    """The tensors in order. A dict gives its entries by sorted key, as JAX does, and None gives none."""
    if tree is None:
        return []
    if isinstance(tree, dict):
        tree = [tree[key] for key in sorted(tree)]
    if isinstance(tree, tuple | list):
        return [leaf for branch in tree for leaf in leaves(branch)]
    return [tree]


def rebuild(like: Any, new_leaves: Iterable[Any]) -> Any:
    """The structure of `like`, around `new_leaves`."""
    return _rebuild(like, iter(new_leaves))


def _rebuild(like: Any, supply: Iterator[Any]) -> Any:
    if like is None:
        return None
    if isinstance(like, dict):
        return {key: _rebuild(like[key], supply) for key in sorted(like)}
    if isinstance(like, tuple | list):
        branches = [_rebuild(branch, supply) for branch in like]
        return getattr(like, "_make", type(like))(branches)
    return next(supply)
