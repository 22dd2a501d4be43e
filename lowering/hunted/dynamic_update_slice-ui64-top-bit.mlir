// A start above 2^63 is past the end, so it clamps to the last place. IREE and older reference interpreters take it for
// a negative number, and write at 0.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
    %0 = stablehlo.optimization_barrier %c : tensor<1x3xi32>
    %1 = stablehlo.add %0, %0 : tensor<1x3xi32>
    %c_0 = stablehlo.constant dense<9> : tensor<1x1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<ui64>
    %c_2 = stablehlo.constant dense<9223372036854775813> : tensor<ui64>
    %2 = stablehlo.dynamic_update_slice %1, %c_0, %c_1, %c_2 : (tensor<1x3xi32>, tensor<1x1xi32>, tensor<ui64>, tensor<ui64>) -> tensor<1x3xi32>
    %c_3 = stablehlo.constant dense<[[2, 4, 9]]> : tensor<1x3xi32>
    stablehlo.custom_call @check.expect_eq(%2, %c_3) {has_side_effect = true} : (tensor<1x3xi32>, tensor<1x3xi32>) -> ()
    return
  }
}
