"""Ops whose results are up to the back end."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, get_args

from numpy.typing import DTypeLike

from hlo_kit.builder.arguments import Shape, dtype_of, listed, one_of, shape_of
from hlo_kit.builder.arrays import type_of
from hlo_kit.builder.emit import emit
from hlo_kit.builder.ops.constants import as_value
from hlo_kit.builder.value import Operand, Value
from hlo_kit.ir import TensorType, stablehlo

RngAlgorithm: TypeAlias = Literal["DEFAULT", "THREE_FRY", "PHILOX"]


def custom_call(
    call_target_name: str,
    inputs: Sequence[Operand],
    result_types: Sequence[Any] = (),
    *,
    has_side_effect: bool = False,
    backend_config: str | None = None,
) -> tuple[Value, ...]:
    """`result_types` are spelled as for `hk.build`."""
    results = emit(
        "custom_call",
        [as_value(operand) for operand in listed(inputs)],
        [type_of(spec) for spec in ([result_types] if isinstance(result_types, str) else listed(result_types))],
        call_target_name=call_target_name,
        has_side_effect=bool(has_side_effect),
        backend_config=backend_config,
    )
    return tuple(results)


def rng_bit_generator(
    initial_state: Operand, shape: Shape, dtype: DTypeLike = "ui32", rng_algorithm: RngAlgorithm = "DEFAULT"
) -> tuple[Value, Value]:
    """The next state and the bits. They differ between devices, as those of `hk.random.bits` do not."""
    one_of("rng_algorithm", rng_algorithm, get_args(RngAlgorithm))
    state = as_value(initial_state)
    next_state, bits = emit(
        "rng_bit_generator",
        [state],
        [state.type, TensorType(shape_of(shape), dtype_of(dtype))],
        rng_algorithm=stablehlo.RngAlgorithmAttr.get(rng_algorithm),
    )
    return next_state, bits
