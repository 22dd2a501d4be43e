// elixir-nx/nx#1551: on CUDA a shuffle returned one value repeated, or hung, from 100,000 elements, the size at which
// XLA then turned to CUB's radix sort. Each part checks that every position comes up once, the first five, a checksum
// of the order, and that an unstable sort of the same size is a permutation too.
// Written by tools/make_lowering.py.

module @shuffle_99999 {
  func.func public @main() {
    %c = stablehlo.constant dense<[0, 1]> : tensor<2xui32>
    %0 = stablehlo.optimization_barrier %c : tensor<2xui32>
    %1 = stablehlo.iota dim = 0 : tensor<2xui32>
    %c_0 = stablehlo.constant dense<2> : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %3 = stablehlo.add %1, %2 : tensor<2xui32>
    %4 = stablehlo.slice %0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %5 = stablehlo.reshape %4 : (tensor<1xui32>) -> tensor<ui32>
    %6 = stablehlo.slice %0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %7 = stablehlo.reshape %6 : (tensor<1xui32>) -> tensor<ui32>
    %8:2 = call @threefry(%5, %7, %1, %3) : (tensor<ui32>, tensor<ui32>, tensor<2xui32>, tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>)
    %9 = stablehlo.concatenate %8#0, %8#1, dim = 0 : (tensor<2xui32>, tensor<2xui32>) -> tensor<4xui32>
    %10 = stablehlo.reshape %9 : (tensor<4xui32>) -> tensor<2x2xui32>
    %11 = stablehlo.optimization_barrier %10 : tensor<2x2xui32>
    %12 = stablehlo.slice %11 [0:1, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %13 = stablehlo.reshape %12 : (tensor<1x2xui32>) -> tensor<2xui32>
    %14 = stablehlo.slice %11 [1:2, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %15 = stablehlo.reshape %14 : (tensor<1x2xui32>) -> tensor<2xui32>
    %16 = stablehlo.iota dim = 0 : tensor<50000xui32>
    %c_1 = stablehlo.constant dense<50000> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %18 = stablehlo.add %16, %17 : tensor<50000xui32>
    %19 = stablehlo.slice %15 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %20 = stablehlo.reshape %19 : (tensor<1xui32>) -> tensor<ui32>
    %21 = stablehlo.slice %15 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %22 = stablehlo.reshape %21 : (tensor<1xui32>) -> tensor<ui32>
    %c_2 = stablehlo.constant dense<99999> : tensor<ui32>
    %23 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %24 = stablehlo.compare EQ, %18, %23, UNSIGNED : (tensor<50000xui32>, tensor<50000xui32>) -> tensor<50000xi1>
    %c_3 = stablehlo.constant dense<0> : tensor<ui32>
    %25 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %26 = stablehlo.select %24, %25, %18 : tensor<50000xi1>, tensor<50000xui32>
    %27:2 = call @threefry_2(%20, %22, %16, %26) : (tensor<ui32>, tensor<ui32>, tensor<50000xui32>, tensor<50000xui32>) -> (tensor<50000xui32>, tensor<50000xui32>)
    %28 = stablehlo.concatenate %27#0, %27#1, dim = 0 : (tensor<50000xui32>, tensor<50000xui32>) -> tensor<100000xui32>
    %29 = stablehlo.slice %28 [0:99999] : (tensor<100000xui32>) -> tensor<99999xui32>
    %30 = stablehlo.iota dim = 0 : tensor<99999xi32>
    %31:2 = "stablehlo.sort"(%29, %30) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %80 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %80 : tensor<i1>
    }) : (tensor<99999xui32>, tensor<99999xi32>) -> (tensor<99999xui32>, tensor<99999xi32>)
    %32 = stablehlo.iota dim = 0 : tensor<2xui32>
    %33 = stablehlo.add %32, %2 : tensor<2xui32>
    %34 = stablehlo.slice %13 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %35 = stablehlo.reshape %34 : (tensor<1xui32>) -> tensor<ui32>
    %36 = stablehlo.slice %13 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %37 = stablehlo.reshape %36 : (tensor<1xui32>) -> tensor<ui32>
    %38:2 = call @threefry(%35, %37, %32, %33) : (tensor<ui32>, tensor<ui32>, tensor<2xui32>, tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>)
    %39 = stablehlo.concatenate %38#0, %38#1, dim = 0 : (tensor<2xui32>, tensor<2xui32>) -> tensor<4xui32>
    %40 = stablehlo.reshape %39 : (tensor<4xui32>) -> tensor<2x2xui32>
    %41 = stablehlo.optimization_barrier %40 : tensor<2x2xui32>
    %42 = stablehlo.slice %41 [0:1, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %43 = stablehlo.reshape %42 : (tensor<1x2xui32>) -> tensor<2xui32>
    %44 = stablehlo.slice %41 [1:2, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %45 = stablehlo.reshape %44 : (tensor<1x2xui32>) -> tensor<2xui32>
    %46 = stablehlo.iota dim = 0 : tensor<50000xui32>
    %47 = stablehlo.add %46, %17 : tensor<50000xui32>
    %48 = stablehlo.slice %45 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %49 = stablehlo.reshape %48 : (tensor<1xui32>) -> tensor<ui32>
    %50 = stablehlo.slice %45 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %51 = stablehlo.reshape %50 : (tensor<1xui32>) -> tensor<ui32>
    %52 = stablehlo.compare EQ, %47, %23, UNSIGNED : (tensor<50000xui32>, tensor<50000xui32>) -> tensor<50000xi1>
    %53 = stablehlo.select %52, %25, %47 : tensor<50000xi1>, tensor<50000xui32>
    %54:2 = call @threefry_2(%49, %51, %46, %53) : (tensor<ui32>, tensor<ui32>, tensor<50000xui32>, tensor<50000xui32>) -> (tensor<50000xui32>, tensor<50000xui32>)
    %55 = stablehlo.concatenate %54#0, %54#1, dim = 0 : (tensor<50000xui32>, tensor<50000xui32>) -> tensor<100000xui32>
    %56 = stablehlo.slice %55 [0:99999] : (tensor<100000xui32>) -> tensor<99999xui32>
    %57:2 = "stablehlo.sort"(%56, %31#1) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %80 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %80 : tensor<i1>
    }) : (tensor<99999xui32>, tensor<99999xi32>) -> (tensor<99999xui32>, tensor<99999xi32>)
    %58 = stablehlo.convert %57#1 : (tensor<99999xi32>) -> tensor<99999xi64>
    %59 = stablehlo.iota dim = 0 : tensor<99999xi64>
    %60 = stablehlo.multiply %58, %59 : tensor<99999xi64>
    %c_4 = stablehlo.constant dense<0> : tensor<i64>
    %61 = stablehlo.reduce(%60 init: %c_4) applies stablehlo.add across dimensions = [0] : (tensor<99999xi64>, tensor<i64>) -> tensor<i64>
    %62 = stablehlo.convert %57#1 : (tensor<99999xi32>) -> tensor<99999xui32>
    %c_5 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %63 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<99999xui32>
    %64 = stablehlo.multiply %62, %63 : tensor<99999xui32>
    %65 = stablehlo.iota dim = 0 : tensor<99999xi32>
    %66:2 = "stablehlo.sort"(%64, %65) <{dimension = 0 : i64, is_stable = false}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %80 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %80 : tensor<i1>
    }) : (tensor<99999xui32>, tensor<99999xi32>) -> (tensor<99999xui32>, tensor<99999xi32>)
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %67 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<i32>) -> tensor<99999xi32>
    %c_7 = stablehlo.constant dense<1> : tensor<i32>
    %68 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<99999xi32>
    %69 = stablehlo.reshape %57#1 : (tensor<99999xi32>) -> tensor<99999x1xi32>
    %70 = "stablehlo.scatter"(%67, %69, %68) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %80 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %80 : tensor<i32>
    }) : (tensor<99999xi32>, tensor<99999x1xi32>, tensor<99999xi32>) -> tensor<99999xi32>
    %71 = stablehlo.compare EQ, %70, %68, SIGNED : (tensor<99999xi32>, tensor<99999xi32>) -> tensor<99999xi1>
    %72 = stablehlo.convert %71 : (tensor<99999xi1>) -> tensor<99999xi32>
    %73 = stablehlo.reduce(%72 init: %c_6) applies stablehlo.add across dimensions = [0] : (tensor<99999xi32>, tensor<i32>) -> tensor<i32>
    %74 = stablehlo.slice %57#1 [0:5] : (tensor<99999xi32>) -> tensor<5xi32>
    %75 = stablehlo.reshape %66#1 : (tensor<99999xi32>) -> tensor<99999x1xi32>
    %76 = "stablehlo.scatter"(%67, %75, %68) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %80 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %80 : tensor<i32>
    }) : (tensor<99999xi32>, tensor<99999x1xi32>, tensor<99999xi32>) -> tensor<99999xi32>
    %77 = stablehlo.compare EQ, %76, %68, SIGNED : (tensor<99999xi32>, tensor<99999xi32>) -> tensor<99999xi1>
    %78 = stablehlo.convert %77 : (tensor<99999xi1>) -> tensor<99999xi32>
    %79 = stablehlo.reduce(%78 init: %c_6) applies stablehlo.add across dimensions = [0] : (tensor<99999xi32>, tensor<i32>) -> tensor<i32>
    %c_8 = stablehlo.constant dense<99999> : tensor<i32>
    stablehlo.custom_call @check.expect_eq(%73, %c_8) {has_side_effect = true} : (tensor<i32>, tensor<i32>) -> ()
    %c_9 = stablehlo.constant dense<[1334, 56881, 11804, 68154, 64246]> : tensor<5xi32>
    stablehlo.custom_call @check.expect_eq(%74, %c_9) {has_side_effect = true} : (tensor<5xi32>, tensor<5xi32>) -> ()
    %c_10 = stablehlo.constant dense<250312839158214> : tensor<i64>
    stablehlo.custom_call @check.expect_eq(%61, %c_10) {has_side_effect = true} : (tensor<i64>, tensor<i64>) -> ()
    stablehlo.custom_call @check.expect_eq(%79, %c_8) {has_side_effect = true} : (tensor<i32>, tensor<i32>) -> ()
    return
  }
  func.func private @threefry(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<2xui32>, %arg3: tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %3 = stablehlo.add %2, %arg2 : tensor<2xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %5 = stablehlo.add %4, %arg3 : tensor<2xui32>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.add %1, %c_0 : tensor<ui32>
    %7 = stablehlo.add %3, %5 : tensor<2xui32>
    %c_1 = stablehlo.constant dense<13> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %9 = stablehlo.shift_left %5, %8 : tensor<2xui32>
    %c_2 = stablehlo.constant dense<19> : tensor<ui32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %11 = stablehlo.shift_right_logical %5, %10 : tensor<2xui32>
    %12 = stablehlo.or %9, %11 : tensor<2xui32>
    %13 = stablehlo.xor %12, %7 : tensor<2xui32>
    %14 = stablehlo.add %7, %13 : tensor<2xui32>
    %c_3 = stablehlo.constant dense<15> : tensor<ui32>
    %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %16 = stablehlo.shift_left %13, %15 : tensor<2xui32>
    %c_4 = stablehlo.constant dense<17> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %18 = stablehlo.shift_right_logical %13, %17 : tensor<2xui32>
    %19 = stablehlo.or %16, %18 : tensor<2xui32>
    %20 = stablehlo.xor %19, %14 : tensor<2xui32>
    %21 = stablehlo.add %14, %20 : tensor<2xui32>
    %c_5 = stablehlo.constant dense<26> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %23 = stablehlo.shift_left %20, %22 : tensor<2xui32>
    %c_6 = stablehlo.constant dense<6> : tensor<ui32>
    %24 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %25 = stablehlo.shift_right_logical %20, %24 : tensor<2xui32>
    %26 = stablehlo.or %23, %25 : tensor<2xui32>
    %27 = stablehlo.xor %26, %21 : tensor<2xui32>
    %28 = stablehlo.add %21, %27 : tensor<2xui32>
    %29 = stablehlo.shift_left %27, %24 : tensor<2xui32>
    %30 = stablehlo.shift_right_logical %27, %22 : tensor<2xui32>
    %31 = stablehlo.or %29, %30 : tensor<2xui32>
    %32 = stablehlo.xor %31, %28 : tensor<2xui32>
    %33 = stablehlo.add %28, %4 : tensor<2xui32>
    %34 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %35 = stablehlo.add %32, %34 : tensor<2xui32>
    %c_7 = stablehlo.constant dense<2> : tensor<ui32>
    %36 = stablehlo.add %arg0, %c_7 : tensor<ui32>
    %37 = stablehlo.add %33, %35 : tensor<2xui32>
    %38 = stablehlo.shift_left %35, %17 : tensor<2xui32>
    %39 = stablehlo.shift_right_logical %35, %15 : tensor<2xui32>
    %40 = stablehlo.or %38, %39 : tensor<2xui32>
    %41 = stablehlo.xor %40, %37 : tensor<2xui32>
    %42 = stablehlo.add %37, %41 : tensor<2xui32>
    %c_8 = stablehlo.constant dense<29> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %44 = stablehlo.shift_left %41, %43 : tensor<2xui32>
    %c_9 = stablehlo.constant dense<3> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %46 = stablehlo.shift_right_logical %41, %45 : tensor<2xui32>
    %47 = stablehlo.or %44, %46 : tensor<2xui32>
    %48 = stablehlo.xor %47, %42 : tensor<2xui32>
    %49 = stablehlo.add %42, %48 : tensor<2xui32>
    %c_10 = stablehlo.constant dense<16> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %51 = stablehlo.shift_left %48, %50 : tensor<2xui32>
    %52 = stablehlo.shift_right_logical %48, %50 : tensor<2xui32>
    %53 = stablehlo.or %51, %52 : tensor<2xui32>
    %54 = stablehlo.xor %53, %49 : tensor<2xui32>
    %55 = stablehlo.add %49, %54 : tensor<2xui32>
    %c_11 = stablehlo.constant dense<24> : tensor<ui32>
    %56 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %57 = stablehlo.shift_left %54, %56 : tensor<2xui32>
    %c_12 = stablehlo.constant dense<8> : tensor<ui32>
    %58 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %59 = stablehlo.shift_right_logical %54, %58 : tensor<2xui32>
    %60 = stablehlo.or %57, %59 : tensor<2xui32>
    %61 = stablehlo.xor %60, %55 : tensor<2xui32>
    %62 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %63 = stablehlo.add %55, %62 : tensor<2xui32>
    %64 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %65 = stablehlo.add %61, %64 : tensor<2xui32>
    %66 = stablehlo.add %arg1, %c_9 : tensor<ui32>
    %67 = stablehlo.add %63, %65 : tensor<2xui32>
    %68 = stablehlo.shift_left %65, %8 : tensor<2xui32>
    %69 = stablehlo.shift_right_logical %65, %10 : tensor<2xui32>
    %70 = stablehlo.or %68, %69 : tensor<2xui32>
    %71 = stablehlo.xor %70, %67 : tensor<2xui32>
    %72 = stablehlo.add %67, %71 : tensor<2xui32>
    %73 = stablehlo.shift_left %71, %15 : tensor<2xui32>
    %74 = stablehlo.shift_right_logical %71, %17 : tensor<2xui32>
    %75 = stablehlo.or %73, %74 : tensor<2xui32>
    %76 = stablehlo.xor %75, %72 : tensor<2xui32>
    %77 = stablehlo.add %72, %76 : tensor<2xui32>
    %78 = stablehlo.shift_left %76, %22 : tensor<2xui32>
    %79 = stablehlo.shift_right_logical %76, %24 : tensor<2xui32>
    %80 = stablehlo.or %78, %79 : tensor<2xui32>
    %81 = stablehlo.xor %80, %77 : tensor<2xui32>
    %82 = stablehlo.add %77, %81 : tensor<2xui32>
    %83 = stablehlo.shift_left %81, %24 : tensor<2xui32>
    %84 = stablehlo.shift_right_logical %81, %22 : tensor<2xui32>
    %85 = stablehlo.or %83, %84 : tensor<2xui32>
    %86 = stablehlo.xor %85, %82 : tensor<2xui32>
    %87 = stablehlo.add %82, %2 : tensor<2xui32>
    %88 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %89 = stablehlo.add %86, %88 : tensor<2xui32>
    %c_13 = stablehlo.constant dense<4> : tensor<ui32>
    %90 = stablehlo.add %1, %c_13 : tensor<ui32>
    %91 = stablehlo.add %87, %89 : tensor<2xui32>
    %92 = stablehlo.shift_left %89, %17 : tensor<2xui32>
    %93 = stablehlo.shift_right_logical %89, %15 : tensor<2xui32>
    %94 = stablehlo.or %92, %93 : tensor<2xui32>
    %95 = stablehlo.xor %94, %91 : tensor<2xui32>
    %96 = stablehlo.add %91, %95 : tensor<2xui32>
    %97 = stablehlo.shift_left %95, %43 : tensor<2xui32>
    %98 = stablehlo.shift_right_logical %95, %45 : tensor<2xui32>
    %99 = stablehlo.or %97, %98 : tensor<2xui32>
    %100 = stablehlo.xor %99, %96 : tensor<2xui32>
    %101 = stablehlo.add %96, %100 : tensor<2xui32>
    %102 = stablehlo.shift_left %100, %50 : tensor<2xui32>
    %103 = stablehlo.shift_right_logical %100, %50 : tensor<2xui32>
    %104 = stablehlo.or %102, %103 : tensor<2xui32>
    %105 = stablehlo.xor %104, %101 : tensor<2xui32>
    %106 = stablehlo.add %101, %105 : tensor<2xui32>
    %107 = stablehlo.shift_left %105, %56 : tensor<2xui32>
    %108 = stablehlo.shift_right_logical %105, %58 : tensor<2xui32>
    %109 = stablehlo.or %107, %108 : tensor<2xui32>
    %110 = stablehlo.xor %109, %106 : tensor<2xui32>
    %111 = stablehlo.add %106, %4 : tensor<2xui32>
    %112 = stablehlo.broadcast_in_dim %90, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %113 = stablehlo.add %110, %112 : tensor<2xui32>
    %c_14 = stablehlo.constant dense<5> : tensor<ui32>
    %114 = stablehlo.add %arg0, %c_14 : tensor<ui32>
    %115 = stablehlo.add %111, %113 : tensor<2xui32>
    %116 = stablehlo.shift_left %113, %8 : tensor<2xui32>
    %117 = stablehlo.shift_right_logical %113, %10 : tensor<2xui32>
    %118 = stablehlo.or %116, %117 : tensor<2xui32>
    %119 = stablehlo.xor %118, %115 : tensor<2xui32>
    %120 = stablehlo.add %115, %119 : tensor<2xui32>
    %121 = stablehlo.shift_left %119, %15 : tensor<2xui32>
    %122 = stablehlo.shift_right_logical %119, %17 : tensor<2xui32>
    %123 = stablehlo.or %121, %122 : tensor<2xui32>
    %124 = stablehlo.xor %123, %120 : tensor<2xui32>
    %125 = stablehlo.add %120, %124 : tensor<2xui32>
    %126 = stablehlo.shift_left %124, %22 : tensor<2xui32>
    %127 = stablehlo.shift_right_logical %124, %24 : tensor<2xui32>
    %128 = stablehlo.or %126, %127 : tensor<2xui32>
    %129 = stablehlo.xor %128, %125 : tensor<2xui32>
    %130 = stablehlo.add %125, %129 : tensor<2xui32>
    %131 = stablehlo.shift_left %129, %24 : tensor<2xui32>
    %132 = stablehlo.shift_right_logical %129, %22 : tensor<2xui32>
    %133 = stablehlo.or %131, %132 : tensor<2xui32>
    %134 = stablehlo.xor %133, %130 : tensor<2xui32>
    %135 = stablehlo.add %130, %62 : tensor<2xui32>
    %136 = stablehlo.broadcast_in_dim %114, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %137 = stablehlo.add %134, %136 : tensor<2xui32>
    return %135, %137 : tensor<2xui32>, tensor<2xui32>
  }
  func.func private @threefry_2(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<50000xui32>, %arg3: tensor<50000xui32>) -> (tensor<50000xui32>, tensor<50000xui32>) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %3 = stablehlo.add %2, %arg2 : tensor<50000xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %5 = stablehlo.add %4, %arg3 : tensor<50000xui32>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.add %1, %c_0 : tensor<ui32>
    %7 = stablehlo.add %3, %5 : tensor<50000xui32>
    %c_1 = stablehlo.constant dense<13> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %9 = stablehlo.shift_left %5, %8 : tensor<50000xui32>
    %c_2 = stablehlo.constant dense<19> : tensor<ui32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %11 = stablehlo.shift_right_logical %5, %10 : tensor<50000xui32>
    %12 = stablehlo.or %9, %11 : tensor<50000xui32>
    %13 = stablehlo.xor %12, %7 : tensor<50000xui32>
    %14 = stablehlo.add %7, %13 : tensor<50000xui32>
    %c_3 = stablehlo.constant dense<15> : tensor<ui32>
    %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %16 = stablehlo.shift_left %13, %15 : tensor<50000xui32>
    %c_4 = stablehlo.constant dense<17> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %18 = stablehlo.shift_right_logical %13, %17 : tensor<50000xui32>
    %19 = stablehlo.or %16, %18 : tensor<50000xui32>
    %20 = stablehlo.xor %19, %14 : tensor<50000xui32>
    %21 = stablehlo.add %14, %20 : tensor<50000xui32>
    %c_5 = stablehlo.constant dense<26> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %23 = stablehlo.shift_left %20, %22 : tensor<50000xui32>
    %c_6 = stablehlo.constant dense<6> : tensor<ui32>
    %24 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %25 = stablehlo.shift_right_logical %20, %24 : tensor<50000xui32>
    %26 = stablehlo.or %23, %25 : tensor<50000xui32>
    %27 = stablehlo.xor %26, %21 : tensor<50000xui32>
    %28 = stablehlo.add %21, %27 : tensor<50000xui32>
    %29 = stablehlo.shift_left %27, %24 : tensor<50000xui32>
    %30 = stablehlo.shift_right_logical %27, %22 : tensor<50000xui32>
    %31 = stablehlo.or %29, %30 : tensor<50000xui32>
    %32 = stablehlo.xor %31, %28 : tensor<50000xui32>
    %33 = stablehlo.add %28, %4 : tensor<50000xui32>
    %34 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %35 = stablehlo.add %32, %34 : tensor<50000xui32>
    %c_7 = stablehlo.constant dense<2> : tensor<ui32>
    %36 = stablehlo.add %arg0, %c_7 : tensor<ui32>
    %37 = stablehlo.add %33, %35 : tensor<50000xui32>
    %38 = stablehlo.shift_left %35, %17 : tensor<50000xui32>
    %39 = stablehlo.shift_right_logical %35, %15 : tensor<50000xui32>
    %40 = stablehlo.or %38, %39 : tensor<50000xui32>
    %41 = stablehlo.xor %40, %37 : tensor<50000xui32>
    %42 = stablehlo.add %37, %41 : tensor<50000xui32>
    %c_8 = stablehlo.constant dense<29> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %44 = stablehlo.shift_left %41, %43 : tensor<50000xui32>
    %c_9 = stablehlo.constant dense<3> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %46 = stablehlo.shift_right_logical %41, %45 : tensor<50000xui32>
    %47 = stablehlo.or %44, %46 : tensor<50000xui32>
    %48 = stablehlo.xor %47, %42 : tensor<50000xui32>
    %49 = stablehlo.add %42, %48 : tensor<50000xui32>
    %c_10 = stablehlo.constant dense<16> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %51 = stablehlo.shift_left %48, %50 : tensor<50000xui32>
    %52 = stablehlo.shift_right_logical %48, %50 : tensor<50000xui32>
    %53 = stablehlo.or %51, %52 : tensor<50000xui32>
    %54 = stablehlo.xor %53, %49 : tensor<50000xui32>
    %55 = stablehlo.add %49, %54 : tensor<50000xui32>
    %c_11 = stablehlo.constant dense<24> : tensor<ui32>
    %56 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %57 = stablehlo.shift_left %54, %56 : tensor<50000xui32>
    %c_12 = stablehlo.constant dense<8> : tensor<ui32>
    %58 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %59 = stablehlo.shift_right_logical %54, %58 : tensor<50000xui32>
    %60 = stablehlo.or %57, %59 : tensor<50000xui32>
    %61 = stablehlo.xor %60, %55 : tensor<50000xui32>
    %62 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %63 = stablehlo.add %55, %62 : tensor<50000xui32>
    %64 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %65 = stablehlo.add %61, %64 : tensor<50000xui32>
    %66 = stablehlo.add %arg1, %c_9 : tensor<ui32>
    %67 = stablehlo.add %63, %65 : tensor<50000xui32>
    %68 = stablehlo.shift_left %65, %8 : tensor<50000xui32>
    %69 = stablehlo.shift_right_logical %65, %10 : tensor<50000xui32>
    %70 = stablehlo.or %68, %69 : tensor<50000xui32>
    %71 = stablehlo.xor %70, %67 : tensor<50000xui32>
    %72 = stablehlo.add %67, %71 : tensor<50000xui32>
    %73 = stablehlo.shift_left %71, %15 : tensor<50000xui32>
    %74 = stablehlo.shift_right_logical %71, %17 : tensor<50000xui32>
    %75 = stablehlo.or %73, %74 : tensor<50000xui32>
    %76 = stablehlo.xor %75, %72 : tensor<50000xui32>
    %77 = stablehlo.add %72, %76 : tensor<50000xui32>
    %78 = stablehlo.shift_left %76, %22 : tensor<50000xui32>
    %79 = stablehlo.shift_right_logical %76, %24 : tensor<50000xui32>
    %80 = stablehlo.or %78, %79 : tensor<50000xui32>
    %81 = stablehlo.xor %80, %77 : tensor<50000xui32>
    %82 = stablehlo.add %77, %81 : tensor<50000xui32>
    %83 = stablehlo.shift_left %81, %24 : tensor<50000xui32>
    %84 = stablehlo.shift_right_logical %81, %22 : tensor<50000xui32>
    %85 = stablehlo.or %83, %84 : tensor<50000xui32>
    %86 = stablehlo.xor %85, %82 : tensor<50000xui32>
    %87 = stablehlo.add %82, %2 : tensor<50000xui32>
    %88 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %89 = stablehlo.add %86, %88 : tensor<50000xui32>
    %c_13 = stablehlo.constant dense<4> : tensor<ui32>
    %90 = stablehlo.add %1, %c_13 : tensor<ui32>
    %91 = stablehlo.add %87, %89 : tensor<50000xui32>
    %92 = stablehlo.shift_left %89, %17 : tensor<50000xui32>
    %93 = stablehlo.shift_right_logical %89, %15 : tensor<50000xui32>
    %94 = stablehlo.or %92, %93 : tensor<50000xui32>
    %95 = stablehlo.xor %94, %91 : tensor<50000xui32>
    %96 = stablehlo.add %91, %95 : tensor<50000xui32>
    %97 = stablehlo.shift_left %95, %43 : tensor<50000xui32>
    %98 = stablehlo.shift_right_logical %95, %45 : tensor<50000xui32>
    %99 = stablehlo.or %97, %98 : tensor<50000xui32>
    %100 = stablehlo.xor %99, %96 : tensor<50000xui32>
    %101 = stablehlo.add %96, %100 : tensor<50000xui32>
    %102 = stablehlo.shift_left %100, %50 : tensor<50000xui32>
    %103 = stablehlo.shift_right_logical %100, %50 : tensor<50000xui32>
    %104 = stablehlo.or %102, %103 : tensor<50000xui32>
    %105 = stablehlo.xor %104, %101 : tensor<50000xui32>
    %106 = stablehlo.add %101, %105 : tensor<50000xui32>
    %107 = stablehlo.shift_left %105, %56 : tensor<50000xui32>
    %108 = stablehlo.shift_right_logical %105, %58 : tensor<50000xui32>
    %109 = stablehlo.or %107, %108 : tensor<50000xui32>
    %110 = stablehlo.xor %109, %106 : tensor<50000xui32>
    %111 = stablehlo.add %106, %4 : tensor<50000xui32>
    %112 = stablehlo.broadcast_in_dim %90, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %113 = stablehlo.add %110, %112 : tensor<50000xui32>
    %c_14 = stablehlo.constant dense<5> : tensor<ui32>
    %114 = stablehlo.add %arg0, %c_14 : tensor<ui32>
    %115 = stablehlo.add %111, %113 : tensor<50000xui32>
    %116 = stablehlo.shift_left %113, %8 : tensor<50000xui32>
    %117 = stablehlo.shift_right_logical %113, %10 : tensor<50000xui32>
    %118 = stablehlo.or %116, %117 : tensor<50000xui32>
    %119 = stablehlo.xor %118, %115 : tensor<50000xui32>
    %120 = stablehlo.add %115, %119 : tensor<50000xui32>
    %121 = stablehlo.shift_left %119, %15 : tensor<50000xui32>
    %122 = stablehlo.shift_right_logical %119, %17 : tensor<50000xui32>
    %123 = stablehlo.or %121, %122 : tensor<50000xui32>
    %124 = stablehlo.xor %123, %120 : tensor<50000xui32>
    %125 = stablehlo.add %120, %124 : tensor<50000xui32>
    %126 = stablehlo.shift_left %124, %22 : tensor<50000xui32>
    %127 = stablehlo.shift_right_logical %124, %24 : tensor<50000xui32>
    %128 = stablehlo.or %126, %127 : tensor<50000xui32>
    %129 = stablehlo.xor %128, %125 : tensor<50000xui32>
    %130 = stablehlo.add %125, %129 : tensor<50000xui32>
    %131 = stablehlo.shift_left %129, %24 : tensor<50000xui32>
    %132 = stablehlo.shift_right_logical %129, %22 : tensor<50000xui32>
    %133 = stablehlo.or %131, %132 : tensor<50000xui32>
    %134 = stablehlo.xor %133, %130 : tensor<50000xui32>
    %135 = stablehlo.add %130, %62 : tensor<50000xui32>
    %136 = stablehlo.broadcast_in_dim %114, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %137 = stablehlo.add %134, %136 : tensor<50000xui32>
    return %135, %137 : tensor<50000xui32>, tensor<50000xui32>
  }
}

