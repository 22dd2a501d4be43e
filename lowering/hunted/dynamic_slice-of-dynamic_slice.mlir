// Each slice clamps its own start: the second start, 2, becomes 1. XLA merges the two slices and adds the starts
// unclamped.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[10, 20, 30]> : tensor<3xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %c_1 = stablehlo.constant dense<2> : tensor<i32>
    %0:3 = stablehlo.optimization_barrier %c, %c_0, %c_1 : tensor<3xi32>, tensor<i32>, tensor<i32>
    %1 = stablehlo.dynamic_slice %0#0, %0#1, sizes = [2] : (tensor<3xi32>, tensor<i32>) -> tensor<2xi32>
    %2 = stablehlo.dynamic_slice %1, %0#2, sizes = [1] : (tensor<2xi32>, tensor<i32>) -> tensor<1xi32>
    %c_2 = stablehlo.constant dense<20> : tensor<1xi32>
    stablehlo.custom_call @check.expect_eq(%2, %c_2) {has_side_effect = true} : (tensor<1xi32>, tensor<1xi32>) -> ()
    return
  }
}
