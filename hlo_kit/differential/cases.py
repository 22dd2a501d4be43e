"""A module that carries its own inputs, so that one file is a whole bug report. Other tools ignore the attributes."""

from collections.abc import Sequence

import numpy as np

from hlo_kit.errors import InputError
from hlo_kit.ir import Module, mlir, to_array, to_attribute
from hlo_kit.ir.attributes import attributes_of
from hlo_kit.runtime import Array

_VERSION = 1
_VERSION_NAME, _INPUTS_NAME, _REPEATS_NAME = "hlo_kit.case_version", "hlo_kit.inputs", "hlo_kit.repeats"


def with_inputs(module: Module, inputs: Sequence[Array], *, repeats: int | None = None) -> Module:
    """A copy that holds `inputs` bit for bit, and for a flaky case the number of `repeats` that shows it."""
    case = _without_case(module)
    context, attributes = case.context, case.mlir.operation.attributes
    integer = mlir.IntegerType.get_signless(64, context)
    attributes[_VERSION_NAME] = mlir.IntegerAttr.get(integer, _VERSION)
    attributes[_INPUTS_NAME] = mlir.ArrayAttr.get([to_attribute(np.asarray(each), context) for each in inputs], context)
    if repeats is not None:
        attributes[_REPEATS_NAME] = mlir.IntegerAttr.get(integer, repeats)
    return case


def split_inputs(module: Module) -> tuple[Module, list[Array] | None]:
    """The module without what `with_inputs` added, and the inputs if it held any."""
    attributes = attributes_of(module.mlir.operation)
    if _INPUTS_NAME not in attributes:
        return module, None
    version = attributes.get(_VERSION_NAME)
    if not isinstance(version, mlir.IntegerAttr) or version.value != _VERSION:
        raise InputError(f"{module.name} holds inputs in a format other than version {_VERSION}: upgrade hlo-kit")
    held = attributes[_INPUTS_NAME]
    arrays = [to_array(each) for each in held] if isinstance(held, mlir.ArrayAttr) else [None]
    inputs = [array for array in arrays if array is not None]
    if len(inputs) != len(arrays):
        raise InputError(f"{module.name}: {_INPUTS_NAME} must be a list of dense tensors")
    return _without_case(module), inputs


def saved_repeats(module: Module) -> int | None:
    repeats = attributes_of(module.mlir.operation).get(_REPEATS_NAME)
    return repeats.value if isinstance(repeats, mlir.IntegerAttr) else None


def _without_case(module: Module) -> Module:
    bare = module.copy()
    attributes = bare.mlir.operation.attributes
    for name in (_VERSION_NAME, _INPUTS_NAME, _REPEATS_NAME):
        if name in attributes:
            del attributes[name]
    return bare
