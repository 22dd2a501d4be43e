// A running sum of unsigned integers. IREE's compiler fails on an unresolved conversion from ui8 to i8.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xui8>
    %0 = stablehlo.optimization_barrier %c : tensor<4xui8>
    %c_0 = stablehlo.constant dense<0> : tensor<ui8>
    %1 = "stablehlo.reduce_window"(%0, %c_0) <{base_dilations = array<i64: 1>, padding = dense<[[3, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 4>, window_strides = array<i64: 1>}> ({
    ^bb0(%arg0: tensor<ui8>, %arg1: tensor<ui8>):
      %2 = stablehlo.add %arg0, %arg1 : tensor<ui8>
      stablehlo.return %2 : tensor<ui8>
    }) : (tensor<4xui8>, tensor<ui8>) -> tensor<4xui8>
    %c_1 = stablehlo.constant dense<[1, 3, 6, 10]> : tensor<4xui8>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<4xui8>, tensor<4xui8>) -> ()
    return
  }
}
