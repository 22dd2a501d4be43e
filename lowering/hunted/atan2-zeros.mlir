// The spec asks for IEEE 754's atan2, which is 0 or pi for a zero lhs, with that zero's sign.
// IREE gives NaN where both operands are zeros, and +pi for atan2(-0, -1).

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<[0.000000e+00, -0.000000e+00, 0.000000e+00, -0.000000e+00, -0.000000e+00]> : tensor<5xf32>
    %cst_0 = stablehlo.constant dense<[0.000000e+00, 0.000000e+00, -0.000000e+00, -0.000000e+00, -1.000000e+00]> : tensor<5xf32>
    %0:2 = stablehlo.optimization_barrier %cst, %cst_0 : tensor<5xf32>, tensor<5xf32>
    %1 = stablehlo.atan2 %0#0, %0#1 : tensor<5xf32>
    %cst_1 = stablehlo.constant dense<[0.000000e+00, -0.000000e+00, 3.14159274, -3.14159274, -3.14159274]> : tensor<5xf32>
    stablehlo.custom_call @check.expect_almost_eq(%1, %cst_1) {has_side_effect = true} : (tensor<5xf32>, tensor<5xf32>) -> ()
    return
  }
}
