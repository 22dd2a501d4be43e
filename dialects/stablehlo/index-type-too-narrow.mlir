// i8 indices into 200 elements.
func.func @main(%x: tensor<200xf32>, %i: tensor<4x1xi8>) -> tensor<4xf32> {
  // expected-warning @below {{i8 ends at 127}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<200xf32>, tensor<4x1xi8>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// i32 indices.
func.func @main(%x: tensor<200xf32>, %i: tensor<4x1xi32>) -> tensor<4xf32> {
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<200xf32>, tensor<4x1xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// Just enough.
func.func @main(%x: tensor<256xf32>, %i: tensor<4x1xui8>) -> tensor<4xf32> {
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<256xf32>, tensor<4x1xui8>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// In a dynamic slice.
func.func @main(%x: tensor<70000xf32>, %i: tensor<ui16>) -> tensor<4xf32> {
  // expected-warning @below {{ends at 65535}}
  %r = stablehlo.dynamic_slice %x, %i, sizes = [4] : (tensor<70000xf32>, tensor<ui16>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// A scatter, even at a known index.
func.func @main(%x: tensor<260xf32>, %u: tensor<1xf32>) -> tensor<260xf32> {
  %i = stablehlo.constant dense<90> : tensor<1x1xui8>
  // expected-warning @below {{ends at 255}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<260xf32>, tensor<1x1xui8>, tensor<1xf32>) -> tensor<260xf32>
  return %r : tensor<260xf32>
}