// -----

module @shuffle_100000 {
  func.func public @main() {
    %c = stablehlo.constant dense<[0, 1]> : tensor<2xui32>
    %0 = stablehlo.optimization_barrier %c : tensor<2xui32>
    %1 = stablehlo.iota dim = 0 : tensor<2xui32>
    %c_0 = stablehlo.constant dense<2> : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %3 = stablehlo.add %1, %2 : tensor<2xui32>
    %4 = stablehlo.slice %0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %5 = stablehlo.reshape %4 : (tensor<1xui32>) -> tensor<ui32>
    %6 = stablehlo.slice %0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %7 = stablehlo.reshape %6 : (tensor<1xui32>) -> tensor<ui32>
    %8:2 = call @threefry(%5, %7, %1, %3) : (tensor<ui32>, tensor<ui32>, tensor<2xui32>, tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>)
    %9 = stablehlo.concatenate %8#0, %8#1, dim = 0 : (tensor<2xui32>, tensor<2xui32>) -> tensor<4xui32>
    %10 = stablehlo.reshape %9 : (tensor<4xui32>) -> tensor<2x2xui32>
    %11 = stablehlo.optimization_barrier %10 : tensor<2x2xui32>
    %12 = stablehlo.slice %11 [0:1, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %13 = stablehlo.reshape %12 : (tensor<1x2xui32>) -> tensor<2xui32>
    %14 = stablehlo.slice %11 [1:2, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %15 = stablehlo.reshape %14 : (tensor<1x2xui32>) -> tensor<2xui32>
    %16 = stablehlo.iota dim = 0 : tensor<50000xui32>
    %c_1 = stablehlo.constant dense<50000> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %18 = stablehlo.add %16, %17 : tensor<50000xui32>
    %19 = stablehlo.slice %15 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %20 = stablehlo.reshape %19 : (tensor<1xui32>) -> tensor<ui32>
    %21 = stablehlo.slice %15 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %22 = stablehlo.reshape %21 : (tensor<1xui32>) -> tensor<ui32>
    %23:2 = call @threefry_2(%20, %22, %16, %18) : (tensor<ui32>, tensor<ui32>, tensor<50000xui32>, tensor<50000xui32>) -> (tensor<50000xui32>, tensor<50000xui32>)
    %24 = stablehlo.concatenate %23#0, %23#1, dim = 0 : (tensor<50000xui32>, tensor<50000xui32>) -> tensor<100000xui32>
    %25 = stablehlo.iota dim = 0 : tensor<100000xi32>
    %26:2 = "stablehlo.sort"(%24, %25) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %72 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %72 : tensor<i1>
    }) : (tensor<100000xui32>, tensor<100000xi32>) -> (tensor<100000xui32>, tensor<100000xi32>)
    %27 = stablehlo.iota dim = 0 : tensor<2xui32>
    %28 = stablehlo.add %27, %2 : tensor<2xui32>
    %29 = stablehlo.slice %13 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %30 = stablehlo.reshape %29 : (tensor<1xui32>) -> tensor<ui32>
    %31 = stablehlo.slice %13 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %32 = stablehlo.reshape %31 : (tensor<1xui32>) -> tensor<ui32>
    %33:2 = call @threefry(%30, %32, %27, %28) : (tensor<ui32>, tensor<ui32>, tensor<2xui32>, tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>)
    %34 = stablehlo.concatenate %33#0, %33#1, dim = 0 : (tensor<2xui32>, tensor<2xui32>) -> tensor<4xui32>
    %35 = stablehlo.reshape %34 : (tensor<4xui32>) -> tensor<2x2xui32>
    %36 = stablehlo.optimization_barrier %35 : tensor<2x2xui32>
    %37 = stablehlo.slice %36 [0:1, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %38 = stablehlo.reshape %37 : (tensor<1x2xui32>) -> tensor<2xui32>
    %39 = stablehlo.slice %36 [1:2, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %40 = stablehlo.reshape %39 : (tensor<1x2xui32>) -> tensor<2xui32>
    %41 = stablehlo.iota dim = 0 : tensor<50000xui32>
    %42 = stablehlo.add %41, %17 : tensor<50000xui32>
    %43 = stablehlo.slice %40 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %44 = stablehlo.reshape %43 : (tensor<1xui32>) -> tensor<ui32>
    %45 = stablehlo.slice %40 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %46 = stablehlo.reshape %45 : (tensor<1xui32>) -> tensor<ui32>
    %47:2 = call @threefry_2(%44, %46, %41, %42) : (tensor<ui32>, tensor<ui32>, tensor<50000xui32>, tensor<50000xui32>) -> (tensor<50000xui32>, tensor<50000xui32>)
    %48 = stablehlo.concatenate %47#0, %47#1, dim = 0 : (tensor<50000xui32>, tensor<50000xui32>) -> tensor<100000xui32>
    %49:2 = "stablehlo.sort"(%48, %26#1) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %72 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %72 : tensor<i1>
    }) : (tensor<100000xui32>, tensor<100000xi32>) -> (tensor<100000xui32>, tensor<100000xi32>)
    %50 = stablehlo.convert %49#1 : (tensor<100000xi32>) -> tensor<100000xi64>
    %51 = stablehlo.iota dim = 0 : tensor<100000xi64>
    %52 = stablehlo.multiply %50, %51 : tensor<100000xi64>
    %c_2 = stablehlo.constant dense<0> : tensor<i64>
    %53 = stablehlo.reduce(%52 init: %c_2) applies stablehlo.add across dimensions = [0] : (tensor<100000xi64>, tensor<i64>) -> tensor<i64>
    %54 = stablehlo.convert %49#1 : (tensor<100000xi32>) -> tensor<100000xui32>
    %c_3 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %55 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<100000xui32>
    %56 = stablehlo.multiply %54, %55 : tensor<100000xui32>
    %57 = stablehlo.iota dim = 0 : tensor<100000xi32>
    %58:2 = "stablehlo.sort"(%56, %57) <{dimension = 0 : i64, is_stable = false}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %72 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %72 : tensor<i1>
    }) : (tensor<100000xui32>, tensor<100000xi32>) -> (tensor<100000xui32>, tensor<100000xi32>)
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %59 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<100000xi32>
    %c_5 = stablehlo.constant dense<1> : tensor<i32>
    %60 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<100000xi32>
    %61 = stablehlo.reshape %49#1 : (tensor<100000xi32>) -> tensor<100000x1xi32>
    %62 = "stablehlo.scatter"(%59, %61, %60) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %72 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %72 : tensor<i32>
    }) : (tensor<100000xi32>, tensor<100000x1xi32>, tensor<100000xi32>) -> tensor<100000xi32>
    %63 = stablehlo.compare EQ, %62, %60, SIGNED : (tensor<100000xi32>, tensor<100000xi32>) -> tensor<100000xi1>
    %64 = stablehlo.convert %63 : (tensor<100000xi1>) -> tensor<100000xi32>
    %65 = stablehlo.reduce(%64 init: %c_4) applies stablehlo.add across dimensions = [0] : (tensor<100000xi32>, tensor<i32>) -> tensor<i32>
    %66 = stablehlo.slice %49#1 [0:5] : (tensor<100000xi32>) -> tensor<5xi32>
    %67 = stablehlo.reshape %58#1 : (tensor<100000xi32>) -> tensor<100000x1xi32>
    %68 = "stablehlo.scatter"(%59, %67, %60) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %72 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %72 : tensor<i32>
    }) : (tensor<100000xi32>, tensor<100000x1xi32>, tensor<100000xi32>) -> tensor<100000xi32>
    %69 = stablehlo.compare EQ, %68, %60, SIGNED : (tensor<100000xi32>, tensor<100000xi32>) -> tensor<100000xi1>
    %70 = stablehlo.convert %69 : (tensor<100000xi1>) -> tensor<100000xi32>
    %71 = stablehlo.reduce(%70 init: %c_4) applies stablehlo.add across dimensions = [0] : (tensor<100000xi32>, tensor<i32>) -> tensor<i32>
    %c_6 = stablehlo.constant dense<100000> : tensor<i32>
    stablehlo.custom_call @check.expect_eq(%65, %c_6) {has_side_effect = true} : (tensor<i32>, tensor<i32>) -> ()
    %c_7 = stablehlo.constant dense<[43531, 56881, 68886, 23391, 23028]> : tensor<5xi32>
    stablehlo.custom_call @check.expect_eq(%66, %c_7) {has_side_effect = true} : (tensor<5xi32>, tensor<5xi32>) -> ()
    %c_8 = stablehlo.constant dense<250151312398777> : tensor<i64>
    stablehlo.custom_call @check.expect_eq(%53, %c_8) {has_side_effect = true} : (tensor<i64>, tensor<i64>) -> ()
    stablehlo.custom_call @check.expect_eq(%71, %c_6) {has_side_effect = true} : (tensor<i32>, tensor<i32>) -> ()
    return
  }
  func.func private @threefry(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<2xui32>, %arg3: tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %3 = stablehlo.add %2, %arg2 : tensor<2xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %5 = stablehlo.add %4, %arg3 : tensor<2xui32>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.add %1, %c_0 : tensor<ui32>
    %7 = stablehlo.add %3, %5 : tensor<2xui32>
    %c_1 = stablehlo.constant dense<13> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %9 = stablehlo.shift_left %5, %8 : tensor<2xui32>
    %c_2 = stablehlo.constant dense<19> : tensor<ui32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %11 = stablehlo.shift_right_logical %5, %10 : tensor<2xui32>
    %12 = stablehlo.or %9, %11 : tensor<2xui32>
    %13 = stablehlo.xor %12, %7 : tensor<2xui32>
    %14 = stablehlo.add %7, %13 : tensor<2xui32>
    %c_3 = stablehlo.constant dense<15> : tensor<ui32>
    %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %16 = stablehlo.shift_left %13, %15 : tensor<2xui32>
    %c_4 = stablehlo.constant dense<17> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %18 = stablehlo.shift_right_logical %13, %17 : tensor<2xui32>
    %19 = stablehlo.or %16, %18 : tensor<2xui32>
    %20 = stablehlo.xor %19, %14 : tensor<2xui32>
    %21 = stablehlo.add %14, %20 : tensor<2xui32>
    %c_5 = stablehlo.constant dense<26> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %23 = stablehlo.shift_left %20, %22 : tensor<2xui32>
    %c_6 = stablehlo.constant dense<6> : tensor<ui32>
    %24 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %25 = stablehlo.shift_right_logical %20, %24 : tensor<2xui32>
    %26 = stablehlo.or %23, %25 : tensor<2xui32>
    %27 = stablehlo.xor %26, %21 : tensor<2xui32>
    %28 = stablehlo.add %21, %27 : tensor<2xui32>
    %29 = stablehlo.shift_left %27, %24 : tensor<2xui32>
    %30 = stablehlo.shift_right_logical %27, %22 : tensor<2xui32>
    %31 = stablehlo.or %29, %30 : tensor<2xui32>
    %32 = stablehlo.xor %31, %28 : tensor<2xui32>
    %33 = stablehlo.add %28, %4 : tensor<2xui32>
    %34 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %35 = stablehlo.add %32, %34 : tensor<2xui32>
    %c_7 = stablehlo.constant dense<2> : tensor<ui32>
    %36 = stablehlo.add %arg0, %c_7 : tensor<ui32>
    %37 = stablehlo.add %33, %35 : tensor<2xui32>
    %38 = stablehlo.shift_left %35, %17 : tensor<2xui32>
    %39 = stablehlo.shift_right_logical %35, %15 : tensor<2xui32>
    %40 = stablehlo.or %38, %39 : tensor<2xui32>
    %41 = stablehlo.xor %40, %37 : tensor<2xui32>
    %42 = stablehlo.add %37, %41 : tensor<2xui32>
    %c_8 = stablehlo.constant dense<29> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %44 = stablehlo.shift_left %41, %43 : tensor<2xui32>
    %c_9 = stablehlo.constant dense<3> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %46 = stablehlo.shift_right_logical %41, %45 : tensor<2xui32>
    %47 = stablehlo.or %44, %46 : tensor<2xui32>
    %48 = stablehlo.xor %47, %42 : tensor<2xui32>
    %49 = stablehlo.add %42, %48 : tensor<2xui32>
    %c_10 = stablehlo.constant dense<16> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %51 = stablehlo.shift_left %48, %50 : tensor<2xui32>
    %52 = stablehlo.shift_right_logical %48, %50 : tensor<2xui32>
    %53 = stablehlo.or %51, %52 : tensor<2xui32>
    %54 = stablehlo.xor %53, %49 : tensor<2xui32>
    %55 = stablehlo.add %49, %54 : tensor<2xui32>
    %c_11 = stablehlo.constant dense<24> : tensor<ui32>
    %56 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %57 = stablehlo.shift_left %54, %56 : tensor<2xui32>
    %c_12 = stablehlo.constant dense<8> : tensor<ui32>
    %58 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %59 = stablehlo.shift_right_logical %54, %58 : tensor<2xui32>
    %60 = stablehlo.or %57, %59 : tensor<2xui32>
    %61 = stablehlo.xor %60, %55 : tensor<2xui32>
    %62 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %63 = stablehlo.add %55, %62 : tensor<2xui32>
    %64 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %65 = stablehlo.add %61, %64 : tensor<2xui32>
    %66 = stablehlo.add %arg1, %c_9 : tensor<ui32>
    %67 = stablehlo.add %63, %65 : tensor<2xui32>
    %68 = stablehlo.shift_left %65, %8 : tensor<2xui32>
    %69 = stablehlo.shift_right_logical %65, %10 : tensor<2xui32>
    %70 = stablehlo.or %68, %69 : tensor<2xui32>
    %71 = stablehlo.xor %70, %67 : tensor<2xui32>
    %72 = stablehlo.add %67, %71 : tensor<2xui32>
    %73 = stablehlo.shift_left %71, %15 : tensor<2xui32>
    %74 = stablehlo.shift_right_logical %71, %17 : tensor<2xui32>
    %75 = stablehlo.or %73, %74 : tensor<2xui32>
    %76 = stablehlo.xor %75, %72 : tensor<2xui32>
    %77 = stablehlo.add %72, %76 : tensor<2xui32>
    %78 = stablehlo.shift_left %76, %22 : tensor<2xui32>
    %79 = stablehlo.shift_right_logical %76, %24 : tensor<2xui32>
    %80 = stablehlo.or %78, %79 : tensor<2xui32>
    %81 = stablehlo.xor %80, %77 : tensor<2xui32>
    %82 = stablehlo.add %77, %81 : tensor<2xui32>
    %83 = stablehlo.shift_left %81, %24 : tensor<2xui32>
    %84 = stablehlo.shift_right_logical %81, %22 : tensor<2xui32>
    %85 = stablehlo.or %83, %84 : tensor<2xui32>
    %86 = stablehlo.xor %85, %82 : tensor<2xui32>
    %87 = stablehlo.add %82, %2 : tensor<2xui32>
    %88 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %89 = stablehlo.add %86, %88 : tensor<2xui32>
    %c_13 = stablehlo.constant dense<4> : tensor<ui32>
    %90 = stablehlo.add %1, %c_13 : tensor<ui32>
    %91 = stablehlo.add %87, %89 : tensor<2xui32>
    %92 = stablehlo.shift_left %89, %17 : tensor<2xui32>
    %93 = stablehlo.shift_right_logical %89, %15 : tensor<2xui32>
    %94 = stablehlo.or %92, %93 : tensor<2xui32>
    %95 = stablehlo.xor %94, %91 : tensor<2xui32>
    %96 = stablehlo.add %91, %95 : tensor<2xui32>
    %97 = stablehlo.shift_left %95, %43 : tensor<2xui32>
    %98 = stablehlo.shift_right_logical %95, %45 : tensor<2xui32>
    %99 = stablehlo.or %97, %98 : tensor<2xui32>
    %100 = stablehlo.xor %99, %96 : tensor<2xui32>
    %101 = stablehlo.add %96, %100 : tensor<2xui32>
    %102 = stablehlo.shift_left %100, %50 : tensor<2xui32>
    %103 = stablehlo.shift_right_logical %100, %50 : tensor<2xui32>
    %104 = stablehlo.or %102, %103 : tensor<2xui32>
    %105 = stablehlo.xor %104, %101 : tensor<2xui32>
    %106 = stablehlo.add %101, %105 : tensor<2xui32>
    %107 = stablehlo.shift_left %105, %56 : tensor<2xui32>
    %108 = stablehlo.shift_right_logical %105, %58 : tensor<2xui32>
    %109 = stablehlo.or %107, %108 : tensor<2xui32>
    %110 = stablehlo.xor %109, %106 : tensor<2xui32>
    %111 = stablehlo.add %106, %4 : tensor<2xui32>
    %112 = stablehlo.broadcast_in_dim %90, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %113 = stablehlo.add %110, %112 : tensor<2xui32>
    %c_14 = stablehlo.constant dense<5> : tensor<ui32>
    %114 = stablehlo.add %arg0, %c_14 : tensor<ui32>
    %115 = stablehlo.add %111, %113 : tensor<2xui32>
    %116 = stablehlo.shift_left %113, %8 : tensor<2xui32>
    %117 = stablehlo.shift_right_logical %113, %10 : tensor<2xui32>
    %118 = stablehlo.or %116, %117 : tensor<2xui32>
    %119 = stablehlo.xor %118, %115 : tensor<2xui32>
    %120 = stablehlo.add %115, %119 : tensor<2xui32>
    %121 = stablehlo.shift_left %119, %15 : tensor<2xui32>
    %122 = stablehlo.shift_right_logical %119, %17 : tensor<2xui32>
    %123 = stablehlo.or %121, %122 : tensor<2xui32>
    %124 = stablehlo.xor %123, %120 : tensor<2xui32>
    %125 = stablehlo.add %120, %124 : tensor<2xui32>
    %126 = stablehlo.shift_left %124, %22 : tensor<2xui32>
    %127 = stablehlo.shift_right_logical %124, %24 : tensor<2xui32>
    %128 = stablehlo.or %126, %127 : tensor<2xui32>
    %129 = stablehlo.xor %128, %125 : tensor<2xui32>
    %130 = stablehlo.add %125, %129 : tensor<2xui32>
    %131 = stablehlo.shift_left %129, %24 : tensor<2xui32>
    %132 = stablehlo.shift_right_logical %129, %22 : tensor<2xui32>
    %133 = stablehlo.or %131, %132 : tensor<2xui32>
    %134 = stablehlo.xor %133, %130 : tensor<2xui32>
    %135 = stablehlo.add %130, %62 : tensor<2xui32>
    %136 = stablehlo.broadcast_in_dim %114, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %137 = stablehlo.add %134, %136 : tensor<2xui32>
    return %135, %137 : tensor<2xui32>, tensor<2xui32>
  }
  func.func private @threefry_2(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<50000xui32>, %arg3: tensor<50000xui32>) -> (tensor<50000xui32>, tensor<50000xui32>) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %3 = stablehlo.add %2, %arg2 : tensor<50000xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %5 = stablehlo.add %4, %arg3 : tensor<50000xui32>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.add %1, %c_0 : tensor<ui32>
    %7 = stablehlo.add %3, %5 : tensor<50000xui32>
    %c_1 = stablehlo.constant dense<13> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %9 = stablehlo.shift_left %5, %8 : tensor<50000xui32>
    %c_2 = stablehlo.constant dense<19> : tensor<ui32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %11 = stablehlo.shift_right_logical %5, %10 : tensor<50000xui32>
    %12 = stablehlo.or %9, %11 : tensor<50000xui32>
    %13 = stablehlo.xor %12, %7 : tensor<50000xui32>
    %14 = stablehlo.add %7, %13 : tensor<50000xui32>
    %c_3 = stablehlo.constant dense<15> : tensor<ui32>
    %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %16 = stablehlo.shift_left %13, %15 : tensor<50000xui32>
    %c_4 = stablehlo.constant dense<17> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %18 = stablehlo.shift_right_logical %13, %17 : tensor<50000xui32>
    %19 = stablehlo.or %16, %18 : tensor<50000xui32>
    %20 = stablehlo.xor %19, %14 : tensor<50000xui32>
    %21 = stablehlo.add %14, %20 : tensor<50000xui32>
    %c_5 = stablehlo.constant dense<26> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %23 = stablehlo.shift_left %20, %22 : tensor<50000xui32>
    %c_6 = stablehlo.constant dense<6> : tensor<ui32>
    %24 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %25 = stablehlo.shift_right_logical %20, %24 : tensor<50000xui32>
    %26 = stablehlo.or %23, %25 : tensor<50000xui32>
    %27 = stablehlo.xor %26, %21 : tensor<50000xui32>
    %28 = stablehlo.add %21, %27 : tensor<50000xui32>
    %29 = stablehlo.shift_left %27, %24 : tensor<50000xui32>
    %30 = stablehlo.shift_right_logical %27, %22 : tensor<50000xui32>
    %31 = stablehlo.or %29, %30 : tensor<50000xui32>
    %32 = stablehlo.xor %31, %28 : tensor<50000xui32>
    %33 = stablehlo.add %28, %4 : tensor<50000xui32>
    %34 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %35 = stablehlo.add %32, %34 : tensor<50000xui32>
    %c_7 = stablehlo.constant dense<2> : tensor<ui32>
    %36 = stablehlo.add %arg0, %c_7 : tensor<ui32>
    %37 = stablehlo.add %33, %35 : tensor<50000xui32>
    %38 = stablehlo.shift_left %35, %17 : tensor<50000xui32>
    %39 = stablehlo.shift_right_logical %35, %15 : tensor<50000xui32>
    %40 = stablehlo.or %38, %39 : tensor<50000xui32>
    %41 = stablehlo.xor %40, %37 : tensor<50000xui32>
    %42 = stablehlo.add %37, %41 : tensor<50000xui32>
    %c_8 = stablehlo.constant dense<29> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %44 = stablehlo.shift_left %41, %43 : tensor<50000xui32>
    %c_9 = stablehlo.constant dense<3> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %46 = stablehlo.shift_right_logical %41, %45 : tensor<50000xui32>
    %47 = stablehlo.or %44, %46 : tensor<50000xui32>
    %48 = stablehlo.xor %47, %42 : tensor<50000xui32>
    %49 = stablehlo.add %42, %48 : tensor<50000xui32>
    %c_10 = stablehlo.constant dense<16> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %51 = stablehlo.shift_left %48, %50 : tensor<50000xui32>
    %52 = stablehlo.shift_right_logical %48, %50 : tensor<50000xui32>
    %53 = stablehlo.or %51, %52 : tensor<50000xui32>
    %54 = stablehlo.xor %53, %49 : tensor<50000xui32>
    %55 = stablehlo.add %49, %54 : tensor<50000xui32>
    %c_11 = stablehlo.constant dense<24> : tensor<ui32>
    %56 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %57 = stablehlo.shift_left %54, %56 : tensor<50000xui32>
    %c_12 = stablehlo.constant dense<8> : tensor<ui32>
    %58 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %59 = stablehlo.shift_right_logical %54, %58 : tensor<50000xui32>
    %60 = stablehlo.or %57, %59 : tensor<50000xui32>
    %61 = stablehlo.xor %60, %55 : tensor<50000xui32>
    %62 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %63 = stablehlo.add %55, %62 : tensor<50000xui32>
    %64 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %65 = stablehlo.add %61, %64 : tensor<50000xui32>
    %66 = stablehlo.add %arg1, %c_9 : tensor<ui32>
    %67 = stablehlo.add %63, %65 : tensor<50000xui32>
    %68 = stablehlo.shift_left %65, %8 : tensor<50000xui32>
    %69 = stablehlo.shift_right_logical %65, %10 : tensor<50000xui32>
    %70 = stablehlo.or %68, %69 : tensor<50000xui32>
    %71 = stablehlo.xor %70, %67 : tensor<50000xui32>
    %72 = stablehlo.add %67, %71 : tensor<50000xui32>
    %73 = stablehlo.shift_left %71, %15 : tensor<50000xui32>
    %74 = stablehlo.shift_right_logical %71, %17 : tensor<50000xui32>
    %75 = stablehlo.or %73, %74 : tensor<50000xui32>
    %76 = stablehlo.xor %75, %72 : tensor<50000xui32>
    %77 = stablehlo.add %72, %76 : tensor<50000xui32>
    %78 = stablehlo.shift_left %76, %22 : tensor<50000xui32>
    %79 = stablehlo.shift_right_logical %76, %24 : tensor<50000xui32>
    %80 = stablehlo.or %78, %79 : tensor<50000xui32>
    %81 = stablehlo.xor %80, %77 : tensor<50000xui32>
    %82 = stablehlo.add %77, %81 : tensor<50000xui32>
    %83 = stablehlo.shift_left %81, %24 : tensor<50000xui32>
    %84 = stablehlo.shift_right_logical %81, %22 : tensor<50000xui32>
    %85 = stablehlo.or %83, %84 : tensor<50000xui32>
    %86 = stablehlo.xor %85, %82 : tensor<50000xui32>
    %87 = stablehlo.add %82, %2 : tensor<50000xui32>
    %88 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %89 = stablehlo.add %86, %88 : tensor<50000xui32>
    %c_13 = stablehlo.constant dense<4> : tensor<ui32>
    %90 = stablehlo.add %1, %c_13 : tensor<ui32>
    %91 = stablehlo.add %87, %89 : tensor<50000xui32>
    %92 = stablehlo.shift_left %89, %17 : tensor<50000xui32>
    %93 = stablehlo.shift_right_logical %89, %15 : tensor<50000xui32>
    %94 = stablehlo.or %92, %93 : tensor<50000xui32>
    %95 = stablehlo.xor %94, %91 : tensor<50000xui32>
    %96 = stablehlo.add %91, %95 : tensor<50000xui32>
    %97 = stablehlo.shift_left %95, %43 : tensor<50000xui32>
    %98 = stablehlo.shift_right_logical %95, %45 : tensor<50000xui32>
    %99 = stablehlo.or %97, %98 : tensor<50000xui32>
    %100 = stablehlo.xor %99, %96 : tensor<50000xui32>
    %101 = stablehlo.add %96, %100 : tensor<50000xui32>
    %102 = stablehlo.shift_left %100, %50 : tensor<50000xui32>
    %103 = stablehlo.shift_right_logical %100, %50 : tensor<50000xui32>
    %104 = stablehlo.or %102, %103 : tensor<50000xui32>
    %105 = stablehlo.xor %104, %101 : tensor<50000xui32>
    %106 = stablehlo.add %101, %105 : tensor<50000xui32>
    %107 = stablehlo.shift_left %105, %56 : tensor<50000xui32>
    %108 = stablehlo.shift_right_logical %105, %58 : tensor<50000xui32>
    %109 = stablehlo.or %107, %108 : tensor<50000xui32>
    %110 = stablehlo.xor %109, %106 : tensor<50000xui32>
    %111 = stablehlo.add %106, %4 : tensor<50000xui32>
    %112 = stablehlo.broadcast_in_dim %90, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %113 = stablehlo.add %110, %112 : tensor<50000xui32>
    %c_14 = stablehlo.constant dense<5> : tensor<ui32>
    %114 = stablehlo.add %arg0, %c_14 : tensor<ui32>
    %115 = stablehlo.add %111, %113 : tensor<50000xui32>
    %116 = stablehlo.shift_left %113, %8 : tensor<50000xui32>
    %117 = stablehlo.shift_right_logical %113, %10 : tensor<50000xui32>
    %118 = stablehlo.or %116, %117 : tensor<50000xui32>
    %119 = stablehlo.xor %118, %115 : tensor<50000xui32>
    %120 = stablehlo.add %115, %119 : tensor<50000xui32>
    %121 = stablehlo.shift_left %119, %15 : tensor<50000xui32>
    %122 = stablehlo.shift_right_logical %119, %17 : tensor<50000xui32>
    %123 = stablehlo.or %121, %122 : tensor<50000xui32>
    %124 = stablehlo.xor %123, %120 : tensor<50000xui32>
    %125 = stablehlo.add %120, %124 : tensor<50000xui32>
    %126 = stablehlo.shift_left %124, %22 : tensor<50000xui32>
    %127 = stablehlo.shift_right_logical %124, %24 : tensor<50000xui32>
    %128 = stablehlo.or %126, %127 : tensor<50000xui32>
    %129 = stablehlo.xor %128, %125 : tensor<50000xui32>
    %130 = stablehlo.add %125, %129 : tensor<50000xui32>
    %131 = stablehlo.shift_left %129, %24 : tensor<50000xui32>
    %132 = stablehlo.shift_right_logical %129, %22 : tensor<50000xui32>
    %133 = stablehlo.or %131, %132 : tensor<50000xui32>
    %134 = stablehlo.xor %133, %130 : tensor<50000xui32>
    %135 = stablehlo.add %130, %62 : tensor<50000xui32>
    %136 = stablehlo.broadcast_in_dim %114, dims = [] : (tensor<ui32>) -> tensor<50000xui32>
    %137 = stablehlo.add %134, %136 : tensor<50000xui32>
    return %135, %137 : tensor<50000xui32>, tensor<50000xui32>
  }
}

