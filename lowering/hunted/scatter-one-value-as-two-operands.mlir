// Both operands of this scatter hold the same values. The first is overwritten and the second kept, but XLA loses the
// update.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x1xf32>
    %cst_0 = stablehlo.constant dense<[[1.000000e+00], [2.000000e+00]]> : tensor<2x1xf32>
    %c = stablehlo.constant dense<0> : tensor<2xi32>
    %cst_1 = stablehlo.constant dense<7.000000e+00> : tensor<2x1xf32>
    %0:4 = stablehlo.optimization_barrier %cst, %cst_0, %c, %cst_1 : tensor<2x1xf32>, tensor<2x1xf32>, tensor<2xi32>, tensor<2x1xf32>
    %1 = stablehlo.complex %0#0, %0#1 : tensor<2x1xcomplex<f32>>
    %2 = stablehlo.imag %1 : (tensor<2x1xcomplex<f32>>) -> tensor<2x1xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<2x1xf32>
    %3:2 = "stablehlo.scatter"(%2, %0#1, %0#2, %0#3, %cst_2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg2, %arg1 : tensor<f32>, tensor<f32>
    }) : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2xi32>, tensor<2x1xf32>, tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>)
    %cst_3 = stablehlo.constant dense<[[7.000000e+00], [2.000000e+00]]> : tensor<2x1xf32>
    stablehlo.custom_call @check.expect_eq(%3#0, %cst_3) {has_side_effect = true} : (tensor<2x1xf32>, tensor<2x1xf32>) -> ()
    return
  }
}
