// 150 is -106 as an i8.
func.func @main(%x: tensor<180xf32>) -> tensor<1xf32> {
  %i = stablehlo.constant dense<150> : tensor<1x1xui8>
  // expected-note @below {{is -106}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<180xf32>, tensor<1x1xui8>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// An i32 has room.
func.func @main(%x: tensor<180xf32>) -> tensor<1xf32> {
  %i = stablehlo.constant dense<150> : tensor<1x1xi32>
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<180xf32>, tensor<1x1xi32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// The index fits, and its bound does not.
func.func @main(%x: tensor<180xf32>) -> tensor<1xf32> {
  %i = stablehlo.constant dense<9> : tensor<1x1xi8>
  // expected-note @below {{does not fit}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<180xf32>, tensor<1x1xi8>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
