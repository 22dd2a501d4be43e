// A start above 2^63 clamps to the last place. XLA, when all operands are constants, writes at 0.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %c_0 = stablehlo.constant dense<9> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<9223372036854775813> : tensor<ui64>
    %0 = stablehlo.dynamic_update_slice %c, %c_0, %c_1 : (tensor<2xi32>, tensor<1xi32>, tensor<ui64>) -> tensor<2xi32>
    %c_2 = stablehlo.constant dense<[1, 9]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%0, %c_2) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
