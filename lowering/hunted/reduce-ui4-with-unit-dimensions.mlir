// One reduce of an f32 and a ui4 tensor with dimensions of size 1. XLA's CUDA compiler aborts on a bitcast whose byte
// sizes differ.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<[[[1.000000e+00], [2.000000e+00]]]> : tensor<1x2x1xf32>
    %c = stablehlo.constant dense<[[[3], [4]]]> : tensor<1x2x1xui4>
    %0:2 = stablehlo.optimization_barrier %cst, %c : tensor<1x2x1xf32>, tensor<1x2x1xui4>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c_1 = stablehlo.constant dense<0> : tensor<ui4>
    %1:2 = stablehlo.reduce(%0#0 init: %cst_0), (%0#1 init: %c_1) across dimensions = [1] : (tensor<1x2x1xf32>, tensor<1x2x1xui4>, tensor<f32>, tensor<ui4>) -> (tensor<1x1xf32>, tensor<1x1xui4>)
     reducer(%arg0: tensor<f32>, %arg2: tensor<f32>) (%arg1: tensor<ui4>, %arg3: tensor<ui4>)  {
      %2 = stablehlo.add %arg0, %arg2 : tensor<f32>
      %3 = stablehlo.add %arg1, %arg3 : tensor<ui4>
      stablehlo.return %2, %3 : tensor<f32>, tensor<ui4>
    }
    %cst_2 = stablehlo.constant dense<3.000000e+00> : tensor<1x1xf32>
    stablehlo.custom_call @check.expect_eq(%1#0, %cst_2) {has_side_effect = true} : (tensor<1x1xf32>, tensor<1x1xf32>) -> ()
    %c_3 = stablehlo.constant dense<7> : tensor<1x1xui4>
    stablehlo.custom_call @check.expect_eq(%1#1, %c_3) {has_side_effect = true} : (tensor<1x1xui4>, tensor<1x1xui4>) -> ()
    return
  }
}
