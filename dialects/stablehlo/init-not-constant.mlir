// A sum that starts from an argument.
func.func @main(%x: tensor<8xf32>, %z: tensor<f32>) -> tensor<f32> {
  // expected-note @below {{not a constant}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// One that adds it afterwards.
func.func @main(%x: tensor<8xf32>, %start: tensor<f32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %s = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  %r = stablehlo.add %s, %start : tensor<f32>
  return %r : tensor<f32>
}
