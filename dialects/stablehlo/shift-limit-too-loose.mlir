// The other half of a rotation.
func.func @main(%x: tensor<ui32>) -> tensor<ui32> {
  %mask = stablehlo.constant dense<31> : tensor<ui32>
  %width = stablehlo.constant dense<32> : tensor<ui32>
  %left = stablehlo.and %x, %mask : tensor<ui32>
  %n = stablehlo.subtract %width, %left : tensor<ui32>
  // expected-note @below {{it may reach 32}}
  %r = stablehlo.shift_right_logical %x, %n : tensor<ui32>
  return %r : tensor<ui32>
}

// -----

// Masked again.
func.func @main(%x: tensor<ui32>) -> tensor<ui32> {
  %mask = stablehlo.constant dense<31> : tensor<ui32>
  %width = stablehlo.constant dense<32> : tensor<ui32>
  %left = stablehlo.and %x, %mask : tensor<ui32>
  %right = stablehlo.subtract %width, %left : tensor<ui32>
  %n = stablehlo.and %right, %mask : tensor<ui32>
  %r = stablehlo.shift_right_logical %x, %n : tensor<ui32>
  return %r : tensor<ui32>
}
