// Two 16-bit numbers make one f32, not two.
func.func @main(%x: tensor<2xui16>) -> tensor<2xf32> {
  // expected-error @below {{rank of smaller element type}}
  %r = stablehlo.bitcast_convert %x : (tensor<2xui16>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// One.
func.func @main(%x: tensor<2xui16>) -> tensor<f32> {
  %r = stablehlo.bitcast_convert %x : (tensor<2xui16>) -> tensor<f32>
  return %r : tensor<f32>
}
