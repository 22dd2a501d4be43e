// A negative number has no leading zero. XLA folds this constant to -32.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[-1, 1]> : tensor<2xi32>
    %0 = stablehlo.count_leading_zeros %c : tensor<2xi32>
    %c_0 = stablehlo.constant dense<[0, 31]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%0, %c_0) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
