// LE is true for equal keys.
func.func @main(%x: tensor<8xi32>) -> tensor<8xi32> {
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    // expected-error @below {{for a = 0 it says that a comes before a}}
    %p = stablehlo.compare LE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// LT is not.
func.func @main(%x: tensor<8xi32>) -> tensor<8xi32> {
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %p = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// Negating LT gives GE.
func.func @main(%x: tensor<8xf16>) -> tensor<8xf16> {
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<f16>, %b: tensor<f16>):
    %l = stablehlo.compare LT, %a, %b : (tensor<f16>, tensor<f16>) -> tensor<i1>
    // expected-error @below {{equal keys}}
    %p = stablehlo.not %l : tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xf16>) -> tensor<8xf16>
  return %r : tensor<8xf16>
}

// -----

// In the second key.
func.func @main(%x: tensor<8xi64>, %y: tensor<8xui8>) -> tensor<8xui8> {
  %r:2 = "stablehlo.sort"(%x, %y) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i64>, %b: tensor<i64>, %c: tensor<ui8>, %d: tensor<ui8>):
    %e = stablehlo.compare EQ, %a, %b : (tensor<i64>, tensor<i64>) -> tensor<i1>
    %l = stablehlo.compare LT, %a, %b : (tensor<i64>, tensor<i64>) -> tensor<i1>
    %t = stablehlo.compare GE, %c, %d : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
    // expected-error @below {{a = (0, 0)}}
    %p = stablehlo.select %e, %t, %l : tensor<i1>, tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xi64>, tensor<8xui8>) -> (tensor<8xi64>, tensor<8xui8>)
  return %r#1 : tensor<8xui8>
}

// -----

// Either key may decide, so two elements can each come first.
func.func @main(%x: tensor<8xi32>, %y: tensor<8xi32>) -> tensor<8xi32> {
  %r:2 = "stablehlo.sort"(%x, %y) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %l = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %t = stablehlo.compare LT, %c, %d : (tensor<i32>, tensor<i32>) -> tensor<i1>
    // expected-error @below {{both ways round}}
    %p = stablehlo.or %l, %t : tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xi32>, tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>)
  return %r#1 : tensor<8xi32>
}

// -----

// Through a call.
func.func @main(%x: tensor<8xi32>) -> tensor<8xi32> {
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    // expected-error @below {{equal keys}}
    %p = func.call @before(%a, %b) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}
func.func private @before(%a: tensor<i32>, %b: tensor<i32>) -> tensor<i1> {
  %p = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %p : tensor<i1>
}

// -----

// For one key in four billion, which only the solver finds. The constant is captured from outside.
func.func @main(%x: tensor<8xi32>) -> tensor<8xi32> {
  %special = stablehlo.constant dense<123456789> : tensor<i32>
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %l = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %e = stablehlo.compare EQ, %a, %special : (tensor<i32>, tensor<i32>) -> tensor<i1>
    // expected-error @below {{a = 123456789}}
    %p = stablehlo.or %l, %e : tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}
