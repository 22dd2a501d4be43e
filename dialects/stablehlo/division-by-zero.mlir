// An iota starts at 0.
func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
  %n = stablehlo.iota dim = 0 : tensor<4xi32>
  // expected-error @below {{reaches 0}}
  %r = stablehlo.divide %x, %n : tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// Kept above it.
func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
  %i = stablehlo.iota dim = 0 : tensor<4xi32>
  %one = stablehlo.constant dense<1> : tensor<4xi32>
  %n = stablehlo.maximum %i, %one : tensor<4xi32>
  %r = stablehlo.divide %x, %n : tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// A remainder.
func.func @main(%x: tensor<2xui8>) -> tensor<2xui8> {
  %n = stablehlo.constant dense<[3, 0]> : tensor<2xui8>
  // expected-error @below {{reaches 0}}
  %r = stablehlo.remainder %x, %n : tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// Divisors on both sides of zero.
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %n = stablehlo.constant dense<[-3, 3]> : tensor<2xi32>
  %r = stablehlo.divide %x, %n : tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// Floats have infinity.
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %n = stablehlo.constant dense<0.0> : tensor<2xf32>
  %r = stablehlo.divide %x, %n : tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// No elements are divided.
func.func @main(%x: tensor<0xi32>) -> tensor<0xi32> {
  %n = stablehlo.constant dense<0> : tensor<0xi32>
  %r = stablehlo.divide %x, %n : tensor<0xi32>
  return %r : tensor<0xi32>
}

// -----

// Halfway through a loop.
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %first = stablehlo.constant dense<-50> : tensor<i32>
  %limit = stablehlo.constant dense<50> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %x) : tensor<i32>, tensor<i32>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // expected-error @below {{from -50 to 49}}
    %new = stablehlo.divide %acc, %k : tensor<i32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<i32>
  }
  return %loop#1 : tensor<i32>
}

// -----

// In a branch that is not taken.
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %n = stablehlo.constant dense<0> : tensor<i32>
  %ok = stablehlo.compare NE, %n, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %r = "stablehlo.if"(%ok) ({
    %q = stablehlo.divide %x, %n : tensor<i32>
    stablehlo.return %q : tensor<i32>
  }, {
    stablehlo.return %x : tensor<i32>
  }) : (tensor<i1>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// Returned by a call.
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %n = func.call @count() : () -> tensor<i32>
  // expected-error @below {{the divisor is 0}}
  %r = stablehlo.divide %x, %n : tensor<i32>
  return %r : tensor<i32>
}
func.func private @count() -> tensor<i32> {
  %none = stablehlo.constant dense<> : tensor<0xf32>
  %n = stablehlo.get_dimension_size %none, dim = 0 : (tensor<0xf32>) -> tensor<i32>
  return %n : tensor<i32>
}

// -----

// Returned by a call, in a tuple.
func.func @main(%x: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %t = func.call @pair() : () -> tuple<tensor<i32>, tensor<i32>>
  %zero = stablehlo.get_tuple_element %t[0] : (tuple<tensor<i32>, tensor<i32>>) -> tensor<i32>
  %one = stablehlo.get_tuple_element %t[1] : (tuple<tensor<i32>, tensor<i32>>) -> tensor<i32>
  // expected-error @below {{the divisor is 0}}
  %q = stablehlo.divide %x, %zero : tensor<i32>
  %r = stablehlo.divide %x, %one : tensor<i32>
  return %q, %r : tensor<i32>, tensor<i32>
}
func.func private @pair() -> tuple<tensor<i32>, tensor<i32>> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %t = stablehlo.tuple %zero, %one : tuple<tensor<i32>, tensor<i32>>
  return %t : tuple<tensor<i32>, tensor<i32>>
}

// -----

// An update that covers every zero, and one that leaves some.
func.func @main(%x: tensor<4xi32>, %i: tensor<i32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %zeros = stablehlo.constant dense<0> : tensor<4xi32>
  %four = stablehlo.constant dense<1> : tensor<4xi32>
  %three = stablehlo.constant dense<1> : tensor<3xi32>
  %all = stablehlo.dynamic_update_slice %zeros, %four, %i : (tensor<4xi32>, tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  %most = stablehlo.dynamic_update_slice %zeros, %three, %i : (tensor<4xi32>, tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  %q = stablehlo.divide %x, %all : tensor<4xi32>
  // expected-error @below {{reaches 0}}
  %r = stablehlo.divide %x, %most : tensor<4xi32>
  return %q, %r : tensor<4xi32>, tensor<4xi32>
}

// -----

// Twice a random number is even, so this divisor is always 1.
func.func @main(%s: tensor<2xui64>, %x: tensor<8xui8>) -> (tensor<2xui64>, tensor<8xui8>) {
  %s1, %bits = stablehlo.rng_bit_generator %s, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<8xui8>)
  %one = stablehlo.constant dense<1> : tensor<8xui8>
  %twice = stablehlo.add %bits, %bits : tensor<8xui8>
  %odd = stablehlo.and %twice, %one : tensor<8xui8>
  %divisor = stablehlo.subtract %one, %odd : tensor<8xui8>
  %r = stablehlo.divide %x, %divisor : tensor<8xui8>
  return %s1, %r : tensor<2xui64>, tensor<8xui8>
}
