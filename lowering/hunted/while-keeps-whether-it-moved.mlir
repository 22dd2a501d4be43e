// A loop that gathers a tensor by itself until it stops changing. IREE's compiler dies of a segmentation fault.

module {
  func.func public @main() {
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %links = stablehlo.constant dense<0> : tensor<1x2xi32>
    %arg0, %arg1 = stablehlo.optimization_barrier %zero, %links : tensor<i32>, tensor<1x2xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.compare LT, %arg0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i1>) -> tensor<1x2xi1>
    %2 = stablehlo.iota dim = 1 : tensor<1x2xi32>
    %c_0 = stablehlo.constant dense<true> : tensor<i1>
    %3:2 = stablehlo.while(%iterArg = %arg1, %iterArg_1 = %c_0) : tensor<1x2xi32>, tensor<i1>
    cond {
      stablehlo.return %iterArg_1 : tensor<i1>
    } do {
      %4 = "stablehlo.gather"(%iterArg, %iterArg) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
      %5 = stablehlo.compare NE, %4, %iterArg, SIGNED : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi1>
      %c_2 = stablehlo.constant dense<false> : tensor<i1>
      %6 = stablehlo.reduce(%5 init: %c_2) applies stablehlo.maximum across dimensions = [0, 1] : (tensor<1x2xi1>, tensor<i1>) -> tensor<i1>
      stablehlo.return %4, %6 : tensor<1x2xi32>, tensor<i1>
    }
    %never = stablehlo.constant dense<false> : tensor<1x2xi1>
    %counted = stablehlo.constant dense<[[0, 1]]> : tensor<1x2xi32>
    stablehlo.custom_call @check.expect_eq(%1, %never) {has_side_effect = true} : (tensor<1x2xi1>, tensor<1x2xi1>) -> ()
    stablehlo.custom_call @check.expect_eq(%2, %counted) {has_side_effect = true} : (tensor<1x2xi32>, tensor<1x2xi32>) -> ()
    stablehlo.custom_call @check.expect_eq(%3#0, %links) {has_side_effect = true} : (tensor<1x2xi32>, tensor<1x2xi32>) -> ()
    return
  }
}
