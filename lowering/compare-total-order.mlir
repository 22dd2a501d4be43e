// TOTALORDER puts -NaN first, -0 before +0 and +NaN last. The reference interpreter compares as IEEE 754's `<` does
// instead.
// Written by tools/make_lowering.py.

module @compare {
  func.func public @main() {
    %cst = stablehlo.constant dense<[0xFFC00000, 0xFF800000, -1.000000e+00, -0.000000e+00, 0.000000e+00, 1.000000e+00, 0x7F800000]> : tensor<7xf32>
    %cst_0 = stablehlo.constant dense<[0xFF800000, -1.000000e+00, -0.000000e+00, 0.000000e+00, 1.000000e+00, 0x7F800000, 0x7FC00000]> : tensor<7xf32>
    %0:2 = stablehlo.optimization_barrier %cst, %cst_0 : tensor<7xf32>, tensor<7xf32>
    %1 = stablehlo.compare LT, %0#0, %0#1, TOTALORDER : (tensor<7xf32>, tensor<7xf32>) -> tensor<7xi1>
    %c = stablehlo.constant dense<true> : tensor<7xi1>
    stablehlo.custom_call @check.expect_eq(%1, %c) {has_side_effect = true} : (tensor<7xi1>, tensor<7xi1>) -> ()
    return
  }
}
