import numpy as np
import pytest

import hlo_kit as hk
from hlo_kit.cli.main import main

DONATING = """func.func @main(%x: tensor<2xf64> {tf.aliasing_output = 0 : i32}) -> tensor<2xf64> {
  %tiny = stablehlo.constant dense<1.0e-12> : tensor<2xf64>
  %y = stablehlo.add %x, %tiny : tensor<2xf64>
  return %y : tensor<2xf64>
}"""
FROM_A_FRONT_END = """module { module {
func.func @forward(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<2xf32>) {
  %w = stablehlo.constant dense_resource<__elided__> : tensor<2xf32>
  %y = stablehlo.custom_call @acme.mark(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %y, %w : tensor<?xf32>, tensor<2xf32>
} } }"""


@pytest.mark.hlo_devices("cpu", "iree")
def test_f64_stays_f64_and_a_donated_input_can_be_used_again(hlo_device):
    executable, x = hk.compile(hk.parse(DONATING), on=hlo_device), np.array([1.0, 2.0])
    for _ in range(3):
        np.testing.assert_array_equal(executable(x)[0], np.array([1.0, 2.0]) + 1e-12, strict=True)


@pytest.mark.hlo_devices("cpu", "iree")
def test_a_command_prints_each_change_or_the_op_in_the_way(hlo_device, tmp_path, capsys):
    (tmp_path / "model.mlir").write_text(FROM_A_FRONT_END)
    command = ["run", str(tmp_path / "model.mlir"), "--on", hlo_device, "--input", "3xf32=1 2 3"]
    assert main(command) == 2
    assert "model.mlir:4:8: stablehlo.custom_call @acme.mark" in capsys.readouterr().err
    assert main([*command, "--identity-call", "acme.mark"]) == 0
    printed = capsys.readouterr()
    first, weights = printed.out.splitlines()
    assert first == "3xf32=1 2 3"
    assert all(map(float, weights.removeprefix("2xf32=").split()))
    for change in ("nested module", "@acme.mark", "1 elided constant", "shapes for 3xf32", "generated"):
        assert change in printed.err
