// A negative float to an unsigned type.
func.func @main() -> tensor<2xui16> {
  %x = stablehlo.constant dense<[2.5, -3.5]> : tensor<2xf32>
  // expected-warning @below {{reaches -3.5}}
  %r = stablehlo.convert %x : (tensor<2xf32>) -> tensor<2xui16>
  return %r : tensor<2xui16>
}

// -----

// To a signed one.
func.func @main() -> tensor<2xi16> {
  %x = stablehlo.constant dense<[2.5, -3.5]> : tensor<2xf32>
  %r = stablehlo.convert %x : (tensor<2xf32>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// Truncation brings these into range.
func.func @main() -> tensor<2xui8> {
  %x = stablehlo.constant dense<[255.9, -0.9]> : tensor<2xf32>
  %r = stablehlo.convert %x : (tensor<2xf32>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// One past the largest i32.
func.func @main() -> tensor<i32> {
  %x = stablehlo.constant dense<2147483648.0> : tensor<f32>
  // expected-warning @below {{does not fit in i32}}
  %r = stablehlo.convert %x : (tensor<f32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// NaN.
func.func @main() -> tensor<i32> {
  %x = stablehlo.constant dense<0x7FC00000> : tensor<f32>
  // expected-warning @below {{NaN}}
  %r = stablehlo.convert %x : (tensor<f32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// A narrower integer.
func.func @main() -> tensor<300xui8> {
  %x = stablehlo.iota dim = 0 : tensor<300xi32>
  // expected-warning @below {{reaches 299}}
  %r = stablehlo.convert %x : (tensor<300xi32>) -> tensor<300xui8>
  return %r : tensor<300xui8>
}

// -----

// A mask value that f16 cannot hold.
func.func @main() -> tensor<f16> {
  %x = stablehlo.constant dense<-1.0e9> : tensor<f32>
  // expected-warning @below {{f16}}
  %r = stablehlo.convert %x : (tensor<f32>) -> tensor<f16>
  return %r : tensor<f16>
}

// -----

// A scaled iota.
func.func @main() -> tensor<999xf16> {
  %i = stablehlo.iota dim = 0 : tensor<999xf32>
  %by = stablehlo.constant dense<100.0> : tensor<999xf32>
  %x = stablehlo.multiply %i, %by : tensor<999xf32>
  // expected-warning @below {{99800}}
  %r = stablehlo.convert %x : (tensor<999xf32>) -> tensor<999xf16>
  return %r : tensor<999xf16>
}

// -----

// Infinity is kept.
func.func @main() -> tensor<f16> {
  %x = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.convert %x : (tensor<f32>) -> tensor<f16>
  return %r : tensor<f16>
}

// -----

// Positions in bf16.
func.func @main() -> tensor<4096xbf16> {
  %x = stablehlo.iota dim = 0 : tensor<4096xi32>
  // expected-warning @below {{257 is rounded}}
  %r = stablehlo.convert %x : (tensor<4096xi32>) -> tensor<4096xbf16>
  return %r : tensor<4096xbf16>
}
