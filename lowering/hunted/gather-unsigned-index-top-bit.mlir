// Index 128 of a ui8 is in bounds. The reference interpreter reads unsigned indices as signed, and clamps it to 0.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[128, 5]> : tensor<2xui8>
    %0 = stablehlo.optimization_barrier %c : tensor<2xui8>
    %1 = stablehlo.iota dim = 0 : tensor<200xi32>
    %2 = "stablehlo.gather"(%1, %0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<200xi32>, tensor<2xui8>) -> tensor<2xi32>
    %c_0 = stablehlo.constant dense<[128, 5]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_eq(%2, %c_0) {has_side_effect = true} : (tensor<2xi32>, tensor<2xi32>) -> ()
    return
  }
}
