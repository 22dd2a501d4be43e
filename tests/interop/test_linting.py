import subprocess
import sys

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import InputError

TYPE = jax.ShapeDtypeStruct((4,), np.float32)


def sum_from_one(x):
    return jax.lax.reduce(x, 1.0, jax.lax.add, (0,))


@pytest.mark.parametrize(
    "arguments",
    [
        lambda: (sum_from_one, "4xf32"),
        lambda: (jax.jit(sum_from_one), np.ones(4, np.float32)),
        lambda: (jax.jit(sum_from_one).lower(TYPE),),
        lambda: (jax.export.export(jax.jit(sum_from_one))(TYPE),),
    ],
)
def test_a_finding_names_the_python_line(arguments):
    (finding,) = hk.lint(*arguments())
    assert finding.rule == "init-not-identity"
    assert finding.source.startswith(f"{__file__}:{sum_from_one.__code__.co_firstlineno + 1}:")
    assert hk.lint(*arguments(), ignore=[finding.rule]) == []


def test_closed_over_indices_are_seen_on_every_jax():
    indices = np.zeros(3000, np.int32)
    assert hk.lint(lambda x: x.at[indices].set(jnp.arange(3000.0), unique_indices=True), TYPE)


def test_a_module_takes_no_arguments_and_other_things_are_refused():
    with pytest.raises(InputError, match="only a JAX function"):
        hk.lint("module.mlir", TYPE)
    with pytest.raises(InputError, match="not a int"):
        hk.lint(3)


def test_linting_a_module_does_not_import_jax():
    code = "import sys, hlo_kit as hk; hk.lint(hk.parse('func.func @f() { return }')); sys.exit('jax' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
