// An op in its own dialect's syntax.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{vendor}}
  %r = vendor.square %x : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// Lowered.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.multiply %x, %x : tensor<4xf32>
  return %r : tensor<4xf32>
}
