// A size that i32 cannot hold.
func.func @main() -> tensor<i32> {
  %a = stablehlo.constant dense<65536> : tensor<i32>
  %b = stablehlo.constant dense<65536> : tensor<i32>
  // expected-note @below {{4294967296}}
  %r = stablehlo.multiply %a, %b : tensor<i32>
  return %r : tensor<i32>
}

// -----

// In i64.
func.func @main() -> tensor<i64> {
  %a = stablehlo.constant dense<65536> : tensor<i64>
  %b = stablehlo.constant dense<65536> : tensor<i64>
  %r = stablehlo.multiply %a, %b : tensor<i64>
  return %r : tensor<i64>
}

// -----

// Below zero.
func.func @main() -> tensor<2xui32> {
  %a = stablehlo.constant dense<[1, 5]> : tensor<2xui32>
  %b = stablehlo.constant dense<[2, 3]> : tensor<2xui32>
  // expected-note @below {{-1}}
  %r = stablehlo.subtract %a, %b : tensor<2xui32>
  return %r : tensor<2xui32>
}

// -----

// The large operands never meet.
func.func @main() -> tensor<2xi8> {
  %a = stablehlo.constant dense<[100, 1]> : tensor<2xi8>
  %b = stablehlo.constant dense<[1, 100]> : tensor<2xi8>
  %r = stablehlo.add %a, %b : tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// The one division that overflows.
func.func @main() -> tensor<i8> {
  %a = stablehlo.constant dense<-128> : tensor<i8>
  %b = stablehlo.constant dense<-1> : tensor<i8>
  // expected-note @below {{128}}
  %r = stablehlo.divide %a, %b : tensor<i8>
  return %r : tensor<i8>
}
