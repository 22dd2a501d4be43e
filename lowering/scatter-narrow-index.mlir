// Index 90 fits in a ui8 and is in bounds. XLA in jaxlib 0.10 and 0.11 drops the update because the operand's length,
// 260, does not fit in the index type.
// Written by tools/make_lowering.py.

module @scatter {
  func.func public @main() {
    %c = stablehlo.constant dense<0> : tensor<260xi32>
    %c_0 = stablehlo.constant dense<90> : tensor<1x1xui8>
    %c_1 = stablehlo.constant dense<7> : tensor<1xi32>
    %0:3 = stablehlo.optimization_barrier %c, %c_0, %c_1 : tensor<260xi32>, tensor<1x1xui8>, tensor<1xi32>
    %1 = "stablehlo.scatter"(%0#0, %0#1, %0#2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %4 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %4 : tensor<i32>
    }) : (tensor<260xi32>, tensor<1x1xui8>, tensor<1xi32>) -> tensor<260xi32>
    %2 = stablehlo.slice %1 [88:93] : (tensor<260xi32>) -> tensor<5xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.reduce(%1 init: %c_2) applies stablehlo.add across dimensions = [0] : (tensor<260xi32>, tensor<i32>) -> tensor<i32>
    %c_3 = stablehlo.constant dense<[0, 0, 7, 0, 0]> : tensor<5xi32>
    stablehlo.custom_call @check.expect_eq(%2, %c_3) {has_side_effect = true} : (tensor<5xi32>, tensor<5xi32>) -> ()
    %c_4 = stablehlo.constant dense<7> : tensor<i32>
    stablehlo.custom_call @check.expect_eq(%3, %c_4) {has_side_effect = true} : (tensor<i32>, tensor<i32>) -> ()
    return
  }
}
