// A maximum that starts from 0.
func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  // expected-warning @below {{the element -1.0 gives 0.0}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.maximum across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// From minus infinity.
func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
  %z = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.maximum across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// From 0, over elements that are never below it.
func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
  %m = stablehlo.abs %x : tensor<8xf32>
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %r = stablehlo.reduce(%m init: %z) applies stablehlo.maximum across dimensions = [0] : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// A product from 0.
func.func @main(%x: tensor<8xui16>) -> tensor<ui16> {
  %z = stablehlo.constant dense<0> : tensor<ui16>
  // expected-warning @below {{gives 0}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.multiply across dimensions = [0] : (tensor<8xui16>, tensor<ui16>) -> tensor<ui16>
  return %r : tensor<ui16>
}

// -----

// An `and` from 1, and not from all ones.
func.func @main(%x: tensor<8xi32>) -> tensor<i32> {
  %z = stablehlo.constant dense<1> : tensor<i32>
  // expected-warning @below {{gives 0}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.and across dimensions = [0] : (tensor<8xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// A complex sum.
func.func @main(%x: tensor<8xcomplex<f32>>) -> tensor<complex<f32>> {
  %z = stablehlo.constant dense<(0.0, 1.0)> : tensor<complex<f32>>
  // expected-warning @below {{1j}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xcomplex<f32>>, tensor<complex<f32>>) -> tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}

// -----

// In a window.
func.func @main(%x: tensor<8xi8>) -> tensor<7xi8> {
  %z = stablehlo.constant dense<0> : tensor<i8>
  // expected-warning @below {{init value 0}}
  %r = "stablehlo.reduce_window"(%x, %z) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: tensor<i8>, %b: tensor<i8>):
    %s = stablehlo.minimum %a, %b : tensor<i8>
    stablehlo.return %s : tensor<i8>
  }) : (tensor<8xi8>, tensor<i8>) -> tensor<7xi8>
  return %r : tensor<7xi8>
}

// -----

// An argmax from the lowest finite float.
func.func @main(%x: tensor<8xf32>) -> tensor<i32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %z = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
  %zi = stablehlo.constant dense<0> : tensor<i32>
  // expected-warning @below {{-inf}}
  %r:2 = "stablehlo.reduce"(%x, %i, %z, %zi) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %ai: tensor<i32>, %b: tensor<f32>, %bi: tensor<i32>):
    %g = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %e = stablehlo.compare EQ, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %l = stablehlo.compare LT, %ai, %bi : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %wins = stablehlo.select %e, %l, %g : tensor<i1>, tensor<i1>
    %is_nan = stablehlo.compare NE, %a, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %p = stablehlo.or %wins, %is_nan : tensor<i1>
    %v = stablehlo.select %p, %a, %b : tensor<i1>, tensor<f32>
    %j = stablehlo.select %p, %ai, %bi : tensor<i1>, tensor<i32>
    stablehlo.return %v, %j : tensor<f32>, tensor<i32>
  }) : (tensor<8xf32>, tensor<8xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  return %r#1 : tensor<i32>
}

// -----

// An argmax from index 0, as in JAX.
func.func @main(%x: tensor<8xf32>) -> tensor<i32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %z = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zi = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = "stablehlo.reduce"(%x, %i, %z, %zi) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %ai: tensor<i32>, %b: tensor<f32>, %bi: tensor<i32>):
    %g = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %e = stablehlo.compare EQ, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %l = stablehlo.compare LT, %ai, %bi : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %wins = stablehlo.select %e, %l, %g : tensor<i1>, tensor<i1>
    %is_nan = stablehlo.compare NE, %a, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %p = stablehlo.or %wins, %is_nan : tensor<i1>
    %v = stablehlo.select %p, %a, %b : tensor<i1>, tensor<f32>
    %j = stablehlo.select %p, %ai, %bi : tensor<i1>, tensor<i32>
    stablehlo.return %v, %j : tensor<f32>, tensor<i32>
  }) : (tensor<8xf32>, tensor<8xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  return %r#1 : tensor<i32>
}

// -----

// From an index that no element has.
func.func @main(%x: tensor<8xui8>) -> tensor<i32> {
  %i = stablehlo.iota dim = 0 : tensor<8xi32>
  %z = stablehlo.constant dense<0> : tensor<ui8>
  %zi = stablehlo.constant dense<-1> : tensor<i32>
  // expected-warning @below {{(0, -1)}}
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

// Passed in by one caller.
func.func @main(%x: tensor<8xi32>) -> (tensor<i32>, tensor<i32>) {
  %z = stablehlo.constant dense<0> : tensor<i32>
  %seed = stablehlo.constant dense<7> : tensor<i32>
  %p = func.call @sum(%x, %z) : (tensor<8xi32>, tensor<i32>) -> tensor<i32>
  %q = func.call @sum(%x, %seed) : (tensor<8xi32>, tensor<i32>) -> tensor<i32>
  return %p, %q : tensor<i32>, tensor<i32>
}
func.func private @sum(%x: tensor<8xi32>, %z: tensor<i32>) -> tensor<i32> {
  // expected-warning @below {{one of its calls}}
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<8xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
