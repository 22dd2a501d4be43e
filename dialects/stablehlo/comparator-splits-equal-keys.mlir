// TOTALORDER on raw keys.
func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    // expected-note @below {{a = -0.0, b = 0.0}}
    %p = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// On keys with one zero and one NaN.
func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %nan = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %a_is_zero = stablehlo.compare EQ, %a, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %a_is_nan = stablehlo.compare NE, %a, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %a1 = stablehlo.select %a_is_zero, %zero, %a : tensor<i1>, tensor<f32>
    %a2 = stablehlo.select %a_is_nan, %nan, %a1 : tensor<i1>, tensor<f32>
    %b_is_zero = stablehlo.compare EQ, %b, %zero : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %b_is_nan = stablehlo.compare NE, %b, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %b1 = stablehlo.select %b_is_zero, %zero, %b : tensor<i1>, tensor<f32>
    %b2 = stablehlo.select %b_is_nan, %nan, %b1 : tensor<i1>, tensor<f32>
    %p = stablehlo.compare LT, %a2, %b2, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// With one zero, and NaNs of either sign.
func.func @main(%x: tensor<8xf64>) -> tensor<8xf64> {
  %r = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<f64>, %b: tensor<f64>):
    %zero = stablehlo.constant dense<0.0> : tensor<f64>
    %az = stablehlo.compare EQ, %a, %zero : (tensor<f64>, tensor<f64>) -> tensor<i1>
    %bz = stablehlo.compare EQ, %b, %zero : (tensor<f64>, tensor<f64>) -> tensor<i1>
    %a1 = stablehlo.select %az, %zero, %a : tensor<i1>, tensor<f64>
    %b1 = stablehlo.select %bz, %zero, %b : tensor<i1>, tensor<f64>
    // expected-note @below {{NaN}}
    %p = stablehlo.compare LT, %a1, %b1, TOTALORDER : (tensor<f64>, tensor<f64>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) : (tensor<8xf64>) -> tensor<8xf64>
  return %r : tensor<8xf64>
}
