// A pixel that is clamped to 256.
func.func @main(%x: tensor<f32>) -> tensor<ui8> {
  %low = stablehlo.constant dense<0.0> : tensor<f32>
  %high = stablehlo.constant dense<256.0> : tensor<f32>
  %pixel = stablehlo.clamp %low, %x, %high : tensor<f32>
  // expected-note @below {{it may reach 256.0}}
  %r = stablehlo.convert %pixel : (tensor<f32>) -> tensor<ui8>
  return %r : tensor<ui8>
}

// -----

// One that is clamped to 255.
func.func @main(%x: tensor<f32>) -> tensor<ui8> {
  %low = stablehlo.constant dense<0.0> : tensor<f32>
  %high = stablehlo.constant dense<255.0> : tensor<f32>
  %pixel = stablehlo.clamp %low, %x, %high : tensor<f32>
  %r = stablehlo.convert %pixel : (tensor<f32>) -> tensor<ui8>
  return %r : tensor<ui8>
}
