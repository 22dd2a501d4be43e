// On booleans, add is OR. XLA folds constants with XOR.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[true, true, false]> : tensor<3xi1>
    %c_0 = stablehlo.constant dense<[true, false, false]> : tensor<3xi1>
    %0 = stablehlo.add %c, %c_0 : tensor<3xi1>
    %c_1 = stablehlo.constant dense<[true, true, false]> : tensor<3xi1>
    stablehlo.custom_call @check.expect_eq(%0, %c_1) {has_side_effect = true} : (tensor<3xi1>, tensor<3xi1>) -> ()
    return
  }
}
