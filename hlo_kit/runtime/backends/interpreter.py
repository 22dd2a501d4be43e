"""StableHLO's reference interpreter: slow, literal, and quick to abort the process."""

from collections.abc import Mapping

from hlo_kit.errors import BackendError, DeviceError
from hlo_kit.ir import Module, stablehlo, to_array, to_attribute
from hlo_kit.ir.editing import run_passes
from hlo_kit.runtime.preparation import legalize, unsupported
from hlo_kit.runtime.protocol import Array, Program

_MISSING = {
    *("batch_norm_grad", "batch_norm_inference", "batch_norm_training", "cholesky", "triangular_solve"),
    *("custom_call", "real_dynamic_slice", "rng", "rng_bit_generator", "set_dimension_size"),
}
_DEPRECATED = {"stablehlo.broadcast", "stablehlo.create_token", "stablehlo.dot", "stablehlo.unary_einsum"}


class Interpreter:
    version = f"StableHLO {stablehlo.get_current_version()} reference interpreter"

    def compile(self, module: Module) -> Program:
        plain = legalize(module).copy()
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
            return [array for array in map(to_array, results) if array is not None]

        return evaluate


def connect(name: str, options: Mapping[str, str]) -> Interpreter:
    if options:
        raise DeviceError(f"the {name} takes no flags, but got {', '.join(options)}")
    return Interpreter()
