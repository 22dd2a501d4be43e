// One reduce of an f64 and an f32 tensor. XLA's verifier rejects it as mixed precision.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf64>
    %cst_0 = stablehlo.constant dense<[3.000000e+00, 4.000000e+00]> : tensor<2xf32>
    %0:2 = stablehlo.optimization_barrier %cst, %cst_0 : tensor<2xf64>, tensor<2xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1:2 = stablehlo.reduce(%0#0 init: %cst_1), (%0#1 init: %cst_2) across dimensions = [0] : (tensor<2xf64>, tensor<2xf32>, tensor<f64>, tensor<f32>) -> (tensor<f64>, tensor<f32>)
     reducer(%arg0: tensor<f64>, %arg2: tensor<f64>) (%arg1: tensor<f32>, %arg3: tensor<f32>)  {
      %2 = stablehlo.add %arg0, %arg2 : tensor<f64>
      %3 = stablehlo.add %arg1, %arg3 : tensor<f32>
      stablehlo.return %2, %3 : tensor<f64>, tensor<f32>
    }
    %cst_3 = stablehlo.constant dense<3.000000e+00> : tensor<f64>
    stablehlo.custom_call @check.expect_eq(%1#0, %cst_3) {has_side_effect = true} : (tensor<f64>, tensor<f64>) -> ()
    %cst_4 = stablehlo.constant dense<7.000000e+00> : tensor<f32>
    stablehlo.custom_call @check.expect_eq(%1#1, %cst_4) {has_side_effect = true} : (tensor<f32>, tensor<f32>) -> ()
    return
  }
}
