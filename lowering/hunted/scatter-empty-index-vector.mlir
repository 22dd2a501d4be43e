// With no index components, every update lands on element 0, and all are added. XLA keeps only the last.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[10, 20]> : tensor<2xi32>
    %c_0 = stablehlo.constant dense<> : tensor<3x0xi32>
    %c_1 = stablehlo.constant dense<[1, 2, 4]> : tensor<3xi32>
    %0:3 = stablehlo.optimization_barrier %c, %c_0, %c_1 : tensor<2xi32>, tensor<3x0xi32>, tensor<3xi32>
    %1 = "stablehlo.scatter"(%0#0, %0#1, %0#2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %2 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %2 : tensor<i32>
    }) : (tensor<2xi32>, tensor<3x0xi32>, tensor<3xi32>) -> tensor<2xi32>
    %c_2 = stablehlo.constant dense<[17, 20]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_2) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
