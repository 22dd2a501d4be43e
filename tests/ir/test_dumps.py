import os
import subprocess
import sys

import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import place_of, source_of
from hlo_kit.runtime.preparation import prepare

PROGRAM = """
import jax, jax.numpy as jnp, numpy as np
table = np.arange(3000, dtype=np.float32).reshape(1000, 3)
def solve_and_add(x, unused, a):
    return jnp.linalg.solve(a, x) + (table * x).max(0), jnp.tan(x)
x, a = np.float32([1, 2, 3]), np.float32([[2, 1, 0], [0, 3, 1], [1, 0, 4]])
first, second = jax.jit(solve_and_add)(x, jnp.ones(5), a)
np.savez("truth.npz", x=x, a=a, table=table, first=first, second=second)
"""
SUM = """// written by hand
HloModule sum

ENTRY entry {
  a = f32[2] parameter(0)
  b = f32[2] constant(%s)
  ROOT c = f32[2] %s(a, b), metadata={op_name="jit(f)/add"}
}
"""


@pytest.fixture(scope="module")
def dumped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dumps")
    (folder / "program.py").write_text(PROGRAM)
    flags = "--xla_dump_to=xla --xla_dump_hlo_as_text --xla_dump_hlo_as_proto"
    environment = {**os.environ, "JAX_PLATFORMS": "cpu", "JAX_DUMP_IR_TO": "jax", "XLA_FLAGS": flags}
    subprocess.run([sys.executable, "program.py"], cwd=folder, env=environment, check=True)
    return folder


@pytest.mark.parametrize("pattern", ["jax", "xla", "xla/*solve_and_add.before*.txt", "xla/*solve_and_add.before*.pb"])
def test_a_dump_gives_the_results_of_its_function(dumped, pattern):
    truth = np.load(dumped / "truth.npz")
    module = hk.load(next(dumped.glob(pattern)))
    # JAX drops the unused argument; the table is a constant, an elided one or an argument, by version and format.
    by_shape = {truth[name].shape: truth[name] for name in ("x", "a", "table")}
    first, second = hk.run(module, *(by_shape[wanted.shape] for wanted in prepare(module).module.signature.inputs))
    np.testing.assert_array_equal(first, truth["first"])
    np.testing.assert_array_equal(second, truth["second"])
    (tangent,) = (op for op in module.operations() if op.name == "stablehlo.tan")
    assert "program.py:5:" in source_of(tangent)


def test_a_folder_of_text_dumps_gives_the_users_function(dumped, tmp_path):
    for path in dumped.glob("xla/*.txt"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    assert hk.load(tmp_path).name.endswith("solve_and_add.before_optimizations.txt")


def test_a_dump_from_after_optimization_says_which_file_to_give(dumped):
    with pytest.raises(UnsupportedError, match="before_optimizations"):
        hk.compile(next(dumped.glob("xla/*solve_and_add.cpu_after_optimizations.hlo.pb")))


def test_folders_with_no_module_or_several(tmp_path):
    with pytest.raises(InputError, match="holds no dump"):
        hk.load(tmp_path)
    for name in ("jax_ir0_jit_f_compile.mlir", "jax_ir1_jit_g_compile.mlir"):
        (tmp_path / name).write_text("func.func @main() { return }")
    with pytest.raises(InputError, match=r"(?s)2 modules.*jit_f.*jit_g"):
        hk.load(tmp_path)


def test_hlo_text_keeps_its_lines_in_any_encoding():
    module = hk.parse((SUM % ("{1, 2}", "add")).replace("\n", "\r\n").encode("utf-16"), "sum.hlo")
    assert [place_of(op).line for op in module.operations() if op.name.startswith("stablehlo")] == [6, 7]
    np.testing.assert_array_equal(hk.run(module, [10, 20])[0], [11, 22])


def test_an_elided_constant_never_runs_as_zeros():
    module = hk.parse(SUM % ("{...}", "add"))
    with pytest.raises(InputError, match="1 elided constant"):
        hk.run(module, [10, 20])
    np.testing.assert_array_equal(hk.run(module, [10, 20], [3, 4])[0], [13, 24])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SUM % ("{1, 2}", "plus"), r"bad.hlo:7:\d+: .*plus"),
        (SUM % ("({...}, 1)", "add"), "bad.hlo:6: this constant is elided"),
        ((SUM % ("{1, 2}", "add")).replace("parameter(0)", "parameter(3)"), "XLA cannot convert"),
    ],
)
def test_faulty_hlo_is_an_error_and_not_an_abort(text, complaint):
    with pytest.raises(InputError, match=complaint):
        hk.parse(text, "bad.hlo")


def test_a_cut_proto_is_an_error(dumped):
    content = next(dumped.glob("xla/*solve_and_add.before*.pb")).read_bytes()
    with pytest.raises(InputError, match="XLA cannot convert"):
        hk.parse(content[: len(content) // 2])
