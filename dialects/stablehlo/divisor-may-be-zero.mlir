// A division by a count.
func.func @main(%total: tensor<i32>, %mask: tensor<8xi1>) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %ones = stablehlo.convert %mask : (tensor<8xi1>) -> tensor<8xi32>
  %n = stablehlo.reduce(%ones init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<8xi32>, tensor<i32>) -> tensor<i32>
  // expected-note @below {{from 0 to 8}}
  %r = stablehlo.divide %total, %n : tensor<i32>
  return %r : tensor<i32>
}

// -----

// A divisor of at least 1.
func.func @main(%total: tensor<i32>, %count: tensor<i32>) -> tensor<i32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.maximum %count, %one : tensor<i32>
  %r = stablehlo.divide %total, %n : tensor<i32>
  return %r : tensor<i32>
}

// -----

// A dynamic size.
func.func @main(%total: tensor<i32>, %x: tensor<?xi32>) -> tensor<i32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xi32>) -> tensor<i32>
  // expected-note @below {{zero for some inputs}}
  %r = stablehlo.divide %total, %n : tensor<i32>
  return %r : tensor<i32>
}
