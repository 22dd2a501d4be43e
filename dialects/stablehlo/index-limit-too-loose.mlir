// Clamped to the size.
func.func @main(%x: tensor<6xf32>, %n: tensor<4xi32>) -> tensor<4xf32> {
  %low = stablehlo.constant dense<0> : tensor<4xi32>
  %high = stablehlo.constant dense<6> : tensor<4xi32>
  %i = stablehlo.clamp %low, %n, %high : tensor<4xi32>
  // expected-note @below {{it may reach 6}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<6xf32>, tensor<4xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// To the last index.
func.func @main(%x: tensor<6xf32>, %n: tensor<4xi32>) -> tensor<4xf32> {
  %low = stablehlo.constant dense<0> : tensor<4xi32>
  %high = stablehlo.constant dense<5> : tensor<4xi32>
  %i = stablehlo.clamp %low, %n, %high : tensor<4xi32>
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<6xf32>, tensor<4xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// A count of six booleans.
func.func @main(%x: tensor<6xf32>, %below: tensor<6xi1>) -> tensor<1xf32> {
  %ones = stablehlo.convert %below : (tensor<6xi1>) -> tensor<6xi32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %i = stablehlo.reduce(%ones init: %z) applies stablehlo.add across dimensions = [0] : (tensor<6xi32>, tensor<i32>) -> tensor<i32>
  // expected-note @below {{it may reach 6}}
  %r = stablehlo.dynamic_slice %x, %i, sizes = [1] : (tensor<6xf32>, tensor<i32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
