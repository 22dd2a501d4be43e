"""Seeded programs whose results the spec fixes, so that any difference between back ends is a bug."""

from random import Random
from typing import NamedTuple

from hlo_kit.builder import Value, build
from hlo_kit.differential.hunt.draft import ANY_KIND, Draft
from hlo_kit.differential.hunt.steps import STEPS
from hlo_kit.ir import Module
from hlo_kit.ir.attributes import call_target
from hlo_kit.ir.editing import replace, sync_type
from hlo_kit.ir.navigation import body_of, walk
from hlo_kit.runtime import Array

MAX_ELEMENTS = 1024


class Program(NamedTuple):
    module: Module
    inputs: list[Array]


def generate(seed: int, number: int, max_elements: int = MAX_ELEMENTS) -> Program:
    """Program `number` of a seed. It depends on the arguments alone."""
    rng = Random(f"{seed}/{number}")
    draft = Draft(rng, STEPS, max_elements)

    def program() -> list[Value]:
        draft.grow(rng.choice((1, 2, 2, 3, 3, 4, 6)))
        values = list(dict.fromkeys(term.value for term in draft.pool or [draft.subject(*ANY_KIND)]))
        # Using an earlier value twice changes what may be fused or overwritten in place.
        return [value for value in values if not any(value.mlir.uses) or rng.random() < 0.08] or values[-1:]

    module = build(program)
    module.name = f"program {number} of seed {seed}"
    return Program(module, declare_arguments(module, draft.inputs))


def declare_arguments(module: Module, arrays: list[Array]) -> list[Array]:
    """Turn the custom calls that stand for arguments into arguments of @main, and give their arrays."""
    main = module.functions()["main"]
    inputs = []
    for op in walk(main):
        number = call_target(op)
        if number is not None:
            inputs.append(arrays[int(number)])
            replace(op, [body_of(main).add_argument(op.result.type, op.location)])
    sync_type(main)
    return inputs
