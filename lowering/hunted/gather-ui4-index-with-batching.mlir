// A batched gather whose ui4 indices cannot count to 16. XLA widens them but keeps their 4-bit layout, and its verifier
// stops the compile.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15], [16, 17], [18, 19], [20, 21], [22, 23], [24, 25], [26, 27], [28, 29], [30, 31]]> : tensor<16x2xi32>
    %0 = stablehlo.optimization_barrier %c : tensor<16x2xi32>
    %c_0 = stablehlo.constant dense<1> : tensor<16x1xui4>
    %1 = "stablehlo.gather"(%0, %c_0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<16x2xi32>, tensor<16x1xui4>) -> tensor<16x1xi32>
    %c_1 = stablehlo.constant dense<[[1], [3], [5], [7], [9], [11], [13], [15], [17], [19], [21], [23], [25], [27], [29], [31]]> : tensor<16x1xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<16x1xi32>, tensor<16x1xi32>) -> ()
    return
  }
}
