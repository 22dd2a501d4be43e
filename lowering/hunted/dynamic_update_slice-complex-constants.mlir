// A dynamic_update_slice of complex constants. IREE's compiler makes an arith.constant whose value has no type.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<(0.000000e+00,0.000000e+00)> : tensor<2xcomplex<f32>>
    %cst_0 = stablehlo.constant dense<(1.000000e+00,2.000000e+00)> : tensor<1xcomplex<f32>>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.dynamic_update_slice %cst, %cst_0, %c : (tensor<2xcomplex<f32>>, tensor<1xcomplex<f32>>, tensor<i32>) -> tensor<2xcomplex<f32>>
    %cst_1 = stablehlo.constant dense<[(1.000000e+00,2.000000e+00), (0.000000e+00,0.000000e+00)]> : tensor<2xcomplex<f32>>
    stablehlo.custom_call @check.expect_eq(%0, %cst_1) {has_side_effect = true} : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> ()
    return
  }
}
