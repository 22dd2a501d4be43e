// pytorch/pytorch#128690: the step that adds the bias to QKV, rescales q and splits the three crashed on empty tensors.
// The last part is not empty, to show that the same ops compute the right values.
// Written by tools/make_lowering.py.

module @no_batch {
  func.func public @main() {
    %cst = stablehlo.constant dense<> : tensor<0x3x24xf32>
    %cst_0 = stablehlo.constant dense<[-5.000000e+00, -4.000000e+00, -3.000000e+00, -2.000000e+00, -1.000000e+00, 0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00, 6.000000e+00, 7.000000e+00, 8.000000e+00, 9.000000e+00, 1.000000e+01, 1.100000e+01, 1.200000e+01, 1.300000e+01, 1.400000e+01, 1.500000e+01, 1.600000e+01, 1.700000e+01, 1.800000e+01]> : tensor<24xf32>
    %0:2 = stablehlo.optimization_barrier %cst, %cst_0 : tensor<0x3x24xf32>, tensor<24xf32>
    %1 = stablehlo.broadcast_in_dim %0#1, dims = [2] : (tensor<24xf32>) -> tensor<0x3x24xf32>
    %2 = stablehlo.add %0#0, %1 : tensor<0x3x24xf32>
    %3 = stablehlo.reshape %2 : (tensor<0x3x24xf32>) -> tensor<0x3x3x2x4xf32>
    %4 = stablehlo.transpose %3, dims = [2, 0, 3, 1, 4] : (tensor<0x3x3x2x4xf32>) -> tensor<3x0x2x3x4xf32>
    %5 = stablehlo.slice %4 [0:1, 0:0, 0:2, 0:3, 0:4] : (tensor<3x0x2x3x4xf32>) -> tensor<1x0x2x3x4xf32>
    %6 = stablehlo.reshape %5 : (tensor<1x0x2x3x4xf32>) -> tensor<0x2x3x4xf32>
    %7 = stablehlo.slice %4 [1:2, 0:0, 0:2, 0:3, 0:4] : (tensor<3x0x2x3x4xf32>) -> tensor<1x0x2x3x4xf32>
    %8 = stablehlo.reshape %7 : (tensor<1x0x2x3x4xf32>) -> tensor<0x2x3x4xf32>
    %9 = stablehlo.slice %4 [2:3, 0:0, 0:2, 0:3, 0:4] : (tensor<3x0x2x3x4xf32>) -> tensor<1x0x2x3x4xf32>
    %10 = stablehlo.reshape %9 : (tensor<1x0x2x3x4xf32>) -> tensor<0x2x3x4xf32>
    %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<0x2x3x4xf32>
    %12 = stablehlo.multiply %6, %11 : tensor<0x2x3x4xf32>
    %13 = stablehlo.reshape %12 : (tensor<0x2x3x4xf32>) -> tensor<1x0x2x3x4xf32>
    %14 = stablehlo.reshape %8 : (tensor<0x2x3x4xf32>) -> tensor<1x0x2x3x4xf32>
    %15 = stablehlo.reshape %10 : (tensor<0x2x3x4xf32>) -> tensor<1x0x2x3x4xf32>
    %16 = stablehlo.concatenate %13, %14, %15, dim = 0 : (tensor<1x0x2x3x4xf32>, tensor<1x0x2x3x4xf32>, tensor<1x0x2x3x4xf32>) -> tensor<3x0x2x3x4xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.reduce(%16 init: %cst_2) applies stablehlo.add across dimensions = [0, 1, 2, 3, 4] : (tensor<3x0x2x3x4xf32>, tensor<f32>) -> tensor<f32>
    %cst_3 = stablehlo.constant dense<> : tensor<0x2x3x4xf32>
    stablehlo.custom_call @check.expect_eq(%12, %cst_3) {has_side_effect = true} : (tensor<0x2x3x4xf32>, tensor<0x2x3x4xf32>) -> ()
    %cst_4 = stablehlo.constant dense<> : tensor<0x2x3x4xf32>
    stablehlo.custom_call @check.expect_eq(%8, %cst_4) {has_side_effect = true} : (tensor<0x2x3x4xf32>, tensor<0x2x3x4xf32>) -> ()
    %cst_5 = stablehlo.constant dense<> : tensor<0x2x3x4xf32>
    stablehlo.custom_call @check.expect_eq(%10, %cst_5) {has_side_effect = true} : (tensor<0x2x3x4xf32>, tensor<0x2x3x4xf32>) -> ()
    stablehlo.custom_call @check.expect_eq(%17, %cst_2) {has_side_effect = true} : (tensor<f32>, tensor<f32>) -> ()
    return
  }
}

