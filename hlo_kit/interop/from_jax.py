"""A JAX function, `Lowered` or `Exported`, as modules that all take the same flat list of inputs."""

import io
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.interop.leaves import Leaf, to_numpy
from hlo_kit.ir import Module, TensorType, parse
from hlo_kit.ir.bytecode import from_bytecode
from hlo_kit.ir.editing import make_constant, sync_type
from hlo_kit.ir.navigation import body_of
from hlo_kit.runtime import Array


class JaxProgram:
    """`inputs` holds the arguments' leaves, used or not, then any closed-over arrays that JAX passes as arguments.

    An input is None where the user gave a type, or nothing.
    """

    def __init__(self, program: Any, args: Sequence[Any] = ()) -> None:
        self._program = program
        self._modules: dict[str, Module] = {}
        self.is_function = not isinstance(program, jax.stages.Lowered | jax.export.Exported)
        self.name = str(getattr(program, "fun_name", None) or getattr(program, "__name__", "<jax function>"))
        self._args = [arg if self._is_static(at, len(args)) else _with_types(arg) for at, arg in enumerate(args)]
        self._dynamic = [at for at in range(len(args)) if not self._is_static(at, len(args))]
        given, self._tree = jax.tree.flatten([self._args[at] for at in self._dynamic])
        self._staged = self._trace() if self.is_function else program
        self._leaves = [Leaf(aval) for aval in _avals(self._staged)]
        if args and len(given) != len(self._leaves):
            raise InputError(f"{self.name} takes {len(self._leaves)} arrays, and the arguments hold {len(given)}")
        inputs = [leaf.to_input(value) for leaf, value in zip(self._leaves, given, strict=False)]
        self.closed_over: list[Array] = []
        self.module()
        self.inputs: list[Array | None] = [*(inputs or [None] * len(self._leaves)), *self.closed_over]

    def module(self, platform: str = "cpu") -> Module:
        """A function is lowered for the platform. A `Lowered` or an `Exported` has been lowered already."""
        if platform not in self._modules:
            exported = isinstance(self._staged, jax.export.Exported)
            self._modules[platform] = self._from_exported(platform) if exported else self._from_lowered(platform)
        return self._modules[platform]

    def eager(self, inputs: Sequence[Array]) -> list[Array]:
        """Run the function op by op, in this process and on JAX's default device."""
        if not self.is_function:
            raise UnsupportedError(f"eager needs the function itself, not a {type(self._program).__name__}")
        args = list(self._args)
        leaves = [leaf.to_argument(array) for leaf, array in zip(self._leaves, inputs, strict=False)]
        for at, arg in zip(self._dynamic, jax.tree.unflatten(self._tree, leaves), strict=True):
            args[at] = arg
        with jax.disable_jit():
            results = jax.tree.leaves(self._program(*args))
        return [to_numpy(jax.numpy.asarray(result)) for result in results]

    def _is_static(self, position: int, count: int) -> bool:
        static = getattr(getattr(self._program, "_jit_info", None), "static_argnums", ())
        return position in static or position - count in static

    def _trace(self) -> Any:
        jitted = self._program if hasattr(self._program, "trace") else jax.jit(self._program)
        try:
            return jitted.trace(*self._args)
        except (TypeError, ValueError) as error:
            raise InputError(f"JAX cannot trace {self.name} with these arguments: {error}") from error

    def _from_lowered(self, platform: str) -> Module:
        try:
            lowered = self._staged.lower(lowering_platforms=(platform,)) if self.is_function else self._staged
        except (NotImplementedError, ValueError) as error:
            raise UnsupportedError(f"JAX cannot lower {self.name} for {platform}: {error}") from error
        buffer = io.BytesIO()
        lowered.compiler_ir().operation.write_bytecode(buffer)
        # JAX numbers the closed-over arrays first, and has no public record of the arguments that it dropped as unused.
        self.closed_over = [to_numpy(array) for array in lowered._lowering.const_args]
        leaves, extra = len(self._leaves), len(self.closed_over)
        kept = sorted(lowered._lowering.compile_args["kept_var_idx"])
        positions = [leaves + index if index < extra else index - extra for index in kept]
        return self._with_all_inputs(from_bytecode(buffer.getvalue(), self.name), positions)

    def _from_exported(self, platform: str) -> Module:
        exported = self._staged
        module = parse(exported.mlir_module_serialized, self.name)
        if len(exported.platforms) > 1:
            block = body_of(module.functions()["main"])
            index = np.array(exported.platforms.index(platform) if platform in exported.platforms else 0, np.int32)
            index = index.astype(TensorType.of(str(block.arguments[0].type)).dtype)
            make_constant(block, block.arguments[0], index)
            block.erase_argument(0)
        return self._with_all_inputs(module, exported.module_kept_var_idx)

    def _with_all_inputs(self, module: Module, positions: Sequence[int]) -> Module:
        """`positions` says which input each of `@main`'s last arguments is. Any before those are effects' tokens."""
        main = module.functions()["main"]
        block = body_of(main)
        first = len(block.arguments) - len(positions)
        old = dict(zip(positions, list(block.arguments)[first:], strict=True))
        types = [*(leaf.type for leaf in self._leaves), *map(TensorType.of, self.closed_over)]
        if list(positions) != list(range(len(types))):
            for position, tensor in enumerate(types):
                new = block.add_argument(tensor.to_mlir(module.context), main.location)
                if position in old:
                    old[position].replace_all_uses_with(new)
            for _ in positions:
                block.erase_argument(first)
            if "arg_attrs" in main.attributes:
                del main.attributes["arg_attrs"]
        sync_type(main)
        return module


def _avals(staged: Any) -> list[Any]:
    if isinstance(staged, jax.export.Exported):
        return list(staged.in_avals)
    # On jax 0.12, `in_avals` is shifted by the closed-over arrays.
    return [info._aval for info in jax.tree.leaves(staged.args_info)]


def _with_types(arg: Any) -> Any:
    """As for `hk.build`, a string such as "2x3xf32" stands for an array."""

    def convert(leaf: Any) -> Any:
        if not isinstance(leaf, str | TensorType):
            return leaf
        tensor = TensorType.of(leaf)
        return jax.ShapeDtypeStruct(tensor.shape, tensor.dtype)  # type: ignore[no-untyped-call]

    return jax.tree.map(convert, arg)
