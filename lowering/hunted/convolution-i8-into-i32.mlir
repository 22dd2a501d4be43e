// A small convolution of i8 with an i32 result. XLA's CUDA compiler fails with "Failed to translate module to LLVM IR".

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]> : tensor<1x3x3xi8>
    %c_0 = stablehlo.constant dense<[[[1, 2, 3]]]> : tensor<1x1x3xi8>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<1x3x3xi8>, tensor<1x1x3xi8>
    %1 = stablehlo.convolution(%0#0, %0#1) dim_numbers = [b, f, 0]x[o, 0, i]->[0, b, f], window = {stride = [3], pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x3xi8>, tensor<1x1x3xi8>) -> tensor<2x1x1xi32>
    %c_1 = stablehlo.constant dense<[[[0]], [[42]]]> : tensor<2x1x1xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<2x1x1xi32>, tensor<2x1x1xi32>) -> ()
    return
  }
}
