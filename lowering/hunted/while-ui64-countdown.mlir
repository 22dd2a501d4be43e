// A ui64 counter takes two steps down. XLA's compiler throws "bad optional access".

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %0 = stablehlo.optimization_barrier %c : tensor<2xi32>
    %c_0 = stablehlo.constant dense<4611686018427387906> : tensor<ui64>
    %1:2 = stablehlo.while(%iterArg = %c_0, %iterArg_2 = %0) : tensor<ui64>, tensor<2xi32>
    cond {
      %c_3 = stablehlo.constant dense<4611686018427387904> : tensor<ui64>
      %2 = stablehlo.compare GT, %iterArg, %c_3, UNSIGNED : (tensor<ui64>, tensor<ui64>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    } do {
      %c_3 = stablehlo.constant dense<1> : tensor<ui64>
      %2 = stablehlo.subtract %iterArg, %c_3 : tensor<ui64>
      %3 = stablehlo.add %iterArg_2, %iterArg_2 : tensor<2xi32>
      stablehlo.return %2, %3 : tensor<ui64>, tensor<2xi32>
    }
    %c_1 = stablehlo.constant dense<[4, 8]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%1#1, %c_1) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
