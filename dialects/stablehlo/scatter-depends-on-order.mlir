// The old value is taken from the update.
func.func @main(%x: tensor<6xf32>, %i: tensor<4x1xi32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  // expected-warning @below {{f(f(a, c), b)}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.subtract %b, %a : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// The update is taken from the old value.
func.func @main(%x: tensor<6xf32>, %i: tensor<4x1xi32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.subtract %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// No two updates meet.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<[[4], [2], [5], [1]]> : tensor<4x1xi32>
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.subtract %b, %a : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// An overwrite at unknown indices proves nothing.
func.func @main(%x: tensor<6xf32>, %i: tensor<4x1xi32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
