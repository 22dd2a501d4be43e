// A stable sort of 4-bit integers. XLA's CUDA compiler adds an i32 iota with the 4-bit layout, and its verifier stops
// the compile.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<[3, -2, 1, 0]> : tensor<4xi4>
    %0 = stablehlo.optimization_barrier %c : tensor<4xi4>
    %1 = "stablehlo.sort"(%0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<i4>, %arg1: tensor<i4>):
      %2 = stablehlo.compare LT, %arg0, %arg1, SIGNED : (tensor<i4>, tensor<i4>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<4xi4>) -> tensor<4xi4>
    %c_0 = stablehlo.constant dense<[-2, 0, 1, 3]> : tensor<4xi4>
    stablehlo.custom_call @check.expect_eq(%1, %c_0) {has_side_effect = true} : (tensor<4xi4>, tensor<4xi4>) -> ()
    return
  }
}
