// An update of a constant that has passed a barrier. IREE writes into the constant itself, which its runtime refuses
// with PERMISSION_DENIED where constants are mapped: from Python, or with iree-run-module --module_mode=mmap.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %c_0 = stablehlo.constant dense<9> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<2> : tensor<i32>
    %0 = stablehlo.optimization_barrier %c : tensor<4xi32>
    %1 = stablehlo.dynamic_update_slice %0, %c_0, %c_1 : (tensor<4xi32>, tensor<1xi32>, tensor<i32>) -> tensor<4xi32>
    %c_2 = stablehlo.constant dense<[1, 2, 9, 4]> : tensor<4xi32>
    stablehlo.custom_call @check.expect_eq(%1, %c_2) {has_side_effect = true} : (tensor<4xi32>, tensor<4xi32>) -> ()
    return
  }
}
