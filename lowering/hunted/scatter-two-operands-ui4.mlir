// One scatter into an f32 and a ui4 tensor. XLA's CUDA compiler fails with "Non-byte-aligned dimension in slice".

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<1xf32>
    %c = stablehlo.constant dense<1> : tensor<1xui4>
    %c_0 = stablehlo.constant dense<0> : tensor<2x1xi32>
    %cst_1 = stablehlo.constant dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>
    %c_2 = stablehlo.constant dense<[4, 5]> : tensor<2xui4>
    %0:5 = stablehlo.optimization_barrier %cst, %c, %c_0, %cst_1, %c_2 : tensor<1xf32>, tensor<1xui4>, tensor<2x1xi32>, tensor<2xf32>, tensor<2xui4>
    %1:2 = "stablehlo.scatter"(%0#0, %0#1, %0#2, %0#3, %0#4) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<f32>, %arg1: tensor<ui4>, %arg2: tensor<f32>, %arg3: tensor<ui4>):
      %2 = stablehlo.add %arg0, %arg2 : tensor<f32>
      %3 = stablehlo.add %arg1, %arg3 : tensor<ui4>
      stablehlo.return %2, %3 : tensor<f32>, tensor<ui4>
    }) : (tensor<1xf32>, tensor<1xui4>, tensor<2x1xi32>, tensor<2xf32>, tensor<2xui4>) -> (tensor<1xf32>, tensor<1xui4>)
    %cst_3 = stablehlo.constant dense<6.000000e+00> : tensor<1xf32>
    stablehlo.custom_call @check.expect_eq(%1#0, %cst_3) {has_side_effect = true} : (tensor<1xf32>, tensor<1xf32>) -> ()
    %c_4 = stablehlo.constant dense<10> : tensor<1xui4>
    stablehlo.custom_call @check.expect_eq(%1#1, %c_4) {has_side_effect = true} : (tensor<1xui4>, tensor<1xui4>) -> ()
    return
  }
}
