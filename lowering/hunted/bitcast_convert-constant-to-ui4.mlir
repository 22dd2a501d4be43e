// Every four bits of this constant are 3, so their order does not matter. XLA folds the bitcast wrongly.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<858993459> : tensor<1xi32>
    %0 = stablehlo.bitcast_convert %c : (tensor<1xi32>) -> tensor<1x8xui4>
    %c_0 = stablehlo.constant dense<3> : tensor<1x8xui4>
    stablehlo.custom_call @check.expect_eq(%0, %c_0) {has_side_effect = true} : (tensor<1x8xui4>, tensor<1x8xui4>) -> ()
    return
  }
}
