// In a type with no infinity, everything but NaN is finite. IREE says that nothing is.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<[0.000000e+00, 1.000000e+00, 4.480000e+02]> : tensor<3xf8E4M3FN>
    %0 = stablehlo.optimization_barrier %cst : tensor<3xf8E4M3FN>
    %1 = stablehlo.is_finite %0 : (tensor<3xf8E4M3FN>) -> tensor<3xi1>
    %c = stablehlo.constant dense<true> : tensor<3xi1>
    stablehlo.custom_call @check.expect_eq(%1, %c) {has_side_effect = true} : (tensor<3xi1>, tensor<3xi1>) -> ()
    return
  }
}
