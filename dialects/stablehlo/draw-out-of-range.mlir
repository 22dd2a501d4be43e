// 31 bits do not fit in an f32.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xf32>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %by = stablehlo.constant dense<1> : tensor<4xui32>
  %top = stablehlo.shift_right_logical %bits, %by : tensor<4xui32>
  %whole = stablehlo.convert %top : (tensor<4xui32>) -> tensor<4xf32>
  %scale = stablehlo.constant dense<4.6566128731e-10> : tensor<4xf32>
  // expected-warning @below {{exactly 1.0}}
  %r = stablehlo.multiply %whole, %scale : tensor<4xf32>
  return %s1, %r : tensor<2xui64>, tensor<4xf32>
}

// -----

// 24 do.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xf32>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %by = stablehlo.constant dense<8> : tensor<4xui32>
  %top = stablehlo.shift_right_logical %bits, %by : tensor<4xui32>
  %whole = stablehlo.convert %top : (tensor<4xui32>) -> tensor<4xf32>
  %scale = stablehlo.constant dense<5.9604644775e-08> : tensor<4xf32>
  %r = stablehlo.multiply %whole, %scale : tensor<4xf32>
  return %s1, %r : tensor<2xui64>, tensor<4xf32>
}

// -----

// Signed bits.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xi32>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xi32>)
  %n = stablehlo.constant dense<6> : tensor<4xi32>
  // expected-warning @below {{down to -5}}
  %r = stablehlo.remainder %bits, %n : tensor<4xi32>
  return %s1, %r : tensor<2xui64>, tensor<4xi32>
}

// -----

// Rounded to bf16.
func.func @main() -> tensor<4xbf16> {
  %a = stablehlo.constant dense<0.0> : tensor<f32>
  %b = stablehlo.constant dense<1.0> : tensor<f32>
  %shape = stablehlo.constant dense<4> : tensor<1xi64>
  %u = stablehlo.rng %a, %b, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf32>
  // expected-warning @below {{exactly 1.0}}
  %r = stablehlo.convert %u : (tensor<4xf32>) -> tensor<4xbf16>
  return %r : tensor<4xbf16>
}

// -----

// The logarithm of a draw.
func.func @main() -> tensor<4xf32> {
  %a = stablehlo.constant dense<0.0> : tensor<f32>
  %b = stablehlo.constant dense<1.0> : tensor<f32>
  %shape = stablehlo.constant dense<4> : tensor<1xi64>
  %u = stablehlo.rng %a, %b, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf32>
  // expected-warning @below {{logarithm}}
  %r = stablehlo.log %u : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// An empty range.
func.func @main() -> tensor<4xf32> {
  %a = stablehlo.constant dense<1.0> : tensor<f32>
  %b = stablehlo.constant dense<0.0> : tensor<f32>
  %shape = stablehlo.constant dense<4> : tensor<1xi64>
  // expected-warning @below {{empty}}
  %u = stablehlo.rng %a, %b, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf32>
  return %u : tensor<4xf32>
}
