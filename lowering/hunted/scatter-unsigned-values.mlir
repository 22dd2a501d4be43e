// A plain scatter into an unsigned tensor. IREE's compiler makes an arith.constant of unsigned type, which MLIR
// rejects.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xui8>
    %c_0 = stablehlo.constant dense<1> : tensor<1xi32>
    %0:2 = stablehlo.optimization_barrier %c, %c_0 : tensor<2xui8>, tensor<1xi32>
    %c_1 = stablehlo.constant dense<9> : tensor<ui8>
    %1 = "stablehlo.scatter"(%0#0, %0#1, %c_1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
    ^bb0(%arg0: tensor<ui8>, %arg1: tensor<ui8>):
      stablehlo.return %arg1 : tensor<ui8>
    }) : (tensor<2xui8>, tensor<1xi32>, tensor<ui8>) -> tensor<2xui8>
    %c_2 = stablehlo.constant dense<[1, 9]> : tensor<2xui8>
    stablehlo.custom_call @check.expect_eq(%1, %c_2) {has_side_effect = true} : (tensor<2xui8>, tensor<2xui8>) -> ()
    return
  }
}
