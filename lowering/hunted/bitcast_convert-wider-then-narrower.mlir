// Two bitcasts, through a wider type. XLA merges them into one whose shapes do not fit, and its verifier stops the
// compile. Every byte is the same, so byte order does not matter.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<16843009> : tensor<1x2xi32>
    %0 = stablehlo.optimization_barrier %c : tensor<1x2xi32>
    %1 = stablehlo.bitcast_convert %0 : (tensor<1x2xi32>) -> tensor<1xui64>
    %2 = stablehlo.bitcast_convert %1 : (tensor<1xui64>) -> tensor<1x4xi16>
    %c_0 = stablehlo.constant dense<257> : tensor<1x4xi16>
    stablehlo.custom_call @check.expect_eq(%2, %c_0) {has_side_effect = true} : (tensor<1x4xi16>, tensor<1x4xi16>) -> ()
    return
  }
}
