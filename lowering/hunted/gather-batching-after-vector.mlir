// A gather with a batching dimension and two index components. IREE's compiler dies of a segmentation fault.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<2x1x1xi32>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<2x1x1xi32>, tensor<2x1x1xi32>
    %1 = "stablehlo.gather"(%0#0, %0#1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 3], operand_batching_dims = [2], start_indices_batching_dims = [2], start_index_map = [1, 0]>, indices_are_sorted = false, slice_sizes = array<i64: 2, 1, 1>}> : (tensor<2x1x1xi32>, tensor<2x1x1xi32>) -> tensor<2x1x1x1xi32>
    %c_1 = stablehlo.constant dense<[[[[1]]], [[[2]]]]> : tensor<2x1x1x1xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_1) {has_side_effect = true} : (tensor<2x1x1x1xi32>, tensor<2x1x1x1xi32>) -> ()
    return
  }
}
