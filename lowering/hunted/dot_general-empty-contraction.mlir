// A sum of no products is zero. The reference interpreter aborts when one of two contracting dimensions is empty.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<> : tensor<1x2x0xi32>
    %c_0 = stablehlo.constant dense<> : tensor<2x0xi32>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<1x2x0xi32>, tensor<2x0xi32>
    %1 = stablehlo.dot_general %0#0, %0#1, contracting_dims = [2, 1] x [1, 0] : (tensor<1x2x0xi32>, tensor<2x0xi32>) -> tensor<1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<1xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<1xi32>, tensor<1xi32>) -> ()
    return
  }
}
