// Subtraction.
func.func @main(%x: tensor<8xi32>) -> tensor<i32> {
  %z = stablehlo.constant dense<0> : tensor<i32>
  // expected-warning @below {{f(f(a, b), c) is -1 but f(a, f(b, c)) is 1}}
  %r = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %s = stablehlo.subtract %a, %b : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<8xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// Addition, which may round.
func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %r = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// A sum of squares in one step.
func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  // expected-warning @below {{not associative}}
  %r = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %q = stablehlo.multiply %b, %b : tensor<f32>
    %s = stablehlo.add %a, %q : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// In a window.
func.func @main(%x: tensor<8xbf16>) -> tensor<6xbf16> {
  %z = stablehlo.constant dense<1.0> : tensor<bf16>
  // expected-warning @below {{not associative}}
  %r = "stablehlo.reduce_window"(%x, %z) <{window_dimensions = array<i64: 3>}> ({
  ^bb0(%a: tensor<bf16>, %b: tensor<bf16>):
    %s = stablehlo.divide %a, %b : tensor<bf16>
    stablehlo.return %s : tensor<bf16>
  }) : (tensor<8xbf16>, tensor<bf16>) -> tensor<6xbf16>
  return %r : tensor<6xbf16>
}

// -----

// Adding in the log domain is associative up to rounding.
func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %ea = stablehlo.exponential %a : tensor<f32>
    %eb = stablehlo.exponential %b : tensor<f32>
    %e = stablehlo.add %ea, %eb : tensor<f32>
    %s = stablehlo.log %e : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
