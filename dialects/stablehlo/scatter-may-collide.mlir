// Nothing is known of the indices.
func.func @main(%x: tensor<6xf32>, %i: tensor<4x1xi32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  // expected-note @below {{if two indices are equal}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// They are promised to differ.
func.func @main(%x: tensor<6xf32>, %i: tensor<4x1xi32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
    unique_indices = true
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// They are known to.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<[[4], [2], [5], [1]]> : tensor<4x1xi32>
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
