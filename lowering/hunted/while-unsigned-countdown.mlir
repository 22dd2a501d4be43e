// An unsigned counter goes from 3 down to 1. XLA 0.12 runs the body once, not twice.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %0 = stablehlo.optimization_barrier %c : tensor<2xi32>
    %c_0 = stablehlo.constant dense<3> : tensor<ui16>
    %1:2 = stablehlo.while(%iterArg = %c_0, %iterArg_3 = %0) : tensor<ui16>, tensor<2xi32>
    cond {
      %c_4 = stablehlo.constant dense<1> : tensor<ui16>
      %2 = stablehlo.compare GT, %iterArg, %c_4, UNSIGNED : (tensor<ui16>, tensor<ui16>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    } do {
      %c_4 = stablehlo.constant dense<1> : tensor<ui16>
      %2 = stablehlo.subtract %iterArg, %c_4 : tensor<ui16>
      %3 = stablehlo.add %iterArg_3, %iterArg_3 : tensor<2xi32>
      stablehlo.return %2, %3 : tensor<ui16>, tensor<2xi32>
    }
    %c_1 = stablehlo.constant dense<1> : tensor<ui16>
    stablehlo.custom_call @check.expect_eq(%1#0, %c_1) {has_side_effect = true} : (tensor<ui16>, tensor<ui16>) -> ()
    %c_2 = stablehlo.constant dense<[4, 8]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%1#1, %c_2) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
