// An i8 ends at 127.
func.func @main() -> tensor<160xi8> {
  // expected-warning @below {{cannot hold 128}}
  %r = stablehlo.iota dim = 0 : tensor<160xi8>
  return %r : tensor<160xi8>
}

// -----

// An i32 does not.
func.func @main() -> tensor<160xi32> {
  %r = stablehlo.iota dim = 0 : tensor<160xi32>
  return %r : tensor<160xi32>
}

// -----

// bf16 skips 257.
func.func @main() -> tensor<258xbf16> {
  // expected-warning @below {{cannot hold 257}}
  %r = stablehlo.iota dim = 0 : tensor<258xbf16>
  return %r : tensor<258xbf16>
}

// -----

// And holds 256.
func.func @main() -> tensor<257xbf16> {
  %r = stablehlo.iota dim = 0 : tensor<257xbf16>
  return %r : tensor<257xbf16>
}

// -----

// Only one dimension counts.
func.func @main() -> tensor<4x999xui8> {
  %r = stablehlo.iota dim = 0 : tensor<4x999xui8>
  return %r : tensor<4x999xui8>
}
