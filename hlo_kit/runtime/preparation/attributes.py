"""Remove attributes that do not change results, and that some back end rejects or acts on."""

from collections import defaultdict

from hlo_kit.ir import Module, mlir
from hlo_kit.ir.attributes import attributes_of

_UNDERSTOOD = {"stablehlo", "chlo", "mhlo", "jax", "xla", "iree"}
_SHARDING = {"mhlo.sharding", "mhlo.spmd_output_sharding", "mhlo.spmd_parameters_shardings"}
_DONATION = {"tf.aliasing_output", "jax.buffer_donor", "mhlo.input_output_alias"}
_PER_VALUE = ("arg_attrs", "res_attrs")


def drop_attributes(module: Module) -> list[str]:
    dropped: defaultdict[str, set[str]] = defaultdict(set)

    def goes(name: str, attribute: mlir.Attribute) -> bool:
        kind = _kind(name, attribute)
        if kind:
            dropped[kind].add(name)
        return kind is not None

    for op in (module.mlir.operation, *module.operations()):
        for name, attribute in attributes_of(op).items():
            if name in _PER_VALUE:
                kept = [
                    {key: value for key, value in attributes_of(each).items() if not goes(key, value)}
                    for each in mlir.ArrayAttr(attribute)
                ]
                op.attributes[name] = mlir.ArrayAttr.get([mlir.DictAttr.get(k, op.context) for k in kept], op.context)
            elif goes(name, attribute):
                del op.attributes[name]
    return [f"dropped {kind}: {', '.join(sorted(names))}" for kind, names in dropped.items()]


def _kind(name: str, attribute: mlir.Attribute) -> str | None:
    dialect, dot, _ = name.partition(".")
    if not dot or (isinstance(attribute, mlir.ArrayAttr) and not len(attribute) and dialect in _UNDERSTOOD):
        return None
    if dialect == "sdy" or name in _SHARDING:
        return "sharding attributes, to run on one device"
    if name in _DONATION:
        return "donation, so that inputs can be used again"
    return None if dialect in _UNDERSTOOD else "vendor attributes"
