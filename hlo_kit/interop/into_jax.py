"""`hk.to_jax`: a builder function as a JAX function."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, get_args

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import Primitive
from jax.interpreters import batching
from jax.interpreters import mlir as lowering

from hlo_kit.builder import Target, Value, ops
from hlo_kit.builder.arguments import one_of
from hlo_kit.builder.arrays import key_data
from hlo_kit.builder.batching import map_over_batch
from hlo_kit.builder.functions import build, static_identity
from hlo_kit.errors import BuildError
from hlo_kit.ir import Module, TensorType, kind_of, mlir


def to_jax(fn: Callable[..., Any], target: Target | None = None) -> Callable[..., Any]:
    """`fn` for use on JAX arrays, eagerly or under `jit`, `vmap` and `shard_map`.

    Arrays, in any pytree, become values, and typed keys their key data; other arguments are static. By default the
    module is tuned for the platform that JAX lowers for.
    """
    if target is not None:
        one_of("target", target, get_args(Target))

    @functools.partial(jax.jit, static_argnums=(0, 1))
    def hlo_kit(structure: Any, statics: tuple[Any, ...], *arrays: jax.Array) -> Any:
        returned = None

        def flat(*values: Value) -> list[Value]:
            nonlocal returned
            supply = iter(values)
            args, kwargs = jax.tree.unflatten(
                structure, [next(supply) if leaf is None else leaf[1] for leaf in statics]
            )
            results, returned = jax.tree.flatten(fn(*args, **kwargs))
            return list(map(ops.as_value, results))

        results = _Embedded(flat, target).bind([key_data(array) for array in arrays])
        return jax.tree.unflatten(returned, results)

    @functools.wraps(fn)
    def calling(*args: Any, **kwargs: Any) -> Any:
        leaves, structure = jax.tree.flatten((args, kwargs))
        statics = tuple(None if isinstance(leaf, _ARRAYS) else (static_identity(leaf), leaf) for leaf in leaves)
        return hlo_kit(structure, statics, *(_whole(leaf) for leaf in leaves if isinstance(leaf, _ARRAYS)))

    return calling


_ARRAYS = (jax.Array, np.ndarray, np.generic)


def _whole(array: Any) -> Any:
    """JAX would cut a 64-bit integer to 32 bits unasked, and a large seed would silently become another."""
    if isinstance(array, np.ndarray | np.generic) and array.dtype.kind in "iu":
        narrowed = array.astype(jax.dtypes.canonicalize_dtype(array.dtype), copy=False)
        if narrowed is not array and not np.array_equal(narrowed, array):
            raise BuildError(f"an {array.dtype} argument does not fit in 32 bits: call this under jax.enable_x64(True)")
    return array


class _Embedded:
    """A flat builder function, built at most once for each target."""

    def __init__(self, fn: Callable[..., Sequence[Value]], target: Target | None) -> None:
        self.fn, self.target = fn, target
        self._modules: dict[tuple[Any, ...], Module] = {}

    def module(self, operands: Sequence[Any], platform_target: Target) -> Module:
        types, target = tuple(map(TensorType.of, operands)), self.target or platform_target
        if (types, target) not in self._modules:
            self._modules[types, target] = build(self.fn, *types, target=target)
        return self._modules[types, target]

    def results(self, operands: Sequence[Any]) -> tuple[TensorType, ...]:
        return self.module(operands, "cpu").signature.outputs

    def bind(self, operands: Sequence[jax.Array]) -> list[jax.Array]:
        results = self.results(operands)
        for result in results:
            if jax.dtypes.canonicalize_dtype(result.dtype) != result.dtype:
                raise BuildError(f"the function returns {result}, which JAX can hold only under jax.enable_x64(True)")
        if not any(kind_of(result.dtype) in ("float", "complex") for result in results):
            operands = jax.lax.stop_gradient(operands)
        # Under `shard_map` this scalar varies over every mesh axis that an operand does, and the results copy its type.
        witness = sum((jnp.any(operand != operand) for operand in operands), jnp.int32(0))
        return list(_EMBED.bind(witness, *operands, embedded=self))


def _result_types(witness: Any, *operands: Any, embedded: _Embedded) -> list[Any]:
    return [witness.update(shape=each.shape, dtype=each.dtype, weak_type=False) for each in embedded.results(operands)]


def _lower(target: Target, context: Any, _witness: Any, *operands: Any, embedded: _Embedded) -> Any:
    module = embedded.module(context.avals_in[1:], target)
    host = context.module_context
    guest = mlir.Module.parse(module.bytecode(), host.context)
    symbol = lowering.merge_mlir_modules(host.module, "hlo_kit", guest, dst_symtab=host.symbol_table)
    results = [result.to_mlir(host.context) for result in module.signature.outputs]
    return mlir.Operation.create("func.call", results, operands, {"callee": mlir.FlatSymbolRefAttr.get(symbol)}).results


def _batch(operands: Sequence[jax.Array], axes: Sequence[int | None], *, embedded: _Embedded) -> Any:
    leading = [x if axis is None else jnp.moveaxis(x, axis, 0) for x, axis in zip(operands[1:], axes[1:], strict=True)]
    batched = [axis is not None for axis in axes[1:]]
    results = _Embedded(lambda *values: map_over_batch(embedded.fn, values, batched), embedded.target).bind(leading)
    return results, [0] * len(results)


def _run(*operands: jax.Array, embedded: _Embedded) -> Any:
    with jax.disable_jit(False):
        return jax.jit(functools.partial(_EMBED.bind, embedded=embedded))(*operands)


_EMBED: Any = Primitive("hlo_kit_module")
_EMBED.multiple_results = True
_EMBED.def_impl(_run)
_EMBED.def_abstract_eval(_result_types)
batching.primitive_batchers[_EMBED] = _batch
lowering.register_lowering(_EMBED, functools.partial(_lower, "cuda"))
lowering.register_lowering(_EMBED, functools.partial(_lower, "cpu"), platform="cpu")
