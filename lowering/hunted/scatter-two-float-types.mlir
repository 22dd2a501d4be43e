// One scatter into an f32 and an f64 tensor. XLA's verifier rejects the loop that XLA itself makes of it.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
    %cst_0 = stablehlo.constant dense<[3.000000e+00, 4.000000e+00]> : tensor<2xf64>
    %c = stablehlo.constant dense<1> : tensor<1x1xi32>
    %cst_1 = stablehlo.constant dense<5.000000e+00> : tensor<1xf32>
    %cst_2 = stablehlo.constant dense<6.000000e+00> : tensor<1xf64>
    %0:5 = stablehlo.optimization_barrier %cst, %cst_0, %c, %cst_1, %cst_2 : tensor<2xf32>, tensor<2xf64>, tensor<1x1xi32>, tensor<1xf32>, tensor<1xf64>
    %1:2 = "stablehlo.scatter"(%0#0, %0#1, %0#2, %0#3, %0#4) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<f32>, %arg1: tensor<f64>, %arg2: tensor<f32>, %arg3: tensor<f64>):
      %2 = stablehlo.add %arg0, %arg2 : tensor<f32>
      %3 = stablehlo.add %arg1, %arg3 : tensor<f64>
      stablehlo.return %2, %3 : tensor<f32>, tensor<f64>
    }) : (tensor<2xf32>, tensor<2xf64>, tensor<1x1xi32>, tensor<1xf32>, tensor<1xf64>) -> (tensor<2xf32>, tensor<2xf64>)
    %cst_3 = stablehlo.constant dense<[1.000000e+00, 7.000000e+00]> : tensor<2xf32>
    stablehlo.custom_call @check.expect_eq(%1#0, %cst_3) {has_side_effect = true} : (tensor<2xf32>, tensor<2xf32>) -> ()
    %cst_4 = stablehlo.constant dense<[3.000000e+00, 1.000000e+01]> : tensor<2xf64>
    stablehlo.custom_call @check.expect_eq(%1#1, %cst_4) {has_side_effect = true} : (tensor<2xf64>, tensor<2xf64>) -> ()
    return
  }
}
