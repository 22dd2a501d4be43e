// A tie goes to whichever comes first.
func.func @main(%x: tensor<8xui8>) -> tensor<i32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %z = stablehlo.constant dense<0> : tensor<ui8>
  %zi = stablehlo.constant dense<0> : tensor<i32>
  // expected-warning @below {{f(a, b) is (0, 0) but f(b, a) is (0, 1)}}
  %r:2 = "stablehlo.reduce"(%x, %i, %z, %zi) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<ui8>, %ai: tensor<i32>, %b: tensor<ui8>, %bi: tensor<i32>):
    %p = stablehlo.compare GE, %a, %b : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
    %v = stablehlo.select %p, %a, %b : tensor<i1>, tensor<ui8>
    %j = stablehlo.select %p, %ai, %bi : tensor<i1>, tensor<i32>
    stablehlo.return %v, %j : tensor<ui8>, tensor<i32>
  }) : (tensor<8xui8>, tensor<8xi32>, tensor<ui8>, tensor<i32>) -> (tensor<ui8>, tensor<i32>)
  return %r#1 : tensor<i32>
}

// -----

// A tie goes to the lower index.
func.func @main(%x: tensor<8xui8>) -> tensor<i32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %z = stablehlo.constant dense<0> : tensor<ui8>
  %zi = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = "stablehlo.reduce"(%x, %i, %z, %zi) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<ui8>, %ai: tensor<i32>, %b: tensor<ui8>, %bi: tensor<i32>):
    %g = stablehlo.compare GT, %a, %b : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
    %e = stablehlo.compare EQ, %a, %b : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
    %l = stablehlo.compare LT, %ai, %bi : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %p = stablehlo.select %e, %l, %g : tensor<i1>, tensor<i1>
    %v = stablehlo.select %p, %a, %b : tensor<i1>, tensor<ui8>
    %j = stablehlo.select %p, %ai, %bi : tensor<i1>, tensor<i32>
    stablehlo.return %v, %j : tensor<ui8>, tensor<i32>
  }) : (tensor<8xui8>, tensor<8xi32>, tensor<ui8>, tensor<i32>) -> (tensor<ui8>, tensor<i32>)
  return %r#1 : tensor<i32>
}

// -----

// In a window.
func.func @main(%x: tensor<8xf32>) -> tensor<7xi32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %z = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zi = stablehlo.constant dense<0> : tensor<i32>
  // expected-warning @below {{order}}
  %r:2 = "stablehlo.reduce_window"(%x, %i, %z, %zi) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: tensor<f32>, %ai: tensor<i32>, %b: tensor<f32>, %bi: tensor<i32>):
    %p = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %v = stablehlo.select %p, %a, %b : tensor<i1>, tensor<f32>
    %j = stablehlo.select %p, %ai, %bi : tensor<i1>, tensor<i32>
    stablehlo.return %v, %j : tensor<f32>, tensor<i32>
  }) : (tensor<8xf32>, tensor<8xi32>, tensor<f32>, tensor<i32>) -> (tensor<7xf32>, tensor<7xi32>)
  return %r#1 : tensor<7xi32>
}

// -----

// Keeping the last element.
func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  // expected-warning @below {{order}}
  %r = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
