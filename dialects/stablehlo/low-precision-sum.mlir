// 4,000 terms in bf16.
func.func @main(%x: tensor<4000xbf16>) -> tensor<bf16> {
  %z = stablehlo.constant dense<0.0> : tensor<bf16>
  // expected-note @below {{256 + 1 is 256}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<4000xbf16>, tensor<bf16>) -> tensor<bf16>
  return %r : tensor<bf16>
}

// -----

// The same, in f32.
func.func @main(%x: tensor<4000xbf16>) -> tensor<f32> {
  %wide = stablehlo.convert %x : (tensor<4000xbf16>) -> tensor<4000xf32>
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%wide init: %z) applies stablehlo.add across dimensions = [0] : (tensor<4000xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// Bytes.
func.func @main(%x: tensor<8xui8>) -> tensor<ui8> {
  %z = stablehlo.constant dense<0> : tensor<ui8>
  // expected-note @below {{ends at 255}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xui8>, tensor<ui8>) -> tensor<ui8>
  return %r : tensor<ui8>
}

// -----

// In a scatter.
func.func @main(%x: tensor<4xf16>, %i: tensor<5000x1xi32>, %u: tensor<5000xf16>) -> tensor<4xf16> {
  // expected-note @below {{5000 terms}}
  %r = "stablehlo.scatter"(%x, %i, %u) <{
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  }> ({
  ^bb0(%a: tensor<f16>, %b: tensor<f16>):
    %s = stablehlo.add %a, %b : tensor<f16>
    stablehlo.return %s : tensor<f16>
  }) : (tensor<4xf16>, tensor<5000x1xi32>, tensor<5000xf16>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}

// -----

// Along a dynamic dimension.
func.func @main(%x: tensor<?xbf16>) -> tensor<bf16> {
  %z = stablehlo.constant dense<0.0> : tensor<bf16>
  // expected-note @below {{any number of terms}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<?xbf16>, tensor<bf16>) -> tensor<bf16>
  return %r : tensor<bf16>
}
