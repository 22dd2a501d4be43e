// The maximum of two i4 constants. XLA gives the smaller.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[0, -1]> : tensor<2xi4>
    %c_0 = stablehlo.constant dense<-8> : tensor<i4>
    %0 = stablehlo.reduce(%c init: %c_0) across dimensions = [0] : (tensor<2xi4>, tensor<i4>) -> tensor<i4>
     reducer(%arg0: tensor<i4>, %arg1: tensor<i4>)  {
      %1 = stablehlo.maximum %arg1, %arg0 : tensor<i4>
      stablehlo.return %1 : tensor<i4>
    }
    %c_1 = stablehlo.constant dense<0> : tensor<i4>
    stablehlo.custom_call @check.expect_eq(%0, %c_1) {has_side_effect = true} : (tensor<i4>, tensor<i4>) -> ()
    return
  }
}
