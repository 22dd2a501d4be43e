// A start past the end must be clamped. IREE 3.14 reads beyond the operand when the indices are an iota.
// Written by tools/make_lowering.py.

module @gather {
  func.func public @main() {
    %c = stablehlo.constant dense<[11, 22, 33, 44]> : tensor<4xi32>
    %0 = stablehlo.optimization_barrier %c : tensor<4xi32>
    %1 = stablehlo.iota dim = 0 : tensor<8x1xi32>
    %2 = "stablehlo.gather"(%0, %1) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<4xi32>, tensor<8x1xi32>) -> tensor<8xi32>
    %c_0 = stablehlo.constant dense<[11, 22, 33, 44, 44, 44, 44, 44]> : tensor<8xi32>
    stablehlo.custom_call @check.expect_eq(%2, %c_0) {has_side_effect = true} : (tensor<8xi32>, tensor<8xi32>) -> ()
    return
  }
}
