// A sort of unsigned integers in a loop. IREE's compiler fails on an unresolved conversion from i16 to ui16.

module {
  func.func public @main() {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %c_0 = stablehlo.constant dense<[2, 1]> : tensor<2xui16>
    %c_1 = stablehlo.constant dense<[5, 6]> : tensor<2xui16>
    %0:3 = stablehlo.optimization_barrier %c, %c_0, %c_1 : tensor<i32>, tensor<2xui16>, tensor<2xui16>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.while(%iterArg = %c_2, %iterArg_4 = %0#1) : tensor<i32>, tensor<2xui16>
    cond {
      %2 = stablehlo.compare LT, %iterArg, %0#0, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    } do {
      %c_5 = stablehlo.constant dense<1> : tensor<i32>
      %2 = stablehlo.add %iterArg, %c_5 : tensor<i32>
      %3:2 = "stablehlo.sort"(%iterArg_4, %0#2) <{dimension = 0 : i64, is_stable = true}> ({
      ^bb0(%arg0: tensor<ui16>, %arg1: tensor<ui16>, %arg2: tensor<ui16>, %arg3: tensor<ui16>):
        %4 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui16>, tensor<ui16>) -> tensor<i1>
        stablehlo.return %4 : tensor<i1>
      }) : (tensor<2xui16>, tensor<2xui16>) -> (tensor<2xui16>, tensor<2xui16>)
      stablehlo.return %2, %3#1 : tensor<i32>, tensor<2xui16>
    }
    %c_3 = stablehlo.constant dense<[6, 5]> : tensor<2xui16>
    stablehlo.custom_call @check.expect_eq(%1#1, %c_3) {has_side_effect = true} : (tensor<2xui16>, tensor<2xui16>) -> ()
    return
  }
}
