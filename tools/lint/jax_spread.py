"""Modules that JAX lowers from a wide spread of calls.

Nothing is picked by hand but the shapes of the calls: every public function of each namespace is tried with each of
them, and what JAX accepts is kept, together with its gradient and its batched form.
"""

import inspect
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import islice
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

NAMESPACES = (
    *("jax.numpy", "jax.numpy.linalg", "jax.numpy.fft", "jax.lax", "jax.lax.linalg", "jax.nn", "jax.random"),
    *("jax.scipy.special", "jax.scipy.linalg", "jax.scipy.signal"),
)
_SIDE_EFFECTS = {"save", "savez", "load", "set_printoptions", "printoptions", "fromfile", "array_repr", "array_str"}
_FORMS_A_FUNCTION = 3
_COMPUTES = re.compile(r"(stablehlo|chlo)\.(?!constant|broadcast_in_dim)")


def _arrays(*spellings: str) -> list[jax.ShapeDtypeStruct]:
    parts = (spelling.split("x") for spelling in spellings)
    return [jax.ShapeDtypeStruct(tuple(map(int, sizes)), jnp.dtype(dtype)) for *sizes, dtype in parts]


def _plain_calls(f: Any) -> Iterator[tuple[Callable[..., Any], list[Any]]]:
    for array in ("6x6xfloat32", "300xint32", "4x300xbfloat16", "12xfloat32", "200xuint8", "12xbool"):
        forms = (
            f,
            lambda x, y: f(x, y),
            lambda x: f(x, 2),
            lambda x, y, z: f(x, y, z),
            lambda x: f(x, size=8),
            lambda x: f(x, np.array([0, 2, 2, -1])),
            lambda x, y: f(x, y, 0),
        )
        yield from zip(forms, (_arrays(*[array] * count) for count in (1, 2, 1, 3, 1, 1, 2)), strict=True)
        yield lambda: f(5), []


def _random_calls(f: Any) -> Iterator[tuple[Callable[..., Any], list[Any]]]:
    for implementation in ("threefry2x32", "rbg"):
        key = jax.eval_shape(lambda: jax.random.key(0, impl=implementation))  # noqa: B023
        for rest in (((1000,),), (0, 170, (50,)), ((50,), 0, 170), (7,), (1.5,), (1.5, 2.5), ()):
            yield lambda key, rest=rest: f(key, *rest), [key]
        for arrays in (["50xfloat32"], ["5xfloat32", "5x5xfloat32"]):
            yield f, [key, *_arrays(*arrays)]
        yield lambda seed, impl=implementation: f(jax.random.key(seed, impl=impl), (8,)), _arrays("int32")


def _window(operation: Any, init: float) -> Callable[..., Any]:
    return lambda x: lax.reduce_window(x, init, operation, (2, 2), (2, 2), "SAME")


