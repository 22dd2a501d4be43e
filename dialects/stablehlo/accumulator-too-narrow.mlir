// Counting in i1.
func.func @main(%x: tensor<8xi1>) -> tensor<i1> {
  %z = stablehlo.constant dense<false> : tensor<i1>
  // expected-warning @below {{true + true}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xi1>, tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}

// -----

// In i32.
func.func @main(%x: tensor<300xi1>) -> tensor<i32> {
  %ones = stablehlo.convert %x : (tensor<300xi1>) -> tensor<300xi32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %r = stablehlo.reduce(%ones init: %z) applies stablehlo.add across dimensions = [0] : (tensor<300xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// In i8.
func.func @main(%x: tensor<300xi1>) -> tensor<i8> {
  %ones = stablehlo.convert %x : (tensor<300xi1>) -> tensor<300xi8>
  %z = stablehlo.constant dense<0> : tensor<i8>
  // expected-warning @below {{no further than 127}}
  %r = stablehlo.reduce(%ones init: %z) applies stablehlo.add across dimensions = [0] : (tensor<300xi8>, tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// In i8, with few enough terms.
func.func @main(%x: tensor<127xi1>) -> tensor<i8> {
  %ones = stablehlo.convert %x : (tensor<127xi1>) -> tensor<127xi8>
  %z = stablehlo.constant dense<0> : tensor<i8>
  %r = stablehlo.reduce(%ones init: %z) applies stablehlo.add across dimensions = [0] : (tensor<127xi8>, tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// In bf16.
func.func @main(%x: tensor<300xi1>) -> tensor<bf16> {
  %ones = stablehlo.convert %x : (tensor<300xi1>) -> tensor<300xbf16>
  %z = stablehlo.constant dense<0.0> : tensor<bf16>
  // expected-warning @below {{no further than 256}}
  %r = stablehlo.reduce(%ones init: %z) applies stablehlo.add across dimensions = [0] : (tensor<300xbf16>, tensor<bf16>) -> tensor<bf16>
  return %r : tensor<bf16>
}

// -----

// In a window.
func.func @main(%x: tensor<8xi1>) -> tensor<6xi1> {
  %z = stablehlo.constant dense<false> : tensor<i1>
  // expected-warning @below {{i1}}
  %r = "stablehlo.reduce_window"(%x, %z) <{window_dimensions = array<i64: 3>}> ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    %s = stablehlo.add %a, %b : tensor<i1>
    stablehlo.return %s : tensor<i1>
  }) : (tensor<8xi1>, tensor<i1>) -> tensor<6xi1>
  return %r : tensor<6xi1>
}

// -----

// A known sum.
func.func @main() -> tensor<i16> {
  %x = stablehlo.iota dim = 0 : tensor<300xi16>
  %z = stablehlo.constant dense<0> : tensor<i16>
  // expected-warning @below {{it is 44850}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<300xi16>, tensor<i16>) -> tensor<i16>
  return %r : tensor<i16>
}

// -----

// A histogram.
func.func @main(%x: tensor<4xui8>, %i: tensor<999x1xi32>) -> tensor<4xui8> {
  %u = stablehlo.constant dense<1> : tensor<999xui8>
  // expected-warning @below {{999 terms}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<ui8>, %b: tensor<ui8>):
    %s = stablehlo.add %a, %b : tensor<ui8>
    stablehlo.return %s : tensor<ui8>
  }) : (tensor<4xui8>, tensor<999x1xi32>, tensor<999xui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// -----

// Along a dynamic dimension.
func.func @main(%x: tensor<?xi1>) -> tensor<i1> {
  %z = stablehlo.constant dense<false> : tensor<i1>
  // expected-warning @below {{kept in i1}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<?xi1>, tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}
