// A scatter's input is used again afterwards. The reference interpreter updates it in place.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<1x1xi32>
    %c_1 = stablehlo.constant dense<9> : tensor<1xi32>
    %0:3 = stablehlo.optimization_barrier %c, %c_0, %c_1 : tensor<2xi32>, tensor<1x1xi32>, tensor<1xi32>
    %1 = "stablehlo.scatter"(%0#0, %0#1, %0#2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      stablehlo.return %arg1 : tensor<i32>
    }) : (tensor<2xi32>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %c_2 = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%0#0, %c_2) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    %c_3 = stablehlo.constant dense<[9, 2]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_3) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
