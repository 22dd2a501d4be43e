"""StableHLO's reference interpreter: slow, literal, and quick to abort the process."""

from collections.abc import Iterator, Mapping

import numpy as np

from hlo_kit.errors import BackendError, DeviceError
from hlo_kit.ir import DType, Module, TensorType, kind_of, stablehlo, to_array, to_attribute
from hlo_kit.ir.editing import body_of, insert, run_passes, set_results, terminator
from hlo_kit.runtime.preparation import legalize, unsupported
from hlo_kit.runtime.protocol import Array, Program

_MISSING = {
    *(
        "batch_norm_grad",
        "batch_norm_inference",
        "batch_norm_training",
        "cholesky",
        "custom_call",
        "real_dynamic_slice",
    ),
    *("rng", "rng_bit_generator", "set_dimension_size", "triangular_solve"),
}
_DEPRECATED = {"stablehlo.broadcast", "stablehlo.create_token", "stablehlo.dot", "stablehlo.unary_einsum"}


class Interpreter:
    version = f"StableHLO {stablehlo.get_current_version()} reference interpreter"

    def compile(self, module: Module) -> Program:
        plain = legalize(module).copy()
        result_types = plain.signature.outputs
        _split_complex_results(plain)
        if any(op.name in _DEPRECATED for op in plain.operations()):
            run_passes(plain, "func.func(stablehlo-legalize-deprecated-ops{fail-on-unused=false})")
        for op in plain.operations():
            dialect, _, name = op.name.partition(".")
            if dialect not in ("func", "stablehlo") or name in _MISSING:
                raise unsupported(op, "the reference interpreter does not implement it")

        def evaluate(*inputs: Array) -> list[Array]:
            # A context keeps every attribute that it has seen, so each run's tensors get a context of their own.
            copy = plain.copy()
            try:
                results = stablehlo.eval_module(copy.mlir, [to_attribute(array, copy.context) for array in inputs])
            except ValueError as error:
                raise BackendError(str(error)) from error
            parts = (array for array in map(to_array, results) if array is not None)
            return [_join(parts, wanted.dtype) for wanted in result_types]

        return evaluate


def _split_complex_results(module: Module) -> None:
    """The bindings cannot hand back a complex tensor, so `@main` returns its two parts."""
    main = module.functions()["main"]
    end = terminator(body_of(main))
    results = []
    for value, whole in zip(end.operands, module.signature.outputs, strict=True):
        if kind_of(whole.dtype) == "complex":
            part = TensorType(whole.shape, np.finfo(whole.dtype).dtype).to_mlir(module.context)
            results += [insert(f"stablehlo.{name}", end, [value], [part]).result for name in ("real", "imag")]
        else:
            results.append(value)
    set_results(main, results)


def _join(parts: Iterator[Array], dtype: DType) -> Array:
    if kind_of(dtype) != "complex":
        return next(parts)
    return np.stack([next(parts), next(parts)], axis=-1).view(dtype)[..., 0]


def connect(name: str, options: Mapping[str, str]) -> Interpreter:
    if options:
        raise DeviceError(f"the {name} takes no flags, but got {', '.join(options)}")
    return Interpreter()