// -----

module @no_tokens {
  func.func public @main() {
    %cst = stablehlo.constant dense<> : tensor<2x0x24xf32>
    %cst_0 = stablehlo.constant dense<[-5.000000e+00, -4.000000e+00, -3.000000e+00, -2.000000e+00, -1.000000e+00, 0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00, 6.000000e+00, 7.000000e+00, 8.000000e+00, 9.000000e+00, 1.000000e+01, 1.100000e+01, 1.200000e+01, 1.300000e+01, 1.400000e+01, 1.500000e+01, 1.600000e+01, 1.700000e+01, 1.800000e+01]> : tensor<24xf32>
    %0:2 = stablehlo.optimization_barrier %cst, %cst_0 : tensor<2x0x24xf32>, tensor<24xf32>
    %1 = stablehlo.broadcast_in_dim %0#1, dims = [2] : (tensor<24xf32>) -> tensor<2x0x24xf32>
    %2 = stablehlo.add %0#0, %1 : tensor<2x0x24xf32>
    %3 = stablehlo.reshape %2 : (tensor<2x0x24xf32>) -> tensor<2x0x3x2x4xf32>
    %4 = stablehlo.transpose %3, dims = [2, 0, 3, 1, 4] : (tensor<2x0x3x2x4xf32>) -> tensor<3x2x2x0x4xf32>
    %5 = stablehlo.slice %4 [0:1, 0:2, 0:2, 0:0, 0:4] : (tensor<3x2x2x0x4xf32>) -> tensor<1x2x2x0x4xf32>
    %6 = stablehlo.reshape %5 : (tensor<1x2x2x0x4xf32>) -> tensor<2x2x0x4xf32>
    %7 = stablehlo.slice %4 [1:2, 0:2, 0:2, 0:0, 0:4] : (tensor<3x2x2x0x4xf32>) -> tensor<1x2x2x0x4xf32>
    %8 = stablehlo.reshape %7 : (tensor<1x2x2x0x4xf32>) -> tensor<2x2x0x4xf32>
    %9 = stablehlo.slice %4 [2:3, 0:2, 0:2, 0:0, 0:4] : (tensor<3x2x2x0x4xf32>) -> tensor<1x2x2x0x4xf32>
    %10 = stablehlo.reshape %9 : (tensor<1x2x2x0x4xf32>) -> tensor<2x2x0x4xf32>
    %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x2x0x4xf32>
    %12 = stablehlo.multiply %6, %11 : tensor<2x2x0x4xf32>
    %13 = stablehlo.reshape %12 : (tensor<2x2x0x4xf32>) -> tensor<1x2x2x0x4xf32>
    %14 = stablehlo.reshape %8 : (tensor<2x2x0x4xf32>) -> tensor<1x2x2x0x4xf32>
    %15 = stablehlo.reshape %10 : (tensor<2x2x0x4xf32>) -> tensor<1x2x2x0x4xf32>
    %16 = stablehlo.concatenate %13, %14, %15, dim = 0 : (tensor<1x2x2x0x4xf32>, tensor<1x2x2x0x4xf32>, tensor<1x2x2x0x4xf32>) -> tensor<3x2x2x0x4xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.reduce(%16 init: %cst_2) applies stablehlo.add across dimensions = [0, 1, 2, 3, 4] : (tensor<3x2x2x0x4xf32>, tensor<f32>) -> tensor<f32>
    %cst_3 = stablehlo.constant dense<> : tensor<2x2x0x4xf32>
    stablehlo.custom_call @check.expect_eq(%12, %cst_3) {has_side_effect = true} : (tensor<2x2x0x4xf32>, tensor<2x2x0x4xf32>) -> ()
    %cst_4 = stablehlo.constant dense<> : tensor<2x2x0x4xf32>
    stablehlo.custom_call @check.expect_eq(%8, %cst_4) {has_side_effect = true} : (tensor<2x2x0x4xf32>, tensor<2x2x0x4xf32>) -> ()
    %cst_5 = stablehlo.constant dense<> : tensor<2x2x0x4xf32>
    stablehlo.custom_call @check.expect_eq(%10, %cst_5) {has_side_effect = true} : (tensor<2x2x0x4xf32>, tensor<2x2x0x4xf32>) -> ()
    stablehlo.custom_call @check.expect_eq(%17, %cst_2) {has_side_effect = true} : (tensor<f32>, tensor<f32>) -> ()
    return
  }
}

