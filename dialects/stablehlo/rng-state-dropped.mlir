// Nothing takes %s1.
func.func @main(%s: tensor<2xui64>) -> tensor<4xui32> {
  // expected-note @below {{dropped}}
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %a : tensor<4xui32>
}

// -----

// The caller does.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s1, %a : tensor<2xui64>, tensor<4xui32>
}

// -----

// The caller of a function drops it.
func.func @main(%s: tensor<2xui64>) -> tensor<4xui32> {
  %p:2 = func.call @draw(%s) : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %p#1 : tensor<4xui32>
}
func.func private @draw(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  // expected-note @below {{dropped}}
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s1, %a : tensor<2xui64>, tensor<4xui32>
}
