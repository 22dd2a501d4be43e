// Signed integers, compared as unsigned.
func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi1> {
  // expected-error @below {{demands SIGNED for i32}}
  %r = stablehlo.compare LT, %x, %y, UNSIGNED : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// With no compare_type, the element type decides.
func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi1> {
  %r = stablehlo.compare LT, %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// Booleans are unsigned.
func.func @main(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  // expected-error @below {{demands UNSIGNED}}
  %r = stablehlo.compare LT, %x, %y, SIGNED : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// Floats have two choices, and this is neither.
func.func @main(%x: tensor<4xbf16>, %y: tensor<4xbf16>) -> tensor<4xi1> {
  // expected-error @below {{FLOAT or TOTALORDER}}
  %r = stablehlo.compare LT, %x, %y, SIGNED : (tensor<4xbf16>, tensor<4xbf16>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// Complex numbers have no total order.
func.func @main(%x: tensor<4xcomplex<f32>>, %y: tensor<4xcomplex<f32>>) -> tensor<4xi1> {
  // expected-error @below {{demands FLOAT}}
  %r = stablehlo.compare EQ, %x, %y, TOTALORDER : (tensor<4xcomplex<f32>>, tensor<4xcomplex<f32>>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// Floats do.
func.func @main(%x: tensor<4xf8E5M2>, %y: tensor<4xf8E5M2>) -> tensor<4xi1> {
  %r = stablehlo.compare LT, %x, %y, TOTALORDER : (tensor<4xf8E5M2>, tensor<4xf8E5M2>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}
