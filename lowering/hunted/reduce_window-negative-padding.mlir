// A window of one element, with padding that crops the operand. XLA's simplifier makes it an add of the uncropped
// shape, and aborts.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[true, false]> : tensor<2xi1>
    %0 = stablehlo.optimization_barrier %c : tensor<2xi1>
    %c_0 = stablehlo.constant dense<false> : tensor<i1>
    %1 = "stablehlo.reduce_window"(%0, %c_0) <{base_dilations = array<i64: 1>, padding = dense<[[0, -1]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 1>, window_strides = array<i64: 1>}> ({
    ^bb0(%arg0: tensor<i1>, %arg1: tensor<i1>):
      %2 = stablehlo.add %arg0, %arg1 : tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<2xi1>, tensor<i1>) -> tensor<1xi1>
    %c_1 = stablehlo.constant dense<true> : tensor<1xi1>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<1xi1>, tensor<1xi1>) -> ()
    return
  }
}
