// Eight indices for four elements.
func.func @main(%x: tensor<4xf32>) -> tensor<8xf32> {
  %i = stablehlo.iota dim = 0 : tensor<8x1xi32>
  // expected-warning @below {{it reaches 7, where only 0 to 3 fit}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<4xf32>, tensor<8x1xi32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// Clamped on purpose.
func.func @main(%x: tensor<4xf32>) -> tensor<8xf32> {
  %n = stablehlo.iota dim = 0 : tensor<8x1xi32>
  %last = stablehlo.constant dense<3> : tensor<8x1xi32>
  %i = stablehlo.minimum %n, %last : tensor<8x1xi32>
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<4xf32>, tensor<8x1xi32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// Masked afterwards.
func.func @main(%x: tensor<4xf32>, %fill: tensor<8xf32>) -> tensor<8xf32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %size = stablehlo.constant dense<4> : tensor<8xi32>
  %ok = stablehlo.compare LT, %i, %size : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %read = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<4xf32>, tensor<8xi32>) -> tensor<8xf32>
  %r = stablehlo.select %ok, %read, %fill : tensor<8xi1>, tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// A negative index does not count from the end.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<[[0], [-1], [2], [3]]> : tensor<4x1xi32>
  // expected-warning @below {{reaches -1}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<6xf32>, tensor<4x1xi32>, tensor<4xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// The last window of a loop.
func.func @main(%x: tensor<100xf32>, %sum: tensor<2xf32>) -> tensor<2xf32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<100> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %sum) : tensor<i32>, tensor<2xf32>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // expected-warning @below {{it reaches 99}}
    %pair = stablehlo.dynamic_slice %x, %k, sizes = [2] : (tensor<100xf32>, tensor<i32>) -> tensor<2xf32>
    %new = stablehlo.add %acc, %pair : tensor<2xf32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<2xf32>
  }
  return %loop#1 : tensor<2xf32>
}

// -----

// One iteration fewer.
func.func @main(%x: tensor<100xf32>, %sum: tensor<2xf32>) -> tensor<2xf32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<99> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %sum) : tensor<i32>, tensor<2xf32>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %pair = stablehlo.dynamic_slice %x, %k, sizes = [2] : (tensor<100xf32>, tensor<i32>) -> tensor<2xf32>
    %new = stablehlo.add %acc, %pair : tensor<2xf32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<2xf32>
  }
  return %loop#1 : tensor<2xf32>
}

// -----

// Counting down.
func.func @main(%x: tensor<100xf32>, %sum: tensor<2xf32>) -> tensor<2xf32> {
  %first = stablehlo.constant dense<98> : tensor<i32>
  %limit = stablehlo.constant dense<-2> : tensor<i32>
  %step = stablehlo.constant dense<-2> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %sum) : tensor<i32>, tensor<2xf32>
  cond {
    %more = stablehlo.compare GE, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // expected-warning @below {{it reaches -2}}
    %pair = stablehlo.dynamic_slice %x, %k, sizes = [2] : (tensor<100xf32>, tensor<i32>) -> tensor<2xf32>
    %new = stablehlo.add %acc, %pair : tensor<2xf32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<2xf32>
  }
  return %loop#1 : tensor<2xf32>
}

// -----

// A branch keeps the last iteration out.
func.func @main(%x: tensor<100xf32>, %sum: tensor<2xf32>) -> tensor<2xf32> {
  %last = stablehlo.constant dense<99> : tensor<i32>
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<100> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %sum) : tensor<i32>, tensor<2xf32>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %ok = stablehlo.compare LT, %k, %last : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %new = "stablehlo.if"(%ok) ({
      %pair = stablehlo.dynamic_slice %x, %k, sizes = [2] : (tensor<100xf32>, tensor<i32>) -> tensor<2xf32>
      stablehlo.return %pair : tensor<2xf32>
    }, {
      stablehlo.return %acc : tensor<2xf32>
    }) : (tensor<i1>) -> tensor<2xf32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<2xf32>
  }
  return %loop#1 : tensor<2xf32>
}

// -----

// A branch on something unknown may do so.
func.func @main(%x: tensor<100xf32>, %sum: tensor<2xf32>, %last: tensor<i32>) -> tensor<2xf32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<100> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %sum) : tensor<i32>, tensor<2xf32>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %ok = stablehlo.compare LT, %k, %last : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %new = "stablehlo.if"(%ok) ({
      %pair = stablehlo.dynamic_slice %x, %k, sizes = [2] : (tensor<100xf32>, tensor<i32>) -> tensor<2xf32>
      stablehlo.return %pair : tensor<2xf32>
    }, {
      stablehlo.return %acc : tensor<2xf32>
    }) : (tensor<i1>) -> tensor<2xf32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<2xf32>
  }
  return %loop#1 : tensor<2xf32>
}

// -----

// An update that does not fit, through a call.
func.func @main(%x: tensor<6xf32>, %u: tensor<4xf32>) -> tensor<6xf32> {
  %i = stablehlo.constant dense<3> : tensor<i64>
  %r = func.call @put(%x, %u, %i) : (tensor<6xf32>, tensor<4xf32>, tensor<i64>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
func.func private @put(%x: tensor<6xf32>, %u: tensor<4xf32>, %i: tensor<i64>) -> tensor<6xf32> {
  // expected-warning @below {{a window of 4}}
  %r = stablehlo.dynamic_update_slice %x, %u, %i : (tensor<6xf32>, tensor<4xf32>, tensor<i64>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// One column of the indices is known.
func.func @main(%x: tensor<2x9xf32>, %column: tensor<4x1xi32>) -> tensor<4xf32> {
  %row = stablehlo.iota dim = 0 : tensor<4x1xi32>
  %i = stablehlo.concatenate %row, %column, dim = 1 : (tensor<4x1xi32>, tensor<4x1xi32>) -> tensor<4x2xi32>
  // expected-warning @below {{dimension 0, of size 2}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 1>
  }> : (tensor<2x9xf32>, tensor<4x2xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// Too many indices to compute.
func.func @main(%x: tensor<3000000xf32>) -> tensor<3000000xf32> {
  %n = stablehlo.iota dim = 0 : tensor<3000000xi32>
  %one = stablehlo.constant dense<1> : tensor<3000000xi32>
  %i = stablehlo.add %n, %one : tensor<3000000xi32>
  // expected-warning @below {{it reaches 3000000}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<3000000xf32>, tensor<3000000xi32>) -> tensor<3000000xf32>
  return %r : tensor<3000000xf32>
}

// -----

// A random index.
func.func @main(%x: tensor<6xf32>, %s: tensor<2xui64>) -> (tensor<4xf32>, tensor<2xui64>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %n = stablehlo.constant dense<7> : tensor<4xui32>
  %i = stablehlo.remainder %bits, %n : tensor<4xui32>
  // expected-warning @below {{it reaches 6}}
  %r = "stablehlo.gather"(%x, %i) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>
  }> : (tensor<6xf32>, tensor<4xui32>) -> tensor<4xf32>
  return %r, %s1 : tensor<4xf32>, tensor<2xui64>
}

// -----

// A gather whose slice sizes are an operand.
func.func @main(%x: tensor<4xf32>) -> tensor<8xf32> {
  %i = stablehlo.iota dim = 0 : tensor<8x1xi32>
  %sizes = stablehlo.constant dense<1> : tensor<1xi32>
  // expected-warning @below {{it reaches 7}}
  %r = "stablehlo.dynamic_gather"(%x, %i, %sizes) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>} : (tensor<4xf32>, tensor<8x1xi32>, tensor<1xi32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
