"""Modules with loops, calls, regions and many results, as JAX writes them."""

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

import hlo_kit as hk
from hlo_kit.differential.reduce import Case
from hlo_kit.interop import JaxProgram
from hlo_kit.runtime.preparation import prepare

STEPS = {
    "arithmetic": lambda x: x * 3 - jnp.abs(x),
    "call": jax.jit(lambda x: jnp.where(x > 2, x, -x)),
    "loop": lambda x: lax.fori_loop(0, 3, lambda i, pair: (pair[1] + i, pair[0]), (x, -x))[0],
    "branch": lambda x: lax.cond(x[0, 0] > 0, lambda: x + 1, lambda: x[::-1]),
    "sort": lambda x: jnp.argsort(x, axis=1) + x,
    "argmax": lambda x: x + jnp.argmax(x, axis=0),
    "dot": lambda x: x @ (x.T @ x) % 7,
    "reshape": lambda x: x.reshape(-1)[::-1].reshape(x.shape),
    "stencil": lambda x: jnp.pad(x[:, 1:] - x[:, :-1], ((0, 0), (1, 0))),
    "concatenate": lambda x: jnp.concatenate([x, x])[1 : len(x) + 1],
    "gather": lambda x: x[jnp.abs(x[:, 0]) % len(x)],
    "scatter": lambda x: x.at[1].add(x[0]),
    "scan": lambda x: lax.scan(lambda total, row: (total + row, total), x[0], x)[1],
    "window": lambda x: lax.reduce_window(x, 0, lax.add, (2, 2), (1, 1), "SAME"),
}
X = np.arange(-10, 14, dtype=np.int32).reshape(4, 6)


def case_of(function, *args):
    program = JaxProgram(function, args)
    return Case(prepare(program.module()).module, tuple(program.inputs))


def chain(names):
    def run(x):
        return [x := STEPS[name](x) for name in names]

    return case_of(run, X)


def run_here(module, inputs):
    return hk.run(module, *inputs)


def names_in(case):
    return [op.name.removeprefix("stablehlo.") for op in case.module.operations()]