// -----

module @shuffle_1000000 {
  func.func public @main() {
    %c = stablehlo.constant dense<[0, 1]> : tensor<2xui32>
    %0 = stablehlo.optimization_barrier %c : tensor<2xui32>
    %1 = stablehlo.iota dim = 0 : tensor<2xui32>
    %c_0 = stablehlo.constant dense<2> : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %3 = stablehlo.add %1, %2 : tensor<2xui32>
    %4 = stablehlo.slice %0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %5 = stablehlo.reshape %4 : (tensor<1xui32>) -> tensor<ui32>
    %6 = stablehlo.slice %0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %7 = stablehlo.reshape %6 : (tensor<1xui32>) -> tensor<ui32>
    %8:2 = call @threefry(%5, %7, %1, %3) : (tensor<ui32>, tensor<ui32>, tensor<2xui32>, tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>)
    %9 = stablehlo.concatenate %8#0, %8#1, dim = 0 : (tensor<2xui32>, tensor<2xui32>) -> tensor<4xui32>
    %10 = stablehlo.reshape %9 : (tensor<4xui32>) -> tensor<2x2xui32>
    %11 = stablehlo.optimization_barrier %10 : tensor<2x2xui32>
    %12 = stablehlo.slice %11 [0:1, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %13 = stablehlo.reshape %12 : (tensor<1x2xui32>) -> tensor<2xui32>
    %14 = stablehlo.slice %11 [1:2, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %15 = stablehlo.reshape %14 : (tensor<1x2xui32>) -> tensor<2xui32>
    %16 = stablehlo.iota dim = 0 : tensor<500000xui32>
    %c_1 = stablehlo.constant dense<500000> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %18 = stablehlo.add %16, %17 : tensor<500000xui32>
    %19 = stablehlo.slice %15 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %20 = stablehlo.reshape %19 : (tensor<1xui32>) -> tensor<ui32>
    %21 = stablehlo.slice %15 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %22 = stablehlo.reshape %21 : (tensor<1xui32>) -> tensor<ui32>
    %23:2 = call @threefry_2(%20, %22, %16, %18) : (tensor<ui32>, tensor<ui32>, tensor<500000xui32>, tensor<500000xui32>) -> (tensor<500000xui32>, tensor<500000xui32>)
    %24 = stablehlo.concatenate %23#0, %23#1, dim = 0 : (tensor<500000xui32>, tensor<500000xui32>) -> tensor<1000000xui32>
    %25 = stablehlo.iota dim = 0 : tensor<1000000xi32>
    %26:2 = "stablehlo.sort"(%24, %25) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %72 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %72 : tensor<i1>
    }) : (tensor<1000000xui32>, tensor<1000000xi32>) -> (tensor<1000000xui32>, tensor<1000000xi32>)
    %27 = stablehlo.iota dim = 0 : tensor<2xui32>
    %28 = stablehlo.add %27, %2 : tensor<2xui32>
    %29 = stablehlo.slice %13 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %30 = stablehlo.reshape %29 : (tensor<1xui32>) -> tensor<ui32>
    %31 = stablehlo.slice %13 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %32 = stablehlo.reshape %31 : (tensor<1xui32>) -> tensor<ui32>
    %33:2 = call @threefry(%30, %32, %27, %28) : (tensor<ui32>, tensor<ui32>, tensor<2xui32>, tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>)
    %34 = stablehlo.concatenate %33#0, %33#1, dim = 0 : (tensor<2xui32>, tensor<2xui32>) -> tensor<4xui32>
    %35 = stablehlo.reshape %34 : (tensor<4xui32>) -> tensor<2x2xui32>
    %36 = stablehlo.optimization_barrier %35 : tensor<2x2xui32>
    %37 = stablehlo.slice %36 [0:1, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %38 = stablehlo.reshape %37 : (tensor<1x2xui32>) -> tensor<2xui32>
    %39 = stablehlo.slice %36 [1:2, 0:2] : (tensor<2x2xui32>) -> tensor<1x2xui32>
    %40 = stablehlo.reshape %39 : (tensor<1x2xui32>) -> tensor<2xui32>
    %41 = stablehlo.iota dim = 0 : tensor<500000xui32>
    %42 = stablehlo.add %41, %17 : tensor<500000xui32>
    %43 = stablehlo.slice %40 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %44 = stablehlo.reshape %43 : (tensor<1xui32>) -> tensor<ui32>
    %45 = stablehlo.slice %40 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %46 = stablehlo.reshape %45 : (tensor<1xui32>) -> tensor<ui32>
    %47:2 = call @threefry_2(%44, %46, %41, %42) : (tensor<ui32>, tensor<ui32>, tensor<500000xui32>, tensor<500000xui32>) -> (tensor<500000xui32>, tensor<500000xui32>)
    %48 = stablehlo.concatenate %47#0, %47#1, dim = 0 : (tensor<500000xui32>, tensor<500000xui32>) -> tensor<1000000xui32>
    %49:2 = "stablehlo.sort"(%48, %26#1) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %72 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %72 : tensor<i1>
    }) : (tensor<1000000xui32>, tensor<1000000xi32>) -> (tensor<1000000xui32>, tensor<1000000xi32>)
    %50 = stablehlo.convert %49#1 : (tensor<1000000xi32>) -> tensor<1000000xi64>
    %51 = stablehlo.iota dim = 0 : tensor<1000000xi64>
    %52 = stablehlo.multiply %50, %51 : tensor<1000000xi64>
    %c_2 = stablehlo.constant dense<0> : tensor<i64>
    %53 = stablehlo.reduce(%52 init: %c_2) applies stablehlo.add across dimensions = [0] : (tensor<1000000xi64>, tensor<i64>) -> tensor<i64>
    %54 = stablehlo.convert %49#1 : (tensor<1000000xi32>) -> tensor<1000000xui32>
    %c_3 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %55 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<1000000xui32>
    %56 = stablehlo.multiply %54, %55 : tensor<1000000xui32>
    %57 = stablehlo.iota dim = 0 : tensor<1000000xi32>
    %58:2 = "stablehlo.sort"(%56, %57) <{dimension = 0 : i64, is_stable = false}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %72 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %72 : tensor<i1>
    }) : (tensor<1000000xui32>, tensor<1000000xi32>) -> (tensor<1000000xui32>, tensor<1000000xi32>)
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %59 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<1000000xi32>
    %c_5 = stablehlo.constant dense<1> : tensor<i32>
    %60 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<1000000xi32>
    %61 = stablehlo.reshape %49#1 : (tensor<1000000xi32>) -> tensor<1000000x1xi32>
    %62 = "stablehlo.scatter"(%59, %61, %60) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %72 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %72 : tensor<i32>
    }) : (tensor<1000000xi32>, tensor<1000000x1xi32>, tensor<1000000xi32>) -> tensor<1000000xi32>
    %63 = stablehlo.compare EQ, %62, %60, SIGNED : (tensor<1000000xi32>, tensor<1000000xi32>) -> tensor<1000000xi1>
    %64 = stablehlo.convert %63 : (tensor<1000000xi1>) -> tensor<1000000xi32>
    %65 = stablehlo.reduce(%64 init: %c_4) applies stablehlo.add across dimensions = [0] : (tensor<1000000xi32>, tensor<i32>) -> tensor<i32>
    %66 = stablehlo.slice %49#1 [0:5] : (tensor<1000000xi32>) -> tensor<5xi32>
    %67 = stablehlo.reshape %58#1 : (tensor<1000000xi32>) -> tensor<1000000x1xi32>
    %68 = "stablehlo.scatter"(%59, %67, %60) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %72 = stablehlo.add %arg0, %arg1 : tensor<i32>
      stablehlo.return %72 : tensor<i32>
    }) : (tensor<1000000xi32>, tensor<1000000x1xi32>, tensor<1000000xi32>) -> tensor<1000000xi32>
    %69 = stablehlo.compare EQ, %68, %60, SIGNED : (tensor<1000000xi32>, tensor<1000000xi32>) -> tensor<1000000xi1>
    %70 = stablehlo.convert %69 : (tensor<1000000xi1>) -> tensor<1000000xi32>
    %71 = stablehlo.reduce(%70 init: %c_4) applies stablehlo.add across dimensions = [0] : (tensor<1000000xi32>, tensor<i32>) -> tensor<i32>
    %c_6 = stablehlo.constant dense<1000000> : tensor<i32>
    stablehlo.custom_call @check.expect_eq(%65, %c_6) {has_side_effect = true} : (tensor<i32>, tensor<i32>) -> ()
    %c_7 = stablehlo.constant dense<[414792, 7856, 167052, 997910, 477384]> : tensor<5xi32>
    stablehlo.custom_call @check.expect_eq(%66, %c_7) {has_side_effect = true} : (tensor<5xi32>, tensor<5xi32>) -> ()
    %c_8 = stablehlo.constant dense<249972673484885830> : tensor<i64>
    stablehlo.custom_call @check.expect_eq(%53, %c_8) {has_side_effect = true} : (tensor<i64>, tensor<i64>) -> ()
    stablehlo.custom_call @check.expect_eq(%71, %c_6) {has_side_effect = true} : (tensor<i32>, tensor<i32>) -> ()
    return
  }
  func.func private @threefry(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<2xui32>, %arg3: tensor<2xui32>) -> (tensor<2xui32>, tensor<2xui32>) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %3 = stablehlo.add %2, %arg2 : tensor<2xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %5 = stablehlo.add %4, %arg3 : tensor<2xui32>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.add %1, %c_0 : tensor<ui32>
    %7 = stablehlo.add %3, %5 : tensor<2xui32>
    %c_1 = stablehlo.constant dense<13> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %9 = stablehlo.shift_left %5, %8 : tensor<2xui32>
    %c_2 = stablehlo.constant dense<19> : tensor<ui32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %11 = stablehlo.shift_right_logical %5, %10 : tensor<2xui32>
    %12 = stablehlo.or %9, %11 : tensor<2xui32>
    %13 = stablehlo.xor %12, %7 : tensor<2xui32>
    %14 = stablehlo.add %7, %13 : tensor<2xui32>
    %c_3 = stablehlo.constant dense<15> : tensor<ui32>
    %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %16 = stablehlo.shift_left %13, %15 : tensor<2xui32>
    %c_4 = stablehlo.constant dense<17> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %18 = stablehlo.shift_right_logical %13, %17 : tensor<2xui32>
    %19 = stablehlo.or %16, %18 : tensor<2xui32>
    %20 = stablehlo.xor %19, %14 : tensor<2xui32>
    %21 = stablehlo.add %14, %20 : tensor<2xui32>
    %c_5 = stablehlo.constant dense<26> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %23 = stablehlo.shift_left %20, %22 : tensor<2xui32>
    %c_6 = stablehlo.constant dense<6> : tensor<ui32>
    %24 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %25 = stablehlo.shift_right_logical %20, %24 : tensor<2xui32>
    %26 = stablehlo.or %23, %25 : tensor<2xui32>
    %27 = stablehlo.xor %26, %21 : tensor<2xui32>
    %28 = stablehlo.add %21, %27 : tensor<2xui32>
    %29 = stablehlo.shift_left %27, %24 : tensor<2xui32>
    %30 = stablehlo.shift_right_logical %27, %22 : tensor<2xui32>
    %31 = stablehlo.or %29, %30 : tensor<2xui32>
    %32 = stablehlo.xor %31, %28 : tensor<2xui32>
    %33 = stablehlo.add %28, %4 : tensor<2xui32>
    %34 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %35 = stablehlo.add %32, %34 : tensor<2xui32>
    %c_7 = stablehlo.constant dense<2> : tensor<ui32>
    %36 = stablehlo.add %arg0, %c_7 : tensor<ui32>
    %37 = stablehlo.add %33, %35 : tensor<2xui32>
    %38 = stablehlo.shift_left %35, %17 : tensor<2xui32>
    %39 = stablehlo.shift_right_logical %35, %15 : tensor<2xui32>
    %40 = stablehlo.or %38, %39 : tensor<2xui32>
    %41 = stablehlo.xor %40, %37 : tensor<2xui32>
    %42 = stablehlo.add %37, %41 : tensor<2xui32>
    %c_8 = stablehlo.constant dense<29> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %44 = stablehlo.shift_left %41, %43 : tensor<2xui32>
    %c_9 = stablehlo.constant dense<3> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %46 = stablehlo.shift_right_logical %41, %45 : tensor<2xui32>
    %47 = stablehlo.or %44, %46 : tensor<2xui32>
    %48 = stablehlo.xor %47, %42 : tensor<2xui32>
    %49 = stablehlo.add %42, %48 : tensor<2xui32>
    %c_10 = stablehlo.constant dense<16> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %51 = stablehlo.shift_left %48, %50 : tensor<2xui32>
    %52 = stablehlo.shift_right_logical %48, %50 : tensor<2xui32>
    %53 = stablehlo.or %51, %52 : tensor<2xui32>
    %54 = stablehlo.xor %53, %49 : tensor<2xui32>
    %55 = stablehlo.add %49, %54 : tensor<2xui32>
    %c_11 = stablehlo.constant dense<24> : tensor<ui32>
    %56 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %57 = stablehlo.shift_left %54, %56 : tensor<2xui32>
    %c_12 = stablehlo.constant dense<8> : tensor<ui32>
    %58 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %59 = stablehlo.shift_right_logical %54, %58 : tensor<2xui32>
    %60 = stablehlo.or %57, %59 : tensor<2xui32>
    %61 = stablehlo.xor %60, %55 : tensor<2xui32>
    %62 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %63 = stablehlo.add %55, %62 : tensor<2xui32>
    %64 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %65 = stablehlo.add %61, %64 : tensor<2xui32>
    %66 = stablehlo.add %arg1, %c_9 : tensor<ui32>
    %67 = stablehlo.add %63, %65 : tensor<2xui32>
    %68 = stablehlo.shift_left %65, %8 : tensor<2xui32>
    %69 = stablehlo.shift_right_logical %65, %10 : tensor<2xui32>
    %70 = stablehlo.or %68, %69 : tensor<2xui32>
    %71 = stablehlo.xor %70, %67 : tensor<2xui32>
    %72 = stablehlo.add %67, %71 : tensor<2xui32>
    %73 = stablehlo.shift_left %71, %15 : tensor<2xui32>
    %74 = stablehlo.shift_right_logical %71, %17 : tensor<2xui32>
    %75 = stablehlo.or %73, %74 : tensor<2xui32>
    %76 = stablehlo.xor %75, %72 : tensor<2xui32>
    %77 = stablehlo.add %72, %76 : tensor<2xui32>
    %78 = stablehlo.shift_left %76, %22 : tensor<2xui32>
    %79 = stablehlo.shift_right_logical %76, %24 : tensor<2xui32>
    %80 = stablehlo.or %78, %79 : tensor<2xui32>
    %81 = stablehlo.xor %80, %77 : tensor<2xui32>
    %82 = stablehlo.add %77, %81 : tensor<2xui32>
    %83 = stablehlo.shift_left %81, %24 : tensor<2xui32>
    %84 = stablehlo.shift_right_logical %81, %22 : tensor<2xui32>
    %85 = stablehlo.or %83, %84 : tensor<2xui32>
    %86 = stablehlo.xor %85, %82 : tensor<2xui32>
    %87 = stablehlo.add %82, %2 : tensor<2xui32>
    %88 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %89 = stablehlo.add %86, %88 : tensor<2xui32>
    %c_13 = stablehlo.constant dense<4> : tensor<ui32>
    %90 = stablehlo.add %1, %c_13 : tensor<ui32>
    %91 = stablehlo.add %87, %89 : tensor<2xui32>
    %92 = stablehlo.shift_left %89, %17 : tensor<2xui32>
    %93 = stablehlo.shift_right_logical %89, %15 : tensor<2xui32>
    %94 = stablehlo.or %92, %93 : tensor<2xui32>
    %95 = stablehlo.xor %94, %91 : tensor<2xui32>
    %96 = stablehlo.add %91, %95 : tensor<2xui32>
    %97 = stablehlo.shift_left %95, %43 : tensor<2xui32>
    %98 = stablehlo.shift_right_logical %95, %45 : tensor<2xui32>
    %99 = stablehlo.or %97, %98 : tensor<2xui32>
    %100 = stablehlo.xor %99, %96 : tensor<2xui32>
    %101 = stablehlo.add %96, %100 : tensor<2xui32>
    %102 = stablehlo.shift_left %100, %50 : tensor<2xui32>
    %103 = stablehlo.shift_right_logical %100, %50 : tensor<2xui32>
    %104 = stablehlo.or %102, %103 : tensor<2xui32>
    %105 = stablehlo.xor %104, %101 : tensor<2xui32>
    %106 = stablehlo.add %101, %105 : tensor<2xui32>
    %107 = stablehlo.shift_left %105, %56 : tensor<2xui32>
    %108 = stablehlo.shift_right_logical %105, %58 : tensor<2xui32>
    %109 = stablehlo.or %107, %108 : tensor<2xui32>
    %110 = stablehlo.xor %109, %106 : tensor<2xui32>
    %111 = stablehlo.add %106, %4 : tensor<2xui32>
    %112 = stablehlo.broadcast_in_dim %90, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %113 = stablehlo.add %110, %112 : tensor<2xui32>
    %c_14 = stablehlo.constant dense<5> : tensor<ui32>
    %114 = stablehlo.add %arg0, %c_14 : tensor<ui32>
    %115 = stablehlo.add %111, %113 : tensor<2xui32>
    %116 = stablehlo.shift_left %113, %8 : tensor<2xui32>
    %117 = stablehlo.shift_right_logical %113, %10 : tensor<2xui32>
    %118 = stablehlo.or %116, %117 : tensor<2xui32>
    %119 = stablehlo.xor %118, %115 : tensor<2xui32>
    %120 = stablehlo.add %115, %119 : tensor<2xui32>
    %121 = stablehlo.shift_left %119, %15 : tensor<2xui32>
    %122 = stablehlo.shift_right_logical %119, %17 : tensor<2xui32>
    %123 = stablehlo.or %121, %122 : tensor<2xui32>
    %124 = stablehlo.xor %123, %120 : tensor<2xui32>
    %125 = stablehlo.add %120, %124 : tensor<2xui32>
    %126 = stablehlo.shift_left %124, %22 : tensor<2xui32>
    %127 = stablehlo.shift_right_logical %124, %24 : tensor<2xui32>
    %128 = stablehlo.or %126, %127 : tensor<2xui32>
    %129 = stablehlo.xor %128, %125 : tensor<2xui32>
    %130 = stablehlo.add %125, %129 : tensor<2xui32>
    %131 = stablehlo.shift_left %129, %24 : tensor<2xui32>
    %132 = stablehlo.shift_right_logical %129, %22 : tensor<2xui32>
    %133 = stablehlo.or %131, %132 : tensor<2xui32>
    %134 = stablehlo.xor %133, %130 : tensor<2xui32>
    %135 = stablehlo.add %130, %62 : tensor<2xui32>
    %136 = stablehlo.broadcast_in_dim %114, dims = [] : (tensor<ui32>) -> tensor<2xui32>
    %137 = stablehlo.add %134, %136 : tensor<2xui32>
    return %135, %137 : tensor<2xui32>, tensor<2xui32>
  }
  func.func private @threefry_2(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<500000xui32>, %arg3: tensor<500000xui32>) -> (tensor<500000xui32>, tensor<500000xui32>) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %3 = stablehlo.add %2, %arg2 : tensor<500000xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %5 = stablehlo.add %4, %arg3 : tensor<500000xui32>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.add %1, %c_0 : tensor<ui32>
    %7 = stablehlo.add %3, %5 : tensor<500000xui32>
    %c_1 = stablehlo.constant dense<13> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %9 = stablehlo.shift_left %5, %8 : tensor<500000xui32>
    %c_2 = stablehlo.constant dense<19> : tensor<ui32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %11 = stablehlo.shift_right_logical %5, %10 : tensor<500000xui32>
    %12 = stablehlo.or %9, %11 : tensor<500000xui32>
    %13 = stablehlo.xor %12, %7 : tensor<500000xui32>
    %14 = stablehlo.add %7, %13 : tensor<500000xui32>
    %c_3 = stablehlo.constant dense<15> : tensor<ui32>
    %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %16 = stablehlo.shift_left %13, %15 : tensor<500000xui32>
    %c_4 = stablehlo.constant dense<17> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %18 = stablehlo.shift_right_logical %13, %17 : tensor<500000xui32>
    %19 = stablehlo.or %16, %18 : tensor<500000xui32>
    %20 = stablehlo.xor %19, %14 : tensor<500000xui32>
    %21 = stablehlo.add %14, %20 : tensor<500000xui32>
    %c_5 = stablehlo.constant dense<26> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %23 = stablehlo.shift_left %20, %22 : tensor<500000xui32>
    %c_6 = stablehlo.constant dense<6> : tensor<ui32>
    %24 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %25 = stablehlo.shift_right_logical %20, %24 : tensor<500000xui32>
    %26 = stablehlo.or %23, %25 : tensor<500000xui32>
    %27 = stablehlo.xor %26, %21 : tensor<500000xui32>
    %28 = stablehlo.add %21, %27 : tensor<500000xui32>
    %29 = stablehlo.shift_left %27, %24 : tensor<500000xui32>
    %30 = stablehlo.shift_right_logical %27, %22 : tensor<500000xui32>
    %31 = stablehlo.or %29, %30 : tensor<500000xui32>
    %32 = stablehlo.xor %31, %28 : tensor<500000xui32>
    %33 = stablehlo.add %28, %4 : tensor<500000xui32>
    %34 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %35 = stablehlo.add %32, %34 : tensor<500000xui32>
    %c_7 = stablehlo.constant dense<2> : tensor<ui32>
    %36 = stablehlo.add %arg0, %c_7 : tensor<ui32>
    %37 = stablehlo.add %33, %35 : tensor<500000xui32>
    %38 = stablehlo.shift_left %35, %17 : tensor<500000xui32>
    %39 = stablehlo.shift_right_logical %35, %15 : tensor<500000xui32>
    %40 = stablehlo.or %38, %39 : tensor<500000xui32>
    %41 = stablehlo.xor %40, %37 : tensor<500000xui32>
    %42 = stablehlo.add %37, %41 : tensor<500000xui32>
    %c_8 = stablehlo.constant dense<29> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %44 = stablehlo.shift_left %41, %43 : tensor<500000xui32>
    %c_9 = stablehlo.constant dense<3> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %46 = stablehlo.shift_right_logical %41, %45 : tensor<500000xui32>
    %47 = stablehlo.or %44, %46 : tensor<500000xui32>
    %48 = stablehlo.xor %47, %42 : tensor<500000xui32>
    %49 = stablehlo.add %42, %48 : tensor<500000xui32>
    %c_10 = stablehlo.constant dense<16> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %51 = stablehlo.shift_left %48, %50 : tensor<500000xui32>
    %52 = stablehlo.shift_right_logical %48, %50 : tensor<500000xui32>
    %53 = stablehlo.or %51, %52 : tensor<500000xui32>
    %54 = stablehlo.xor %53, %49 : tensor<500000xui32>
    %55 = stablehlo.add %49, %54 : tensor<500000xui32>
    %c_11 = stablehlo.constant dense<24> : tensor<ui32>
    %56 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %57 = stablehlo.shift_left %54, %56 : tensor<500000xui32>
    %c_12 = stablehlo.constant dense<8> : tensor<ui32>
    %58 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %59 = stablehlo.shift_right_logical %54, %58 : tensor<500000xui32>
    %60 = stablehlo.or %57, %59 : tensor<500000xui32>
    %61 = stablehlo.xor %60, %55 : tensor<500000xui32>
    %62 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %63 = stablehlo.add %55, %62 : tensor<500000xui32>
    %64 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %65 = stablehlo.add %61, %64 : tensor<500000xui32>
    %66 = stablehlo.add %arg1, %c_9 : tensor<ui32>
    %67 = stablehlo.add %63, %65 : tensor<500000xui32>
    %68 = stablehlo.shift_left %65, %8 : tensor<500000xui32>
    %69 = stablehlo.shift_right_logical %65, %10 : tensor<500000xui32>
    %70 = stablehlo.or %68, %69 : tensor<500000xui32>
    %71 = stablehlo.xor %70, %67 : tensor<500000xui32>
    %72 = stablehlo.add %67, %71 : tensor<500000xui32>
    %73 = stablehlo.shift_left %71, %15 : tensor<500000xui32>
    %74 = stablehlo.shift_right_logical %71, %17 : tensor<500000xui32>
    %75 = stablehlo.or %73, %74 : tensor<500000xui32>
    %76 = stablehlo.xor %75, %72 : tensor<500000xui32>
    %77 = stablehlo.add %72, %76 : tensor<500000xui32>
    %78 = stablehlo.shift_left %76, %22 : tensor<500000xui32>
    %79 = stablehlo.shift_right_logical %76, %24 : tensor<500000xui32>
    %80 = stablehlo.or %78, %79 : tensor<500000xui32>
    %81 = stablehlo.xor %80, %77 : tensor<500000xui32>
    %82 = stablehlo.add %77, %81 : tensor<500000xui32>
    %83 = stablehlo.shift_left %81, %24 : tensor<500000xui32>
    %84 = stablehlo.shift_right_logical %81, %22 : tensor<500000xui32>
    %85 = stablehlo.or %83, %84 : tensor<500000xui32>
    %86 = stablehlo.xor %85, %82 : tensor<500000xui32>
    %87 = stablehlo.add %82, %2 : tensor<500000xui32>
    %88 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %89 = stablehlo.add %86, %88 : tensor<500000xui32>
    %c_13 = stablehlo.constant dense<4> : tensor<ui32>
    %90 = stablehlo.add %1, %c_13 : tensor<ui32>
    %91 = stablehlo.add %87, %89 : tensor<500000xui32>
    %92 = stablehlo.shift_left %89, %17 : tensor<500000xui32>
    %93 = stablehlo.shift_right_logical %89, %15 : tensor<500000xui32>
    %94 = stablehlo.or %92, %93 : tensor<500000xui32>
    %95 = stablehlo.xor %94, %91 : tensor<500000xui32>
    %96 = stablehlo.add %91, %95 : tensor<500000xui32>
    %97 = stablehlo.shift_left %95, %43 : tensor<500000xui32>
    %98 = stablehlo.shift_right_logical %95, %45 : tensor<500000xui32>
    %99 = stablehlo.or %97, %98 : tensor<500000xui32>
    %100 = stablehlo.xor %99, %96 : tensor<500000xui32>
    %101 = stablehlo.add %96, %100 : tensor<500000xui32>
    %102 = stablehlo.shift_left %100, %50 : tensor<500000xui32>
    %103 = stablehlo.shift_right_logical %100, %50 : tensor<500000xui32>
    %104 = stablehlo.or %102, %103 : tensor<500000xui32>
    %105 = stablehlo.xor %104, %101 : tensor<500000xui32>
    %106 = stablehlo.add %101, %105 : tensor<500000xui32>
    %107 = stablehlo.shift_left %105, %56 : tensor<500000xui32>
    %108 = stablehlo.shift_right_logical %105, %58 : tensor<500000xui32>
    %109 = stablehlo.or %107, %108 : tensor<500000xui32>
    %110 = stablehlo.xor %109, %106 : tensor<500000xui32>
    %111 = stablehlo.add %106, %4 : tensor<500000xui32>
    %112 = stablehlo.broadcast_in_dim %90, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %113 = stablehlo.add %110, %112 : tensor<500000xui32>
    %c_14 = stablehlo.constant dense<5> : tensor<ui32>
    %114 = stablehlo.add %arg0, %c_14 : tensor<ui32>
    %115 = stablehlo.add %111, %113 : tensor<500000xui32>
    %116 = stablehlo.shift_left %113, %8 : tensor<500000xui32>
    %117 = stablehlo.shift_right_logical %113, %10 : tensor<500000xui32>
    %118 = stablehlo.or %116, %117 : tensor<500000xui32>
    %119 = stablehlo.xor %118, %115 : tensor<500000xui32>
    %120 = stablehlo.add %115, %119 : tensor<500000xui32>
    %121 = stablehlo.shift_left %119, %15 : tensor<500000xui32>
    %122 = stablehlo.shift_right_logical %119, %17 : tensor<500000xui32>
    %123 = stablehlo.or %121, %122 : tensor<500000xui32>
    %124 = stablehlo.xor %123, %120 : tensor<500000xui32>
    %125 = stablehlo.add %120, %124 : tensor<500000xui32>
    %126 = stablehlo.shift_left %124, %22 : tensor<500000xui32>
    %127 = stablehlo.shift_right_logical %124, %24 : tensor<500000xui32>
    %128 = stablehlo.or %126, %127 : tensor<500000xui32>
    %129 = stablehlo.xor %128, %125 : tensor<500000xui32>
    %130 = stablehlo.add %125, %129 : tensor<500000xui32>
    %131 = stablehlo.shift_left %129, %24 : tensor<500000xui32>
    %132 = stablehlo.shift_right_logical %129, %22 : tensor<500000xui32>
    %133 = stablehlo.or %131, %132 : tensor<500000xui32>
    %134 = stablehlo.xor %133, %130 : tensor<500000xui32>
    %135 = stablehlo.add %130, %62 : tensor<500000xui32>
    %136 = stablehlo.broadcast_in_dim %114, dims = [] : (tensor<ui32>) -> tensor<500000xui32>
    %137 = stablehlo.add %134, %136 : tensor<500000xui32>
    return %135, %137 : tensor<500000xui32>, tensor<500000xui32>
  }
}
