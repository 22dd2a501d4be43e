// One reduce of an i4 and an i32 tensor. XLA's CUDA compiler fails a check that its operands have one layout.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>
    %c_0 = stablehlo.constant dense<[[5, 6], [7, 8]]> : tensor<2x2xi32>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<2x2xi4>, tensor<2x2xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i4>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%0#0 init: %c_1), (%0#1 init: %c_2) across dimensions = [0] : (tensor<2x2xi4>, tensor<2x2xi32>, tensor<i4>, tensor<i32>) -> (tensor<2xi4>, tensor<2xi32>)
     reducer(%arg0: tensor<i4>, %arg2: tensor<i4>) (%arg1: tensor<i32>, %arg3: tensor<i32>)  {
      %2 = stablehlo.add %arg0, %arg2 : tensor<i4>
      %3 = stablehlo.add %arg1, %arg3 : tensor<i32>
      stablehlo.return %2, %3 : tensor<i4>, tensor<i32>
    }
    %c_3 = stablehlo.constant dense<[4, 6]> : tensor<2xi4>
    stablehlo.custom_call @check.expect_eq(%1#0, %c_3) {has_side_effect = true} : (tensor<2xi4>, tensor<2xi4>) -> ()
    %c_4 = stablehlo.constant dense<[12, 14]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%1#1, %c_4) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
