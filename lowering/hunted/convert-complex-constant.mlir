// Converting a complex number drops its imaginary part. On a constant, XLA's compiler dies of a segmentation fault.

module {
  func.func public @main() {
    %cst = stablehlo.constant dense<(2.000000e+00,1.000000e+00)> : tensor<1xcomplex<f32>>
    %0 = stablehlo.convert %cst : (tensor<1xcomplex<f32>>) -> tensor<1xi32>
    %c = stablehlo.constant dense<2> : tensor<1xi32>
    stablehlo.custom_call @check.expect_eq(%0, %c) {has_side_effect = true} : (tensor<1xi32>, tensor<1xi32>) -> ()
    return
  }
}