// -----

module @no_width {
  func.func public @main() {
    %cst = stablehlo.constant dense<> : tensor<2x3x0xf32>
    %cst_0 = stablehlo.constant dense<> : tensor<0xf32>
    %0:2 = stablehlo.optimization_barrier %cst, %cst_0 : tensor<2x3x0xf32>, tensor<0xf32>
    %1 = stablehlo.broadcast_in_dim %0#1, dims = [2] : (tensor<0xf32>) -> tensor<2x3x0xf32>
    %2 = stablehlo.add %0#0, %1 : tensor<2x3x0xf32>
    %3 = stablehlo.reshape %2 : (tensor<2x3x0xf32>) -> tensor<2x3x3x2x0xf32>
    %4 = stablehlo.transpose %3, dims = [2, 0, 3, 1, 4] : (tensor<2x3x3x2x0xf32>) -> tensor<3x2x2x3x0xf32>
    %5 = stablehlo.slice %4 [0:1, 0:2, 0:2, 0:3, 0:0] : (tensor<3x2x2x3x0xf32>) -> tensor<1x2x2x3x0xf32>
    %6 = stablehlo.reshape %5 : (tensor<1x2x2x3x0xf32>) -> tensor<2x2x3x0xf32>
    %7 = stablehlo.slice %4 [1:2, 0:2, 0:2, 0:3, 0:0] : (tensor<3x2x2x3x0xf32>) -> tensor<1x2x2x3x0xf32>
    %8 = stablehlo.reshape %7 : (tensor<1x2x2x3x0xf32>) -> tensor<2x2x3x0xf32>
    %9 = stablehlo.slice %4 [2:3, 0:2, 0:2, 0:3, 0:0] : (tensor<3x2x2x3x0xf32>) -> tensor<1x2x2x3x0xf32>
    %10 = stablehlo.reshape %9 : (tensor<1x2x2x3x0xf32>) -> tensor<2x2x3x0xf32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x2x3x0xf32>
    %12 = stablehlo.multiply %6, %11 : tensor<2x2x3x0xf32>
    %13 = stablehlo.reshape %12 : (tensor<2x2x3x0xf32>) -> tensor<1x2x2x3x0xf32>
    %14 = stablehlo.reshape %8 : (tensor<2x2x3x0xf32>) -> tensor<1x2x2x3x0xf32>
    %15 = stablehlo.reshape %10 : (tensor<2x2x3x0xf32>) -> tensor<1x2x2x3x0xf32>
    %16 = stablehlo.concatenate %13, %14, %15, dim = 0 : (tensor<1x2x2x3x0xf32>, tensor<1x2x2x3x0xf32>, tensor<1x2x2x3x0xf32>) -> tensor<3x2x2x3x0xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.reduce(%16 init: %cst_2) applies stablehlo.add across dimensions = [0, 1, 2, 3, 4] : (tensor<3x2x2x3x0xf32>, tensor<f32>) -> tensor<f32>
    %cst_3 = stablehlo.constant dense<> : tensor<2x2x3x0xf32>
    stablehlo.custom_call @check.expect_eq(%12, %cst_3) {has_side_effect = true} : (tensor<2x2x3x0xf32>, tensor<2x2x3x0xf32>) -> ()
    %cst_4 = stablehlo.constant dense<> : tensor<2x2x3x0xf32>
    stablehlo.custom_call @check.expect_eq(%8, %cst_4) {has_side_effect = true} : (tensor<2x2x3x0xf32>, tensor<2x2x3x0xf32>) -> ()
    %cst_5 = stablehlo.constant dense<> : tensor<2x2x3x0xf32>
    stablehlo.custom_call @check.expect_eq(%10, %cst_5) {has_side_effect = true} : (tensor<2x2x3x0xf32>, tensor<2x2x3x0xf32>) -> ()
    stablehlo.custom_call @check.expect_eq(%17, %cst_2) {has_side_effect = true} : (tensor<f32>, tensor<f32>) -> ()
    return
  }
}

