// Zero to any positive power is zero. XLA and IREE look at the low six bits of an integer exponent alone.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[0, 0, -1]> : tensor<3xi32>
    %c_0 = stablehlo.constant dense<[64, 3, 65]> : tensor<3xi32>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<3xi32>, tensor<3xi32>
    %1 = stablehlo.power %0#0, %0#1 : tensor<3xi32>
    %c_1 = stablehlo.constant dense<[0, 0, -1]> : tensor<3xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<3xi32>, tensor<3xi32>) -> ()
    return
  }
}