_COMPOSED: dict[str, tuple[Callable[..., Any], tuple[str, ...]]] = {
    "take past the end": (lambda x: jnp.take(x, jnp.arange(9)), ("6xfloat32",)),
    "take_along_axis": (lambda x, i: jnp.take_along_axis(x, i, 1), ("4x6xfloat32", "4x2xint32")),
    "strided slices": (lambda x: x[::-2, 1::3], ("9x9xfloat32",)),
    "fancy index": (lambda x, i: x[jnp.arange(4), i], ("4x6xfloat32", "4xuint8")),
    "at.set": (lambda x, i, u: x.at[i].set(u), ("9xfloat32", "4xint32", "4xfloat32")),
    "at.add": (lambda x, i, u: x.at[i].add(u), ("9xbfloat16", "400xint32", "400xbfloat16")),
    "at.subtract": (lambda x, i, u: x.at[i].subtract(u), ("9xfloat32", "4xint32", "4xfloat32")),
    "at.apply": (lambda x, i: x.at[i].apply(jnp.tanh), ("9xfloat32", "4xint32")),
    "at slices": (lambda x: x.at[::2, 1:4].set(1).at[-1].mul(2), ("9x9xfloat32",)),
    "segment_sum": (lambda x, i: jax.ops.segment_sum(x, i, 5, indices_are_sorted=True), ("9xfloat32", "9xint32")),
    "max pool": (_window(lax.max, -np.inf), ("9x9xfloat32",)),
    "sum pool": (_window(lax.add, 0.0), ("9x9xfloat32",)),
    "scan": (lambda x: lax.scan(lambda c, row: (c + row, c), x[0], x, reverse=True), ("40x3xfloat32",)),
    "fori_loop": (lambda x: lax.fori_loop(1, 40, lambda i, y: y.at[i].add(y[i - 1] / i), x), ("40xfloat32",)),
    "guarded loop": (
        lambda x: lax.fori_loop(0, 9, lambda i, s: lax.cond(i > 0, lambda: s + x[i - 1] // i, lambda: s), 0),
        ("8xint32",),
    ),
    "switch": (lambda x, i: lax.switch(i, [jnp.sin, jnp.cumsum, jnp.sort], x), ("9xfloat32", "int32")),
    "associative_scan": (lambda x: lax.associative_scan(jnp.add, x), ("21xfloat32",)),
    "two keys": (lambda a, b, c: lax.sort((a, b, c), num_keys=2), ("9xfloat32", "9xfloat16", "9xint32")),
    "attention": (lambda q: jax.nn.dot_product_attention(q, q, q, is_causal=True), ("1x512x2x8xbfloat16",)),
    "resize": (
        lambda x: (jax.image.resize(x, (7, 20), "nearest"), jax.image.resize(x, (7, 20), "cubic")),
        ("9x9xfloat32",),
    ),
    "pad": (lambda x: [jnp.pad(x, 5, mode) for mode in ("reflect", "wrap", "edge", "median")], ("4x4xfloat32",)),
    "empty": (lambda x: (x.mean(), x.sum(), x // 0, jnp.sort(x)), ("0xint32",)),
}


def _lower(call: Callable[..., Any], arguments: list[Any]) -> str | None:
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        return jax.jit(lambda *inputs: call(*inputs)).lower(*arguments).as_text()
    return None


def _transformed(name: str, call: Callable[..., Any], arguments: list[Any]) -> Iterator[tuple[str, str | None]]:
    def loss(*inputs: Any) -> Any:
        return sum(jnp.sum(leaf.real) for leaf in jax.tree.leaves(call(*inputs)))

    yield f"{name}.grad", _lower(jax.grad(loss), arguments)
    batched = [jax.ShapeDtypeStruct((3, *argument.shape), argument.dtype) for argument in arguments]
    yield f"{name}.vmap", _lower(jax.vmap(call), batched)


def _forms(name: str, calls: Iterator[tuple[Any, list[Any]]]) -> Iterator[tuple[str, str | None]]:
    seen = set()
    for call, arguments in calls:
        kind = tuple(str(argument.dtype) for argument in arguments[:1])
        if kind not in seen and (text := _lower(call, arguments)):
            yield f"{name}.{len(seen)}", text
            if not seen:
                yield from _transformed(name, call, arguments)
            seen.add(kind)
            if len(seen) == _FORMS_A_FUNCTION:
                return


def lowered(every: int = 1) -> Iterator[tuple[str, str]]:
    """The name and text of each distinct module, from one function in `every`."""
    functions = (
        (f"{namespace}.{name}", _random_calls(function) if namespace == "jax.random" else _plain_calls(function))
        for namespace in NAMESPACES
        for name, function in inspect.getmembers(import_module(namespace), callable)
        if not name.startswith("_") and not inspect.isclass(function) and name not in _SIDE_EFFECTS
    )
    composed = ((name, iter([(call, _arrays(*arrays))])) for name, (call, arrays) in _COMPOSED.items())
    seen = set()
    for name, calls in (*composed, *islice(functions, 0, None, every)):
        for form, text in _forms(name, calls):
            if text and _COMPUTES.search(text) and (body := text.partition("\n")[2]) not in seen:
                seen.add(body)
                yield form, text
