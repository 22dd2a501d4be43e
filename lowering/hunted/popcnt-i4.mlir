// An i4 has four bits to count. XLA widens it with its sign first, and counts eight.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[-1, -8, 7]> : tensor<3xi4>
    %0 = stablehlo.optimization_barrier %c : tensor<3xi4>
    %1 = stablehlo.popcnt %0 : tensor<3xi4>
    %c_0 = stablehlo.constant dense<[4, 1, 3]> : tensor<3xi4>
    stablehlo.custom_call @check.expect_eq(%1, %c_0) {has_side_effect = true} : (tensor<3xi4>, tensor<3xi4>) -> ()
    return
  }
}
