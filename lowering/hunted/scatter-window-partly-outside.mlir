// The spec drops updates element by element, so the half of this window that is in bounds is written. XLA drops the
// whole window.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
    %c_0 = stablehlo.constant dense<2> : tensor<1x1xi32>
    %c_1 = stablehlo.constant dense<[[8, 9]]> : tensor<1x2xi32>
    %0:3 = stablehlo.optimization_barrier %c, %c_0, %c_1 : tensor<3xi32>, tensor<1x1xi32>, tensor<1x2xi32>
    %1 = "stablehlo.scatter"(%0#0, %0#1, %0#2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      stablehlo.return %arg1 : tensor<i32>
    }) : (tensor<3xi32>, tensor<1x1xi32>, tensor<1x2xi32>) -> tensor<3xi32>
    %c_2 = stablehlo.constant dense<[1, 2, 8]> : tensor<3xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_2) {has_side_effect = true} : (tensor<3xi32>, tensor<3xi32>) -> ()
    return
  }
}
