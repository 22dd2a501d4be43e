// A convolution whose result has its features before its batch. The reference interpreter aborts.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[[[1], [2]], [[3], [4]], [[5], [6]]]> : tensor<3x2x1xi32>
    %c_0 = stablehlo.constant dense<[[[1]], [[10]], [[100]]]> : tensor<3x1x1xi32>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<3x2x1xi32>, tensor<3x1x1xi32>
    %1 = stablehlo.convolution(%0#0, %0#1) dim_numbers = [f, b, 0]x[o, i, 0]->[f, 0, b], window = {} {batch_group_count = 1 : i64, feature_group_count = 3 : i64} : (tensor<3x2x1xi32>, tensor<3x1x1xi32>) -> tensor<3x1x2xi32>
    %c_1 = stablehlo.constant dense<[[[1, 2]], [[30, 40]], [[500, 600]]]> : tensor<3x1x2xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<3x1x2xi32>, tensor<3x1x2xi32>) -> ()
    return
  }
}
