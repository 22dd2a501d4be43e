"""Make dynamic shapes static, from the shapes of the inputs and the values of those that are sizes."""

import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import Module, TensorType, mlir
from hlo_kit.ir.attributes import function_type
from hlo_kit.ir.bytecode import from_bytecode
from hlo_kit.ir.editing import make_constant, run_passes
from hlo_kit.ir.navigation import body_of
from hlo_kit.ir.types import DYNAMIC, as_dtype
from hlo_kit.runtime.preparation.obstacles import unsupported
from hlo_kit.runtime.preparation.size_arguments import size_arguments

# For dimensions that no input settles. A module may assert a least size or a multiple, so there are several.
_DEFAULT_SIZES = (4, 16, 96, 1024, 1)


class Refined(NamedTuple):
    module: Module
    pinned: dict[int, NDArray[Any]]
    changes: list[str]


class DynamicShapes:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._declared = [argument.type for argument in body_of(module.functions()["main"]).arguments]
        self.present = _first_dynamic(module) is not None or not all(map(_is_static, self._declared))
        self._sizes: list[int] = []
        if self.present:
            # Refinement knows `limit = start + size` for a slice only where both name the very same start.
            self._merged = module.copy()
            run_passes(self._merged, "cse")
            self._sizes = size_arguments(self._merged)

    def key(self, inputs: Sequence[Any]) -> Hashable:
        shapes = list(map(_shape_of, inputs))
        return (*shapes, *(np.asarray(inputs[index]).tobytes() for index in self._sizes if index < len(inputs)))

    def refine(self, inputs: Sequence[Any]) -> Refined:
        if not self.present:
            return Refined(self._module, {}, [])
        given = {index: value for index, value in enumerate(inputs[: len(self._declared)]) if value is not None}
        failures: dict[Hashable, Exception] = {}
        for size in self._implied_sizes(given) or _DEFAULT_SIZES:
            types = [self._static_type(index, given, size) for index in range(len(self._declared))]
            pinned = {index: _pin(types[index], given.get(index), size) for index in self._sizes}
            attempt = (*types, *(value.tobytes() for value in pinned.values()))
            if attempt not in failures:
                try:
                    return self._refine_to(types, pinned)
                except InputError as error:
                    failures[attempt] = error
        if all(map(_is_static, self._declared)) and _has_static_results(self._module):
            return Refined(self._module, {}, [])  # Sizes that depend on data are the back end's to handle or refuse.
        raise next(iter(failures.values()))

    def _implied_sizes(self, given: dict[int, Any]) -> list[int]:
        """Inputs that are left out most likely share a size with those that are given."""
        sizes = [int(size) for index in self._sizes if index in given for size in np.ravel(given[index])]
        for index, value in given.items():
            declared = TensorType.from_mlir(self._declared[index])
            if declared is not None:
                sizes += [size for size, was in zip(_shape_of(value), declared.shape, strict=False) if was == DYNAMIC]
        return list(dict.fromkeys(sizes))

    def _static_type(self, index: int, given: dict[int, Any], size: int) -> TensorType:
        mlir_type = self._declared[index]
        if isinstance(mlir_type, mlir.UnrankedTensorType) and index in given:
            return TensorType(_shape_of(given[index]), as_dtype(str(mlir_type.element_type)))
        declared = TensorType.from_mlir(mlir_type)
        if declared is None:
            raise unsupported(self._module.functions()["main"], f"no input can be made for a {mlir_type}")
        if index not in given or declared.is_static:
            return TensorType(tuple(size if was == DYNAMIC else was for was in declared.shape), declared.dtype)
        shape = _shape_of(given[index])
        if not declared.admits(shape):
            raise InputError(f"{self._module.name}: input {index} has shape {shape}, and @main takes {declared}")
        return TensorType(shape, declared.dtype)

    def _refine_to(self, types: list[TensorType], pinned: dict[int, NDArray[Any]]) -> Refined:
        from jaxlib import _jax  # Loading XLA is slow, and static modules do without it.

        draft = self._merged.copy()
        block = body_of(draft.functions()["main"])
        for index, value in pinned.items():
            make_constant(block, block.arguments[index], value)
        facts = [f"argument {index} = {value}" for index, value in pinned.items()]
        facts += [str(now) for now, was in zip(types, self._declared, strict=True) if not _is_static(was)]
        wanted = f" for {', '.join(facts)}" if facts else ""
        try:
            if types:
                run_passes(draft, f"stablehlo-refine-arguments{{types='{','.join(f'tensor<{t}>' for t in types)}'}}")
            bytecode = _jax.mlir.refine_polymorphic_shapes(draft.bytecode(), validate_static_shapes=False)
        except (UnsupportedError, _jax.JaxRuntimeError) as error:
            raise InputError(f"{draft.name}: its shapes do not work out{wanted}: {_gist(error)}") from error
        refined = from_bytecode(bytecode, draft.name)
        if not _has_static_results(refined):
            culprit = _first_dynamic(refined) or refined.functions()["main"]
            raise unsupported(culprit, "the shape of its result depends on more than the inputs' shapes")
        return Refined(refined, pinned, [f"refined dynamic shapes{wanted}"])


def _shape_of(given: Any) -> tuple[int, ...]:
    try:
        return tuple(np.shape(given))
    except ValueError:
        raise InputError("an input's lists differ in length or depth, so it has no shape") from None


def _pin(tensor: TensorType, value: Any, size: int) -> NDArray[Any]:
    if value is not None and _shape_of(value) != tensor.shape:
        raise InputError(f"an input that gives a size has shape {_shape_of(value)}, and @main takes {tensor}")
    return np.full(tensor.shape, size if value is None else value, tensor.dtype)


def _gist(error: Exception) -> str:
    """XLA follows the reason with a dump of the op."""
    reason = re.search(r"error: (.*)", str(error))
    return reason[1] if reason else str(error).partition("\n")[0]


def _is_static(mlir_type: mlir.Type) -> bool:
    return not isinstance(mlir_type, mlir.ShapedType) or mlir_type.has_static_shape


def _has_static_results(module: Module) -> bool:
    return all(map(_is_static, function_type(module.functions()["main"]).results))


def _first_dynamic(module: Module) -> mlir.Operation | None:
    return next((op for op in module.operations() if not all(map(_is_static, op.results.types))), None)
