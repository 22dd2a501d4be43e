// Eight bits, for 170 values.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui8>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui8>)
  %n = stablehlo.constant dense<170> : tensor<4xui8>
  // expected-warning @below {{86 results are 2 times as likely}}
  %r = stablehlo.remainder %bits, %n : tensor<4xui8>
  return %s1, %r : tensor<2xui64>, tensor<4xui8>
}

// -----

// Sixty-four.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui64>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui64>)
  %n = stablehlo.constant dense<170> : tensor<4xui64>
  %r = stablehlo.remainder %bits, %n : tensor<4xui64>
  return %s1, %r : tensor<2xui64>, tensor<4xui64>
}

// -----

// A power of two.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui8>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui8>)
  %n = stablehlo.constant dense<64> : tensor<4xui8>
  %r = stablehlo.remainder %bits, %n : tensor<4xui8>
  return %s1, %r : tensor<2xui64>, tensor<4xui8>
}

// -----

// A large range.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %n = stablehlo.constant dense<1500000000> : tensor<4xui32>
  // expected-warning @below {{1.5 times}}
  %r = stablehlo.remainder %bits, %n : tensor<4xui32>
  return %s1, %r : tensor<2xui64>, tensor<4xui32>
}

// -----

// Widening adds no bits.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui8>)
  %wide = stablehlo.convert %bits : (tensor<4xui8>) -> tensor<4xui32>
  %n = stablehlo.constant dense<10> : tensor<4xui32>
  // expected-warning @below {{of 256 values}}
  %r = stablehlo.remainder %wide, %n : tensor<4xui32>
  return %s1, %r : tensor<2xui64>, tensor<4xui32>
}

// -----

// Shifting takes some away.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %by = stablehlo.constant dense<24> : tensor<4xui32>
  %top = stablehlo.shift_right_logical %bits, %by : tensor<4xui32>
  %n = stablehlo.constant dense<100> : tensor<4xui32>
  // expected-warning @below {{of 256 values}}
  %r = stablehlo.remainder %top, %n : tensor<4xui32>
  return %s1, %r : tensor<2xui64>, tensor<4xui32>
}
