// The old state goes back to the caller.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  // expected-warning @below {{result 0}}
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s, %a : tensor<2xui64>, tensor<4xui32>
}

// -----

// The new one does.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s1, %a : tensor<2xui64>, tensor<4xui32>
}

// -----

// One draw behind.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>, tensor<4xui32>) {
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  // expected-warning @below {{result 0}}
  %s2, %b = stablehlo.rng_bit_generator %s1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s1, %a, %b : tensor<2xui64>, tensor<4xui32>, tensor<4xui32>
}

// -----

// The draw is in a call.
func.func @main(%s: tensor<2xui64>) -> (tensor<4xui32>, tensor<2xui64>) {
  %p:2 = func.call @draw(%s) : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %p#1, %s : tensor<4xui32>, tensor<2xui64>
}
func.func private @draw(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  // expected-warning @below {{result 1}}
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s1, %a : tensor<2xui64>, tensor<4xui32>
}

// -----

// The results are one tuple.
func.func @main(%s: tensor<2xui64>) -> tuple<tensor<4xui32>, tensor<2xui64>> {
  // expected-warning @below {{result 1}}
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %t = stablehlo.tuple %a, %s : tuple<tensor<4xui32>, tensor<2xui64>>
  return %t : tuple<tensor<4xui32>, tensor<2xui64>>
}

// -----

// An excerpt with no function returns nothing.
%s = stablehlo.constant dense<1> : tensor<2xui64>
%s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