// -----

module @not_empty {
  func.func public @main() {
    %cst = stablehlo.constant dense<[[[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00, 6.000000e+00, 7.000000e+00, 8.000000e+00, 9.000000e+00, 1.000000e+01, 1.100000e+01, 1.200000e+01, 1.300000e+01, 1.400000e+01, 1.500000e+01, 1.600000e+01, 1.700000e+01, 1.800000e+01, 1.900000e+01, 2.000000e+01, 2.100000e+01, 2.200000e+01, 2.300000e+01], [2.400000e+01, 2.500000e+01, 2.600000e+01, 2.700000e+01, 2.800000e+01, 2.900000e+01, 3.000000e+01, 3.100000e+01, 3.200000e+01, 3.300000e+01, 3.400000e+01, 3.500000e+01, 3.600000e+01, 3.700000e+01, 3.800000e+01, 3.900000e+01, 4.000000e+01, 4.100000e+01, 4.200000e+01, 4.300000e+01, 4.400000e+01, 4.500000e+01, 4.600000e+01, 4.700000e+01], [4.800000e+01, 4.900000e+01, 5.000000e+01, 5.100000e+01, 5.200000e+01, 5.300000e+01, 5.400000e+01, 5.500000e+01, 5.600000e+01, 5.700000e+01, 5.800000e+01, 5.900000e+01, 6.000000e+01, 6.100000e+01, 6.200000e+01, 6.300000e+01, 6.400000e+01, 6.500000e+01, 6.600000e+01, 6.700000e+01, 6.800000e+01, 6.900000e+01, 7.000000e+01, 7.100000e+01]]]> : tensor<1x3x24xf32>
    %cst_0 = stablehlo.constant dense<[-5.000000e+00, -4.000000e+00, -3.000000e+00, -2.000000e+00, -1.000000e+00, 0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00, 6.000000e+00, 7.000000e+00, 8.000000e+00, 9.000000e+00, 1.000000e+01, 1.100000e+01, 1.200000e+01, 1.300000e+01, 1.400000e+01, 1.500000e+01, 1.600000e+01, 1.700000e+01, 1.800000e+01]> : tensor<24xf32>
    %0:2 = stablehlo.optimization_barrier %cst, %cst_0 : tensor<1x3x24xf32>, tensor<24xf32>
    %1 = stablehlo.broadcast_in_dim %0#1, dims = [2] : (tensor<24xf32>) -> tensor<1x3x24xf32>
    %2 = stablehlo.add %0#0, %1 : tensor<1x3x24xf32>
    %3 = stablehlo.reshape %2 : (tensor<1x3x24xf32>) -> tensor<1x3x3x2x4xf32>
    %4 = stablehlo.transpose %3, dims = [2, 0, 3, 1, 4] : (tensor<1x3x3x2x4xf32>) -> tensor<3x1x2x3x4xf32>
    %5 = stablehlo.slice %4 [0:1, 0:1, 0:2, 0:3, 0:4] : (tensor<3x1x2x3x4xf32>) -> tensor<1x1x2x3x4xf32>
    %6 = stablehlo.reshape %5 : (tensor<1x1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
    %7 = stablehlo.slice %4 [1:2, 0:1, 0:2, 0:3, 0:4] : (tensor<3x1x2x3x4xf32>) -> tensor<1x1x2x3x4xf32>
    %8 = stablehlo.reshape %7 : (tensor<1x1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
    %9 = stablehlo.slice %4 [2:3, 0:1, 0:2, 0:3, 0:4] : (tensor<3x1x2x3x4xf32>) -> tensor<1x1x2x3x4xf32>
    %10 = stablehlo.reshape %9 : (tensor<1x1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
    %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<1x2x3x4xf32>
    %12 = stablehlo.multiply %6, %11 : tensor<1x2x3x4xf32>
    %13 = stablehlo.reshape %12 : (tensor<1x2x3x4xf32>) -> tensor<1x1x2x3x4xf32>
    %14 = stablehlo.reshape %8 : (tensor<1x2x3x4xf32>) -> tensor<1x1x2x3x4xf32>
    %15 = stablehlo.reshape %10 : (tensor<1x2x3x4xf32>) -> tensor<1x1x2x3x4xf32>
    %16 = stablehlo.concatenate %13, %14, %15, dim = 0 : (tensor<1x1x2x3x4xf32>, tensor<1x1x2x3x4xf32>, tensor<1x1x2x3x4xf32>) -> tensor<3x1x2x3x4xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.reduce(%16 init: %cst_2) applies stablehlo.add across dimensions = [0, 1, 2, 3, 4] : (tensor<3x1x2x3x4xf32>, tensor<f32>) -> tensor<f32>
    %cst_3 = stablehlo.constant dense<[[[[-2.500000e+00, -1.500000e+00, -5.000000e-01, 5.000000e-01], [9.500000e+00, 1.050000e+01, 1.150000e+01, 1.250000e+01], [2.150000e+01, 2.250000e+01, 2.350000e+01, 2.450000e+01]], [[1.500000e+00, 2.500000e+00, 3.500000e+00, 4.500000e+00], [1.350000e+01, 1.450000e+01, 1.550000e+01, 1.650000e+01], [2.550000e+01, 2.650000e+01, 2.750000e+01, 2.850000e+01]]]]> : tensor<1x2x3x4xf32>
    stablehlo.custom_call @check.expect_eq(%12, %cst_3) {has_side_effect = true} : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> ()
    %cst_4 = stablehlo.constant dense<[[[[1.100000e+01, 1.300000e+01, 1.500000e+01, 1.700000e+01], [3.500000e+01, 3.700000e+01, 3.900000e+01, 4.100000e+01], [5.900000e+01, 6.100000e+01, 6.300000e+01, 6.500000e+01]], [[1.900000e+01, 2.100000e+01, 2.300000e+01, 2.500000e+01], [4.300000e+01, 4.500000e+01, 4.700000e+01, 4.900000e+01], [6.700000e+01, 6.900000e+01, 7.100000e+01, 7.300000e+01]]]]> : tensor<1x2x3x4xf32>
    stablehlo.custom_call @check.expect_eq(%8, %cst_4) {has_side_effect = true} : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> ()
    %cst_5 = stablehlo.constant dense<[[[[2.700000e+01, 2.900000e+01, 3.100000e+01, 3.300000e+01], [5.100000e+01, 5.300000e+01, 5.500000e+01, 5.700000e+01], [7.500000e+01, 7.700000e+01, 7.900000e+01, 8.100000e+01]], [[3.500000e+01, 3.700000e+01, 3.900000e+01, 4.100000e+01], [5.900000e+01, 6.100000e+01, 6.300000e+01, 6.500000e+01], [8.300000e+01, 8.500000e+01, 8.700000e+01, 8.900000e+01]]]]> : tensor<1x2x3x4xf32>
    stablehlo.custom_call @check.expect_eq(%10, %cst_5) {has_side_effect = true} : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> ()
    %cst_6 = stablehlo.constant dense<2.712000e+03> : tensor<f32>
    stablehlo.custom_call @check.expect_eq(%17, %cst_6) {has_side_effect = true} : (tensor<f32>, tensor<f32>) -> ()
    return
  }
}
