// Index 5 comes twice.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<[[5], [2], [5], [1]]> : tensor<4x1xi32>
  // expected-error @below {{updates 0 and 2}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
    unique_indices = true
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// No promise is made.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<[[5], [2], [5], [1]]> : tensor<4x1xi32>
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// The repeats are out of bounds, and are dropped.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<[[6], [2], [6], [1]]> : tensor<4x1xi32>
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

// Windows overlap.
func.func @main(%x: tensor<6xf32>, %u: tensor<4x2xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<[[0], [4], [2], [3]]> : tensor<4x1xi32>
  // expected-error @below {{index [3]}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
    unique_indices = true
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4x2xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// Computed indices.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %n = stablehlo.iota dim = 0 : tensor<4x1xi32>
  %two = stablehlo.constant dense<2> : tensor<4x1xi32>
  %i = stablehlo.divide %n, %two : tensor<4x1xi32>
  // expected-error @below {{index [0]}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
    unique_indices = true
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// More updates than places.
func.func @main(%x: tensor<6xf32>, %n: tensor<9x1xui32>, %u: tensor<9xf32>) -> tensor<6xf32> {
  %six = stablehlo.constant dense<6> : tensor<9x1xui32>
  %i = stablehlo.remainder %n, %six : tensor<9x1xui32>
  // expected-error @below {{9 updates go to indices from 0 to 5}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
    unique_indices = true
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<6xf32>, tensor<9x1xui32>, tensor<9xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
