// NOTYPE, spelled out.
func.func @main(%x: tensor<4xui32>, %y: tensor<4xui32>) -> tensor<4xi1> {
  // expected-warning @below {{ui32 compares as UNSIGNED}}
  %r = stablehlo.compare LT, %x, %y, NOTYPE : (tensor<4xui32>, tensor<4xui32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// Left out.
func.func @main(%x: tensor<4xui32>, %y: tensor<4xui32>) -> tensor<4xi1> {
  %r = stablehlo.compare LT, %x, %y : (tensor<4xui32>, tensor<4xui32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// In generic form.
func.func @main(%x: tensor<4xf32>) -> tensor<4xi1> {
  // expected-warning @below {{FLOAT}}
  %r = "stablehlo.compare"(%x, %x) {
    comparison_direction = #stablehlo<comparison_direction LT>, compare_type = #stablehlo<comparison_type NOTYPE>
  } : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}
