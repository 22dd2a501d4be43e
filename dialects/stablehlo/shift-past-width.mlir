// By the whole width.
func.func @main(%x: tensor<2xui32>) -> tensor<2xui32> {
  %n = stablehlo.constant dense<[1, 32]> : tensor<2xui32>
  // expected-warning @below {{reaches 32}}
  %r = stablehlo.shift_left %x, %n : tensor<2xui32>
  return %r : tensor<2xui32>
}

// -----

// By one less.
func.func @main(%x: tensor<2xui32>) -> tensor<2xui32> {
  %n = stablehlo.constant dense<[1, 31]> : tensor<2xui32>
  %r = stablehlo.shift_left %x, %n : tensor<2xui32>
  return %r : tensor<2xui32>
}

// -----

// By a negative amount.
func.func @main(%x: tensor<2xi8>) -> tensor<2xi8> {
  %n = stablehlo.constant dense<-1> : tensor<2xi8>
  // expected-warning @below {{reaches -1}}
  %r = stablehlo.shift_right_arithmetic %x, %n : tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// In the last iteration.
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<32> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %x) : tensor<i32>, tensor<i32>
  cond {
    %more = stablehlo.compare LE, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // expected-warning @below {{reaches 32}}
    %new = stablehlo.shift_right_logical %acc, %k : tensor<i32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<i32>
  }
  return %loop#1 : tensor<i32>
}

// -----

// By an amount that doubles.
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<6> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %one) : tensor<i32>, tensor<i32>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // expected-warning @below {{in iteration 5}}
    %shifted = stablehlo.shift_left %x, %acc : tensor<i32>
    %new = stablehlo.add %acc, %acc : tensor<i32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<i32>
  }
  return %loop#1 : tensor<i32>
}

// -----

// JAX's high word of a 32-bit seed.
func.func @main(%x: tensor<1xui32>) -> tensor<2xui32> {
  %n = stablehlo.constant dense<32> : tensor<1xui32>
  %high = stablehlo.shift_right_logical %x, %n : tensor<1xui32>
  %r = stablehlo.concatenate %high, %x, dim = 0 : (tensor<1xui32>, tensor<1xui32>) -> tensor<2xui32>
  return %r : tensor<2xui32>
}
