// In the total order, 0 is below +NaN and -0 below +0. XLA folds constants as though the comparison were IEEE's.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<[0.000000e+00, -0.000000e+00]> : tensor<2xf32>
    %cst_0 = stablehlo.constant dense<[0x7FC00000, 0.000000e+00]> : tensor<2xf32>
    %0 = stablehlo.compare LT, %cst, %cst_0, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %c = stablehlo.constant dense<true> : tensor<2xi1>
    stablehlo.custom_call @check.expect_eq(%0, %c) {has_side_effect = true} : (tensor<2xi1>, tensor<2xi1>) -> ()
    return
  }
}
