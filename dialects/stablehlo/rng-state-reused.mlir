// Both draws start from %s.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>, tensor<4xui32>) {
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  // expected-warning @below {{an earlier draw}}
  %s2, %b = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s2, %a, %b : tensor<2xui64>, tensor<4xui32>, tensor<4xui32>
}

// -----

// The second starts where the first ended.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>, tensor<4xui32>) {
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %s2, %b = stablehlo.rng_bit_generator %s1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s2, %a, %b : tensor<2xui64>, tensor<4xui32>, tensor<4xui32>
}

// -----

// Two calls with one state.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>, tensor<4xui32>) {
  %p:2 = func.call @draw(%s) : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %q:2 = func.call @draw(%s) : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %q#0, %p#1, %q#1 : tensor<2xui64>, tensor<4xui32>, tensor<4xui32>
}
func.func private @draw(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  // expected-warning @below {{one of its calls}}
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s1, %a : tensor<2xui64>, tensor<4xui32>
}

// -----

// Two calls in a chain.
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>, tensor<4xui32>) {
  %p:2 = func.call @draw(%s) : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %q:2 = func.call @draw(%p#0) : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %q#0, %p#1, %q#1 : tensor<2xui64>, tensor<4xui32>, tensor<4xui32>
}
func.func private @draw(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>) {
  %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return %s1, %a : tensor<2xui64>, tensor<4xui32>
}

// -----

// A loop that does not carry the state.
func.func @main(%s: tensor<2xui64>, %x: tensor<4xui32>) -> tensor<4xui32> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<4> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %x) : tensor<i32>, tensor<4xui32>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // expected-warning @below {{every iteration}}
    %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    %new = stablehlo.xor %acc, %a : tensor<4xui32>
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<4xui32>
  }
  return %loop#1 : tensor<4xui32>
}

// -----

// One that carries the old state.
func.func @main(%s: tensor<2xui64>) -> tensor<2xui64> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<4> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %s) : tensor<i32>, tensor<2xui64>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    // expected-warning @below {{every iteration}}
    %s1, %a = stablehlo.rng_bit_generator %acc, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %acc : tensor<i32>, tensor<2xui64>
  }
  return %loop#1 : tensor<2xui64>
}

// -----

// One that carries the new.
func.func @main(%s: tensor<2xui64>) -> tensor<2xui64> {
  %first = stablehlo.constant dense<0> : tensor<i32>
  %limit = stablehlo.constant dense<4> : tensor<i32>
  %step = stablehlo.constant dense<1> : tensor<i32>
  %loop:2 = stablehlo.while(%k = %first, %acc = %s) : tensor<i32>, tensor<2xui64>
  cond {
    %more = stablehlo.compare LT, %k, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %new, %a = stablehlo.rng_bit_generator %acc, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    %next = stablehlo.add %k, %step : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<2xui64>
  }
  return %loop#1 : tensor<2xui64>
}

// -----

// Only one branch runs.
func.func @main(%s: tensor<2xui64>, %p: tensor<i1>) -> tensor<2xui64> {
  %r = "stablehlo.if"(%p) ({
    %s1, %a = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    stablehlo.return %s1 : tensor<2xui64>
  }, {
    %s2, %b = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    stablehlo.return %s2 : tensor<2xui64>
  }) : (tensor<i1>) -> tensor<2xui64>
  return %r : tensor<2xui64>
}
