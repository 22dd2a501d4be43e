// 4 comes before 2.
func.func @main(%x: tensor<6xf32>) -> tensor<4xf32> {
  %i = stablehlo.constant dense<[[4], [2], [5], [1]]> : tensor<4x1xi32>
  // expected-error @below {{index [4] is followed by [2]}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>, indices_are_sorted = true
  }> : (tensor<6xf32>, tensor<4x1xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// Sorted, with a repeat.
func.func @main(%x: tensor<6xf32>) -> tensor<4xf32> {
  %i = stablehlo.constant dense<[[1], [2], [2], [5]]> : tensor<4x1xi32>
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>, indices_are_sorted = true
  }> : (tensor<6xf32>, tensor<4x1xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// A reversed iota, in a scatter.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %n = stablehlo.iota dim = 0 : tensor<4x1xi32>
  %i = stablehlo.reverse %n, dims = [0] : tensor<4x1xi32>
  // expected-error @below {{[3] is followed by [2]}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
    indices_are_sorted = true
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
