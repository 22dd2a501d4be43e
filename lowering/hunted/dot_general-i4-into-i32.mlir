// A dot of 4-bit integers with a 32-bit result. XLA widens the operands but keeps their 4-bit layout, and its verifier
// stops the compile.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[[1, 2]]> : tensor<1x2xui4>
    %c_0 = stablehlo.constant dense<[3, 4]> : tensor<2xui4>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<1x2xui4>, tensor<2xui4>
    %1 = stablehlo.dot_general %0#0, %0#1, contracting_dims = [1] x [0] : (tensor<1x2xui4>, tensor<2xui4>) -> tensor<1xi32>
    %c_1 = stablehlo.constant dense<11> : tensor<1xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<1xi32>, tensor<1xi32>) -> ()
    return
  }
}
