// -1 becomes the largest ui32.
func.func @main() -> tensor<ui32> {
  %x = stablehlo.constant dense<-1> : tensor<i32>
  // expected-note @below {{-1 becomes 4294967295}}
  %r = stablehlo.convert %x : (tensor<i32>) -> tensor<ui32>
  return %r : tensor<ui32>
}

// -----

// A bitcast says that this is meant.
func.func @main() -> tensor<ui32> {
  %x = stablehlo.constant dense<-1> : tensor<i32>
  %r = stablehlo.bitcast_convert %x : (tensor<i32>) -> tensor<ui32>
  return %r : tensor<ui32>
}

// -----

// The other way.
func.func @main() -> tensor<i8> {
  %x = stablehlo.constant dense<200> : tensor<ui8>
  // expected-note @below {{200 becomes -56}}
  %r = stablehlo.convert %x : (tensor<ui8>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// An integer that f32 cannot hold.
func.func @main() -> tensor<2xf32> {
  %x = stablehlo.constant dense<[1, 16777217]> : tensor<2xi32>
  // expected-note @below {{16777217 becomes 16777216}}
  %r = stablehlo.convert %x : (tensor<2xi32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
