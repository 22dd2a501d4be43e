// Packing booleans.
func.func @main(%x: tensor<8xi1>) -> tensor<ui8> {
  // expected-warning @below {{from i1 to ui8}}
  %r = stablehlo.bitcast_convert %x : (tensor<8xi1>) -> tensor<ui8>
  return %r : tensor<ui8>
}

// -----

// Bytes have one size everywhere.
func.func @main(%x: tensor<4xui8>) -> tensor<ui32> {
  %r = stablehlo.bitcast_convert %x : (tensor<4xui8>) -> tensor<ui32>
  return %r : tensor<ui32>
}

// -----

// Unpacking them.
func.func @main(%x: tensor<f32>) -> tensor<32xi1> {
  // expected-warning @below {{from f32 to i1}}
  %r = stablehlo.bitcast_convert %x : (tensor<f32>) -> tensor<32xi1>
  return %r : tensor<32xi1>
}
