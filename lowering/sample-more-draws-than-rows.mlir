// apache/tvm#16703: a sampling kernel indexed its rows by draw instead of through sample_indices, and read out of
// bounds when there were more draws than rows.
// Written by tools/make_lowering.py.

module @from_sorted {
  func.func public @main() {
    %cst = stablehlo.constant dense<[[3.750000e-01, 2.500000e-01, 1.250000e-01, 1.250000e-01, 6.250000e-02, 6.250000e-02], [3.750000e-01, 2.500000e-01, 1.250000e-01, 1.250000e-01, 6.250000e-02, 6.250000e-02], [3.750000e-01, 2.500000e-01, 1.250000e-01, 1.250000e-01, 6.250000e-02, 6.250000e-02]]> : tensor<3x6xf32>
    %c = stablehlo.constant dense<[[2, 10, 3, 12, 0, 4], [7, 5, 16, 13, 14, 11], [6, 9, 17, 8, 1, 15]]> : tensor<3x6xi32>
    %cst_0 = stablehlo.constant dense<[0.699999988, 1.000000e+00, 0.899999976]> : tensor<3xf32>
    %c_1 = stablehlo.constant dense<[5, 6, 2]> : tensor<3xi32>
    %cst_2 = stablehlo.constant dense<[8.593750e-02, 0.3046875, 0.4765625, 0.4296875, 0.3984375, 2.343750e-02, 7.812500e-03, 0.1171875, 7.812500e-03, 0.6640625]> : tensor<10xf32>
    %c_3 = stablehlo.constant dense<[1, 0, 2, 2, 2, 0, 0, 2, 0, 1]> : tensor<10xi32>
    %0:6 = stablehlo.optimization_barrier %cst, %c, %cst_0, %c_1, %cst_2, %c_3 : tensor<3x6xf32>, tensor<3x6xi32>, tensor<3xf32>, tensor<3xi32>, tensor<10xf32>, tensor<10xi32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %2 = stablehlo.compare LE, %0#3, %1, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %c_5 = stablehlo.constant dense<6> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %4 = stablehlo.minimum %0#3, %3 : tensor<3xi32>
    %5 = stablehlo.select %2, %3, %4 : tensor<3xi1>, tensor<3xi32>
    %6 = stablehlo.compare NE, %0#2, %0#2, FLOAT : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %8 = stablehlo.select %6, %7, %0#2 : tensor<3xi1>, tensor<3xf32>
    %9 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %10 = stablehlo.compare GE, %0#5, %9, SIGNED : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi1>
    %c_7 = stablehlo.constant dense<3> : tensor<i32>
    %11 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %12 = stablehlo.compare LT, %0#5, %11, SIGNED : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi1>
    %13 = stablehlo.and %10, %12 : tensor<10xi1>
    %14 = stablehlo.select %13, %0#5, %9 : tensor<10xi1>, tensor<10xi32>
    %c_8 = stablehlo.constant dense<2> : tensor<i32>
    %15 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %16 = stablehlo.clamp %9, %14, %15 : tensor<10xi32>
    %17 = stablehlo.bitcast_convert %0#0 : (tensor<3x6xf32>) -> tensor<3x6xui32>
    %c_9 = stablehlo.constant dense<2139095040> : tensor<ui32>
    %18 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<3x6xui32>
    %19 = stablehlo.compare GT, %17, %18, UNSIGNED : (tensor<3x6xui32>, tensor<3x6xui32>) -> tensor<3x6xi1>
    %c_10 = stablehlo.constant dense<1065353216> : tensor<ui32>
    %20 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<3x6xui32>
    %21 = stablehlo.minimum %17, %20 : tensor<3x6xui32>
    %c_11 = stablehlo.constant dense<0> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<3x6xui32>
    %23 = stablehlo.select %19, %22, %21 : tensor<3x6xi1>, tensor<3x6xui32>
    %24 = stablehlo.convert %23 : (tensor<3x6xui32>) -> tensor<3x6xui64>
    %c_12 = stablehlo.constant dense<23> : tensor<ui64>
    %25 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %26 = stablehlo.shift_right_logical %24, %25 : tensor<3x6xui64>
    %c_13 = stablehlo.constant dense<146> : tensor<ui64>
    %27 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %28 = stablehlo.subtract %27, %26 : tensor<3x6xui64>
    %c_14 = stablehlo.constant dense<64> : tensor<ui64>
    %29 = stablehlo.broadcast_in_dim %c_14, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %30 = stablehlo.compare LT, %28, %29, UNSIGNED : (tensor<3x6xui64>, tensor<3x6xui64>) -> tensor<3x6xi1>
    %c_15 = stablehlo.constant dense<8388607> : tensor<ui64>
    %31 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %32 = stablehlo.and %24, %31 : tensor<3x6xui64>
    %c_16 = stablehlo.constant dense<8388608> : tensor<ui64>
    %33 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %34 = stablehlo.or %32, %33 : tensor<3x6xui64>
    %c_17 = stablehlo.constant dense<40> : tensor<ui64>
    %35 = stablehlo.broadcast_in_dim %c_17, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %36 = stablehlo.shift_left %34, %35 : tensor<3x6xui64>
    %c_18 = stablehlo.constant dense<63> : tensor<ui64>
    %37 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %38 = stablehlo.and %28, %37 : tensor<3x6xui64>
    %39 = stablehlo.shift_right_logical %36, %38 : tensor<3x6xui64>
    %c_19 = stablehlo.constant dense<0> : tensor<ui64>
    %40 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<ui64>) -> tensor<3x6xui64>
    %41 = stablehlo.select %30, %39, %40 : tensor<3x6xi1>, tensor<3x6xui64>
    %42 = stablehlo.optimization_barrier %41 : tensor<3x6xui64>
    %43 = stablehlo.reshape %42 : (tensor<3x6xui64>) -> tensor<3x1x6xui64>
    %c_20 = stablehlo.constant dense<[[18446744073709551615, 0, 0, 0, 0, 0], [18446744073709551615, 18446744073709551615, 0, 0, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 0, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615]]> : tensor<6x6xui64>
    %44 = stablehlo.broadcast_in_dim %43, dims = [0, 1, 2] : (tensor<3x1x6xui64>) -> tensor<3x6x6xui64>
    %45 = stablehlo.broadcast_in_dim %c_20, dims = [1, 2] : (tensor<6x6xui64>) -> tensor<3x6x6xui64>
    %46 = stablehlo.and %44, %45 : tensor<3x6x6xui64>
    %47 = stablehlo.reduce(%46 init: %c_19) applies stablehlo.add across dimensions = [2] : (tensor<3x6x6xui64>, tensor<ui64>) -> tensor<3x6xui64>
    %48 = stablehlo.iota dim = 0 : tensor<3xi32>
    %c_21 = stablehlo.constant dense<5> : tensor<i32>
    %49 = stablehlo.broadcast_in_dim %c_21, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %c_22 = stablehlo.constant dense<1> : tensor<i32>
    %50 = stablehlo.broadcast_in_dim %c_22, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %51 = stablehlo.subtract %5, %50 : tensor<3xi32>
    %52 = stablehlo.minimum %49, %51 : tensor<3xi32>
    %53 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %54 = stablehlo.bitcast_convert %8 : (tensor<3xf32>) -> tensor<3xi32>
    %55 = stablehlo.maximum %54, %50 : tensor<3xi32>
    %56 = stablehlo.subtract %55, %50 : tensor<3xi32>
    %57 = stablehlo.bitcast_convert %56 : (tensor<3xi32>) -> tensor<3xf32>
    %58 = stablehlo.bitcast_convert %57 : (tensor<3xf32>) -> tensor<3xui32>
    %59 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %60 = stablehlo.compare GT, %58, %59, UNSIGNED : (tensor<3xui32>, tensor<3xui32>) -> tensor<3xi1>
    %61 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %62 = stablehlo.minimum %58, %61 : tensor<3xui32>
    %63 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %64 = stablehlo.select %60, %63, %62 : tensor<3xi1>, tensor<3xui32>
    %65 = stablehlo.convert %64 : (tensor<3xui32>) -> tensor<3xui64>
    %66 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %67 = stablehlo.shift_right_logical %65, %66 : tensor<3xui64>
    %68 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %69 = stablehlo.subtract %68, %67 : tensor<3xui64>
    %70 = stablehlo.broadcast_in_dim %c_14, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %71 = stablehlo.compare LT, %69, %70, UNSIGNED : (tensor<3xui64>, tensor<3xui64>) -> tensor<3xi1>
    %72 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %73 = stablehlo.and %65, %72 : tensor<3xui64>
    %74 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %75 = stablehlo.or %73, %74 : tensor<3xui64>
    %76 = stablehlo.broadcast_in_dim %c_17, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %77 = stablehlo.shift_left %75, %76 : tensor<3xui64>
    %78 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %79 = stablehlo.and %69, %78 : tensor<3xui64>
    %80 = stablehlo.shift_right_logical %77, %79 : tensor<3xui64>
    %81 = stablehlo.select %71, %80, %53 : tensor<3xi1>, tensor<3xui64>
    %82 = stablehlo.add %53, %81 : tensor<3xui64>
    %83:2 = stablehlo.while(%iterArg = %c_4, %iterArg_30 = %1) : tensor<i32>, tensor<3xi32>
    cond {
      %c_31 = stablehlo.constant dense<3> : tensor<i32>
      %151 = stablehlo.compare LT, %iterArg, %c_31, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %151 : tensor<i1>
    } do {
      %c_31 = stablehlo.constant dense<1> : tensor<i32>
      %151 = stablehlo.add %iterArg, %c_31 : tensor<i32>
      %c_32 = stablehlo.constant dense<2> : tensor<i32>
      %152 = stablehlo.subtract %c_32, %iterArg : tensor<i32>
      %153 = stablehlo.shift_left %c_31, %152 : tensor<i32>
      %154 = stablehlo.broadcast_in_dim %153, dims = [] : (tensor<i32>) -> tensor<3xi32>
      %155 = stablehlo.add %iterArg_30, %154 : tensor<3xi32>
      %c_33 = stablehlo.constant dense<6> : tensor<i32>
      %156 = stablehlo.broadcast_in_dim %c_33, dims = [] : (tensor<i32>) -> tensor<3xi32>
      %157 = stablehlo.compare LE, %155, %156, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
      %158 = stablehlo.broadcast_in_dim %c_31, dims = [] : (tensor<i32>) -> tensor<3xi32>
      %159 = stablehlo.subtract %155, %158 : tensor<3xi32>
      %c_34 = stablehlo.constant dense<0> : tensor<i32>
      %c_35 = stablehlo.constant dense<5> : tensor<i32>
      %160 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<i32>) -> tensor<3xi32>
      %161 = stablehlo.broadcast_in_dim %c_35, dims = [] : (tensor<i32>) -> tensor<3xi32>
      %162 = stablehlo.clamp %160, %159, %161 : tensor<3xi32>
      %163 = stablehlo.reshape %48 : (tensor<3xi32>) -> tensor<3x1xi32>
      %164 = stablehlo.reshape %162 : (tensor<3xi32>) -> tensor<3x1xi32>
      %165 = stablehlo.concatenate %163, %164, dim = 1 : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
      %166 = "stablehlo.gather"(%47, %165) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x6xui64>, tensor<3x2xi32>) -> tensor<3xui64>
      %167 = stablehlo.compare LE, %166, %82, UNSIGNED : (tensor<3xui64>, tensor<3xui64>) -> tensor<3xi1>
      %168 = stablehlo.and %157, %167 : tensor<3xi1>
      %169 = stablehlo.select %168, %155, %iterArg_30 : tensor<3xi1>, tensor<3xi32>
      stablehlo.return %151, %169 : tensor<i32>, tensor<3xi32>
    }
    %84 = stablehlo.compare LT, %8, %7, FLOAT : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
    %85 = stablehlo.minimum %52, %83#1 : tensor<3xi32>
    %86 = stablehlo.select %84, %85, %52 : tensor<3xi1>, tensor<3xi32>
    %87 = stablehlo.clamp %1, %86, %49 : tensor<3xi32>
    %88 = stablehlo.reshape %48 : (tensor<3xi32>) -> tensor<3x1xi32>
    %89 = stablehlo.reshape %87 : (tensor<3xi32>) -> tensor<3x1xi32>
    %90 = stablehlo.concatenate %88, %89, dim = 1 : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
    %91 = "stablehlo.gather"(%47, %90) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x6xui64>, tensor<3x2xi32>) -> tensor<3xui64>
    %92 = "stablehlo.gather"(%91, %16) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<3xui64>, tensor<10xi32>) -> tensor<10xui64>
    %93 = stablehlo.bitcast_convert %0#4 : (tensor<10xf32>) -> tensor<10xui32>
    %94 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %95 = stablehlo.compare GT, %93, %94, UNSIGNED : (tensor<10xui32>, tensor<10xui32>) -> tensor<10xi1>
    %96 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %97 = stablehlo.minimum %93, %96 : tensor<10xui32>
    %98 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %99 = stablehlo.select %95, %98, %97 : tensor<10xi1>, tensor<10xui32>
    %100 = stablehlo.convert %99 : (tensor<10xui32>) -> tensor<10xui64>
    %101 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %102 = stablehlo.shift_right_logical %100, %101 : tensor<10xui64>
    %c_23 = stablehlo.constant dense<127> : tensor<ui64>
    %103 = stablehlo.broadcast_in_dim %c_23, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %104 = stablehlo.subtract %103, %102 : tensor<10xui64>
    %105 = stablehlo.broadcast_in_dim %c_14, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %106 = stablehlo.compare LT, %104, %105, UNSIGNED : (tensor<10xui64>, tensor<10xui64>) -> tensor<10xi1>
    %107 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %108 = stablehlo.and %100, %107 : tensor<10xui64>
    %109 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %110 = stablehlo.or %108, %109 : tensor<10xui64>
    %111 = stablehlo.broadcast_in_dim %c_17, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %112 = stablehlo.shift_left %110, %111 : tensor<10xui64>
    %113 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %114 = stablehlo.and %104, %113 : tensor<10xui64>
    %115 = stablehlo.shift_right_logical %112, %114 : tensor<10xui64>
    %116 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %117 = stablehlo.select %106, %115, %116 : tensor<10xi1>, tensor<10xui64>
    %c_24 = stablehlo.constant dense<9223372036854775807> : tensor<ui64>
    %118 = stablehlo.broadcast_in_dim %c_24, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %119 = stablehlo.minimum %117, %118 : tensor<10xui64>
    %c_25 = stablehlo.constant dense<1> : tensor<ui64>
    %120 = stablehlo.broadcast_in_dim %c_25, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %121 = stablehlo.shift_left %119, %120 : tensor<10xui64>
    %c_26 = stablehlo.constant dense<32> : tensor<ui64>
    %122 = stablehlo.broadcast_in_dim %c_26, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %123 = stablehlo.shift_right_logical %121, %122 : tensor<10xui64>
    %c_27 = stablehlo.constant dense<4294967295> : tensor<ui64>
    %124 = stablehlo.broadcast_in_dim %c_27, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %125 = stablehlo.and %121, %124 : tensor<10xui64>
    %126 = stablehlo.shift_right_logical %92, %122 : tensor<10xui64>
    %127 = stablehlo.and %92, %124 : tensor<10xui64>
    %128 = stablehlo.multiply %123, %127 : tensor<10xui64>
    %129 = stablehlo.multiply %125, %127 : tensor<10xui64>
    %130 = stablehlo.shift_right_logical %129, %122 : tensor<10xui64>
    %131 = stablehlo.add %128, %130 : tensor<10xui64>
    %132 = stablehlo.multiply %123, %126 : tensor<10xui64>
    %133 = stablehlo.shift_right_logical %131, %122 : tensor<10xui64>
    %134 = stablehlo.add %132, %133 : tensor<10xui64>
    %135 = stablehlo.and %131, %124 : tensor<10xui64>
    %136 = stablehlo.multiply %125, %126 : tensor<10xui64>
    %137 = stablehlo.add %135, %136 : tensor<10xui64>
    %138 = stablehlo.shift_right_logical %137, %122 : tensor<10xui64>
    %139 = stablehlo.add %134, %138 : tensor<10xui64>
    %140:2 = stablehlo.while(%iterArg = %c_4, %iterArg_30 = %9) : tensor<i32>, tensor<10xi32>
    cond {
      %c_31 = stablehlo.constant dense<3> : tensor<i32>
      %151 = stablehlo.compare LT, %iterArg, %c_31, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %151 : tensor<i1>
    } do {
      %c_31 = stablehlo.constant dense<1> : tensor<i32>
      %151 = stablehlo.add %iterArg, %c_31 : tensor<i32>
      %c_32 = stablehlo.constant dense<2> : tensor<i32>
      %152 = stablehlo.subtract %c_32, %iterArg : tensor<i32>
      %153 = stablehlo.shift_left %c_31, %152 : tensor<i32>
      %154 = stablehlo.broadcast_in_dim %153, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %155 = stablehlo.add %iterArg_30, %154 : tensor<10xi32>
      %c_33 = stablehlo.constant dense<6> : tensor<i32>
      %156 = stablehlo.broadcast_in_dim %c_33, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %157 = stablehlo.compare LE, %155, %156, SIGNED : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi1>
      %158 = stablehlo.broadcast_in_dim %c_31, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %159 = stablehlo.subtract %155, %158 : tensor<10xi32>
      %c_34 = stablehlo.constant dense<0> : tensor<i32>
      %c_35 = stablehlo.constant dense<5> : tensor<i32>
      %160 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %161 = stablehlo.broadcast_in_dim %c_35, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %162 = stablehlo.clamp %160, %159, %161 : tensor<10xi32>
      %163 = stablehlo.reshape %16 : (tensor<10xi32>) -> tensor<10x1xi32>
      %164 = stablehlo.reshape %162 : (tensor<10xi32>) -> tensor<10x1xi32>
      %165 = stablehlo.concatenate %163, %164, dim = 1 : (tensor<10x1xi32>, tensor<10x1xi32>) -> tensor<10x2xi32>
      %166 = "stablehlo.gather"(%47, %165) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x6xui64>, tensor<10x2xi32>) -> tensor<10xui64>
      %167 = stablehlo.compare LE, %166, %139, UNSIGNED : (tensor<10xui64>, tensor<10xui64>) -> tensor<10xi1>
      %168 = stablehlo.and %157, %167 : tensor<10xi1>
      %169 = stablehlo.select %168, %155, %iterArg_30 : tensor<10xi1>, tensor<10xi32>
      stablehlo.return %151, %169 : tensor<i32>, tensor<10xi32>
    }
    %141 = stablehlo.broadcast_in_dim %c_21, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %142 = stablehlo.clamp %9, %140#1, %141 : tensor<10xi32>
    %143 = stablehlo.reshape %16 : (tensor<10xi32>) -> tensor<10x1xi32>
    %144 = stablehlo.reshape %142 : (tensor<10xi32>) -> tensor<10x1xi32>
    %145 = stablehlo.concatenate %143, %144, dim = 1 : (tensor<10x1xi32>, tensor<10x1xi32>) -> tensor<10x2xi32>
    %146 = "stablehlo.gather"(%0#1, %145) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x6xi32>, tensor<10x2xi32>) -> tensor<10xi32>
    %147 = stablehlo.compare GT, %92, %116, UNSIGNED : (tensor<10xui64>, tensor<10xui64>) -> tensor<10xi1>
    %148 = stablehlo.and %13, %147 : tensor<10xi1>
    %c_28 = stablehlo.constant dense<-1> : tensor<i32>
    %149 = stablehlo.broadcast_in_dim %c_28, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %150 = stablehlo.select %148, %146, %149 : tensor<10xi1>, tensor<10xi32>
    %c_29 = stablehlo.constant dense<[7, 2, 6, 6, 6, 2, 2, 6, 2, 16]> : tensor<10xi32>
    stablehlo.custom_call @check.expect_eq(%150, %c_29) {has_side_effect = true} : (tensor<10xi32>, tensor<10xi32>) -> ()
    return
  }
}

// -----

module @from_logits {
  func.func public @main() {
    %c = stablehlo.constant dense<[2257511099, 2779657786]> : tensor<2xui32>
    %cst = stablehlo.constant dense<[[0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000, 0.000000e+00, 0xFF800000, 0xFF800000], [0xFF800000, 0xFF800000, 0.000000e+00, 0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000], [0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000, 0xFF800000, 0.000000e+00]]> : tensor<3x8xf32>
    %c_0 = stablehlo.constant dense<[2, 0, 0, 1, 2, 2, 1, 3, -1, 0]> : tensor<10xi32>
    %0:3 = stablehlo.optimization_barrier %c, %cst, %c_0 : tensor<2xui32>, tensor<3x8xf32>, tensor<10xi32>
    %1 = stablehlo.iota dim = 0 : tensor<3xui32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %3 = stablehlo.compare GE, %0#2, %2, SIGNED : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi1>
    %c_2 = stablehlo.constant dense<3> : tensor<i32>
    %4 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %5 = stablehlo.compare LT, %0#2, %4, SIGNED : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi1>
    %6 = stablehlo.and %3, %5 : tensor<10xi1>
    %7 = stablehlo.select %6, %0#2, %2 : tensor<10xi1>, tensor<10xi32>
    %c_3 = stablehlo.constant dense<2> : tensor<i32>
    %8 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %9 = stablehlo.clamp %2, %7, %8 : tensor<10xi32>
    %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_5 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %cst_6 = stablehlo.constant dense<1.2676506E+30> : tensor<f32>
    %10 = stablehlo.clamp %cst_5, %cst_4, %cst_6 : tensor<f32>
    %11 = stablehlo.bitcast_convert %10 : (tensor<f32>) -> tensor<ui32>
    %12 = stablehlo.convert %11 : (tensor<ui32>) -> tensor<ui64>
    %c_7 = stablehlo.constant dense<8388607> : tensor<ui64>
    %13 = stablehlo.and %12, %c_7 : tensor<ui64>
    %c_8 = stablehlo.constant dense<8388608> : tensor<ui64>
    %14 = stablehlo.or %13, %c_8 : tensor<ui64>
    %c_9 = stablehlo.constant dense<12102203> : tensor<ui64>
    %15 = stablehlo.compare GT, %14, %c_9, UNSIGNED : (tensor<ui64>, tensor<ui64>) -> tensor<i1>
    %16 = stablehlo.convert %15 : (tensor<i1>) -> tensor<ui64>
    %c_10 = stablehlo.constant dense<101520638258700> : tensor<ui64>
    %17 = stablehlo.shift_left %c_10, %16 : tensor<ui64>
    %c_11 = stablehlo.constant dense<1> : tensor<ui64>
    %18 = stablehlo.shift_right_logical %14, %c_11 : tensor<ui64>
    %19 = stablehlo.add %17, %18 : tensor<ui64>
    %20 = stablehlo.divide %19, %14 : tensor<ui64>
    %c_12 = stablehlo.constant dense<23> : tensor<ui64>
    %21 = stablehlo.shift_right_logical %12, %c_12 : tensor<ui64>
    %c_13 = stablehlo.constant dense<278> : tensor<ui64>
    %22 = stablehlo.subtract %c_13, %21 : tensor<ui64>
    %23 = stablehlo.subtract %22, %16 : tensor<ui64>
    %24 = stablehlo.subtract %23, %c_11 : tensor<ui64>
    %25 = stablehlo.shift_left %24, %c_12 : tensor<ui64>
    %26 = stablehlo.add %25, %20 : tensor<ui64>
    %27 = stablehlo.convert %26 : (tensor<ui64>) -> tensor<ui32>
    %28 = stablehlo.bitcast_convert %27 : (tensor<ui32>) -> tensor<f32>
    %29 = stablehlo.iota dim = 1 : tensor<3x1x1x8xi32>
    %30 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<3x1x1x8xi32>
    %31 = stablehlo.add %29, %30 : tensor<3x1x1x8xi32>
    %32 = stablehlo.iota dim = 2 : tensor<3x1x1x8xi32>
    %33 = stablehlo.add %32, %30 : tensor<3x1x1x8xi32>
    %c_14 = stablehlo.constant dense<8> : tensor<i32>
    %34 = stablehlo.broadcast_in_dim %c_14, dims = [] : (tensor<i32>) -> tensor<3x1x1x8xi32>
    %35 = stablehlo.multiply %31, %34 : tensor<3x1x1x8xi32>
    %36 = stablehlo.multiply %33, %34 : tensor<3x1x1x8xi32>
    %37 = stablehlo.add %35, %36 : tensor<3x1x1x8xi32>
    %38 = stablehlo.add %37, %30 : tensor<3x1x1x8xi32>
    %39 = stablehlo.iota dim = 3 : tensor<3x1x1x8xi32>
    %40 = stablehlo.add %38, %39 : tensor<3x1x1x8xi32>
    %41 = stablehlo.reshape %0#1 : (tensor<3x8xf32>) -> tensor<3x1x1x8xf32>
    %42 = stablehlo.bitcast_convert %41 : (tensor<3x1x1x8xf32>) -> tensor<3x1x1x8xui32>
    %c_15 = stablehlo.constant dense<2147483648> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<ui32>) -> tensor<3x1x1x8xui32>
    %44 = stablehlo.compare GE, %42, %43, UNSIGNED : (tensor<3x1x1x8xui32>, tensor<3x1x1x8xui32>) -> tensor<3x1x1x8xi1>
    %c_16 = stablehlo.constant dense<4286578688> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<ui32>) -> tensor<3x1x1x8xui32>
    %46 = stablehlo.subtract %45, %42 : tensor<3x1x1x8xui32>
    %c_17 = stablehlo.constant dense<2139095040> : tensor<ui32>
    %47 = stablehlo.broadcast_in_dim %c_17, dims = [] : (tensor<ui32>) -> tensor<3x1x1x8xui32>
    %48 = stablehlo.add %42, %47 : tensor<3x1x1x8xui32>
    %49 = stablehlo.select %44, %46, %48 : tensor<3x1x1x8xi1>, tensor<3x1x1x8xui32>
    %c_18 = stablehlo.constant dense<4278190080> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<ui32>) -> tensor<3x1x1x8xui32>
    %51 = stablehlo.compare GT, %49, %50, UNSIGNED : (tensor<3x1x1x8xui32>, tensor<3x1x1x8xui32>) -> tensor<3x1x1x8xi1>
    %c_19 = stablehlo.constant dense<0> : tensor<ui32>
    %52 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<ui32>) -> tensor<3x1x1x8xui32>
    %53 = stablehlo.select %51, %52, %49 : tensor<3x1x1x8xi1>, tensor<3x1x1x8xui32>
    %54 = stablehlo.reduce(%53 init: %c_19) applies stablehlo.maximum across dimensions = [2, 3] : (tensor<3x1x1x8xui32>, tensor<ui32>) -> tensor<3x1xui32>
    %55 = stablehlo.reduce(%54 init: %c_19) applies stablehlo.maximum across dimensions = [1] : (tensor<3x1xui32>, tensor<ui32>) -> tensor<3xui32>
    %56 = stablehlo.iota dim = 1 : tensor<3x8xi32>
    %57 = stablehlo.broadcast_in_dim %c_17, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %58 = stablehlo.compare LT, %55, %57, UNSIGNED : (tensor<3xui32>, tensor<3xui32>) -> tensor<3xi1>
    %59 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %60 = stablehlo.subtract %59, %55 : tensor<3xui32>
    %61 = stablehlo.subtract %55, %57 : tensor<3xui32>
    %62 = stablehlo.select %58, %60, %61 : tensor<3xi1>, tensor<3xui32>
    %63 = stablehlo.bitcast_convert %62 : (tensor<3xui32>) -> tensor<3xf32>
    %64 = stablehlo.reshape %63 : (tensor<3xf32>) -> tensor<3x1xf32>
    %65 = stablehlo.bitcast_convert %0#1 : (tensor<3x8xf32>) -> tensor<3x8xui32>
    %66 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<ui32>) -> tensor<3x8xui32>
    %67 = stablehlo.compare EQ, %65, %66, UNSIGNED : (tensor<3x8xui32>, tensor<3x8xui32>) -> tensor<3x8xi1>
    %68 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<ui32>) -> tensor<3x8xui32>
    %69 = stablehlo.select %67, %68, %65 : tensor<3x8xi1>, tensor<3x8xui32>
    %70 = stablehlo.bitcast_convert %64 : (tensor<3x1xf32>) -> tensor<3x1xui32>
    %71 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<ui32>) -> tensor<3x1xui32>
    %72 = stablehlo.compare EQ, %70, %71, UNSIGNED : (tensor<3x1xui32>, tensor<3x1xui32>) -> tensor<3x1xi1>
    %73 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<ui32>) -> tensor<3x1xui32>
    %74 = stablehlo.select %72, %73, %70 : tensor<3x1xi1>, tensor<3x1xui32>
    %75 = stablehlo.broadcast_in_dim %74, dims = [0, 1] : (tensor<3x1xui32>) -> tensor<3x8xui32>
    %76 = stablehlo.compare EQ, %69, %75, UNSIGNED : (tensor<3x8xui32>, tensor<3x8xui32>) -> tensor<3x8xi1>
    %77 = stablehlo.bitcast_convert %74 : (tensor<3x1xui32>) -> tensor<3x1xf32>
    %78 = stablehlo.bitcast_convert %69 : (tensor<3x8xui32>) -> tensor<3x8xf32>
    %79 = stablehlo.broadcast_in_dim %77, dims = [0, 1] : (tensor<3x1xf32>) -> tensor<3x8xf32>
    %80 = stablehlo.subtract %79, %78 : tensor<3x8xf32>
    %81 = stablehlo.broadcast_in_dim %28, dims = [] : (tensor<f32>) -> tensor<3x8xf32>
    %82 = stablehlo.multiply %80, %81 : tensor<3x8xf32>
    %cst_20 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %83 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<3x8xf32>
    %84 = stablehlo.select %76, %83, %82 : tensor<3x8xi1>, tensor<3x8xf32>
    %85 = stablehlo.bitcast_convert %84 : (tensor<3x8xf32>) -> tensor<3x8xui32>
    %c_21 = stablehlo.constant dense<1316749312> : tensor<ui32>
    %86 = stablehlo.broadcast_in_dim %c_21, dims = [] : (tensor<ui32>) -> tensor<3x8xui32>
    %87 = stablehlo.minimum %85, %86 : tensor<3x8xui32>
    %88 = stablehlo.bitcast_convert %87 : (tensor<3x8xui32>) -> tensor<3x8xf32>
    %89 = stablehlo.convert %88 : (tensor<3x8xf32>) -> tensor<3x8xi32>
    %90 = stablehlo.convert %89 : (tensor<3x8xi32>) -> tensor<3x8xui32>
    %91 = stablehlo.convert %90 : (tensor<3x8xui32>) -> tensor<3x8xui64>
    %c_22 = stablehlo.constant dense<16777215> : tensor<ui64>
    %92 = stablehlo.broadcast_in_dim %c_22, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %93 = stablehlo.and %91, %92 : tensor<3x8xui64>
    %c_23 = stablehlo.constant dense<4035806> : tensor<ui64>
    %c_24 = stablehlo.constant dense<4294967295> : tensor<ui64>
    %94 = stablehlo.and %c_23, %c_24 : tensor<ui64>
    %95 = stablehlo.broadcast_in_dim %94, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %96 = stablehlo.multiply %95, %93 : tensor<3x8xui64>
    %c_25 = stablehlo.constant dense<24> : tensor<ui64>
    %97 = stablehlo.broadcast_in_dim %c_25, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %98 = stablehlo.shift_right_logical %96, %97 : tensor<3x8xui64>
    %c_26 = stablehlo.constant dense<39487045> : tensor<ui64>
    %99 = stablehlo.broadcast_in_dim %c_26, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %100 = stablehlo.subtract %99, %98 : tensor<3x8xui64>
    %101 = stablehlo.broadcast_in_dim %c_24, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %102 = stablehlo.and %100, %101 : tensor<3x8xui64>
    %103 = stablehlo.multiply %102, %93 : tensor<3x8xui64>
    %104 = stablehlo.shift_right_logical %103, %97 : tensor<3x8xui64>
    %c_27 = stablehlo.constant dense<237459814> : tensor<ui64>
    %105 = stablehlo.broadcast_in_dim %c_27, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %106 = stablehlo.subtract %105, %104 : tensor<3x8xui64>
    %107 = stablehlo.and %106, %101 : tensor<3x8xui64>
    %108 = stablehlo.multiply %107, %93 : tensor<3x8xui64>
    %109 = stablehlo.shift_right_logical %108, %97 : tensor<3x8xui64>
    %c_28 = stablehlo.constant dense<1031553340> : tensor<ui64>
    %110 = stablehlo.broadcast_in_dim %c_28, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %111 = stablehlo.subtract %110, %109 : tensor<3x8xui64>
    %112 = stablehlo.and %111, %101 : tensor<3x8xui64>
    %113 = stablehlo.multiply %112, %93 : tensor<3x8xui64>
    %114 = stablehlo.shift_right_logical %113, %97 : tensor<3x8xui64>
    %c_29 = stablehlo.constant dense<2977028413> : tensor<ui64>
    %115 = stablehlo.broadcast_in_dim %c_29, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %116 = stablehlo.subtract %115, %114 : tensor<3x8xui64>
    %117 = stablehlo.and %116, %101 : tensor<3x8xui64>
    %118 = stablehlo.multiply %117, %93 : tensor<3x8xui64>
    %119 = stablehlo.shift_right_logical %118, %97 : tensor<3x8xui64>
    %c_30 = stablehlo.constant dense<4294967296> : tensor<ui64>
    %120 = stablehlo.broadcast_in_dim %c_30, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %121 = stablehlo.subtract %120, %119 : tensor<3x8xui64>
    %c_31 = stablehlo.constant dense<12> : tensor<ui64>
    %122 = stablehlo.broadcast_in_dim %c_31, dims = [] : (tensor<ui64>) -> tensor<3x8xui64>
    %123 = stablehlo.shift_left %121, %122 : tensor<3x8xui64>
    %124 = stablehlo.shift_right_logical %91, %97 : tensor<3x8xui64>
    %125 = stablehlo.shift_right_logical %123, %124 : tensor<3x8xui64>
    %126 = stablehlo.optimization_barrier %125 : tensor<3x8xui64>
    %127 = stablehlo.reshape %126 : (tensor<3x8xui64>) -> tensor<3x1x8xui64>
    %c_32 = stablehlo.constant dense<[[18446744073709551615, 0, 0, 0, 0, 0, 0, 0], [18446744073709551615, 18446744073709551615, 0, 0, 0, 0, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 0, 0, 0, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 0, 0, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 0, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 0, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 0], [18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615, 18446744073709551615]]> : tensor<8x8xui64>
    %128 = stablehlo.broadcast_in_dim %127, dims = [0, 1, 2] : (tensor<3x1x8xui64>) -> tensor<3x8x8xui64>
    %129 = stablehlo.broadcast_in_dim %c_32, dims = [1, 2] : (tensor<8x8xui64>) -> tensor<3x8x8xui64>
    %130 = stablehlo.and %128, %129 : tensor<3x8x8xui64>
    %c_33 = stablehlo.constant dense<0> : tensor<ui64>
    %131 = stablehlo.reduce(%130 init: %c_33) applies stablehlo.add across dimensions = [2] : (tensor<3x8x8xui64>, tensor<ui64>) -> tensor<3x8xui64>
    %132 = stablehlo.select %6, %9, %4 : tensor<10xi1>, tensor<10xi32>
    %133 = stablehlo.convert %132 : (tensor<10xi32>) -> tensor<10xui32>
    %134 = stablehlo.iota dim = 0 : tensor<10xi32>
    %135:2 = "stablehlo.sort"(%133, %134) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<i32>, %arg3: tensor<i32>):
      %196 = stablehlo.compare LT, %arg0, %arg1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %196 : tensor<i1>
    }) : (tensor<10xui32>, tensor<10xi32>) -> (tensor<10xui32>, tensor<10xi32>)
    %136 = stablehlo.iota dim = 0 : tensor<10xi32>
    %137 = "stablehlo.gather"(%132, %135#1) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi32>
    %c_34 = stablehlo.constant dense<10> : tensor<i32>
    %138 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %139 = stablehlo.reshape %137 : (tensor<10xi32>) -> tensor<10x1xi32>
    %140 = "stablehlo.scatter"(%138, %139, %136) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      %196 = stablehlo.minimum %arg0, %arg1 : tensor<i32>
      stablehlo.return %196 : tensor<i32>
    }) : (tensor<4xi32>, tensor<10x1xi32>, tensor<10xi32>) -> tensor<4xi32>
    %141 = "stablehlo.gather"(%140, %137) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<4xi32>, tensor<10xi32>) -> tensor<10xi32>
    %142 = stablehlo.subtract %136, %141 : tensor<10xi32>
    %143 = stablehlo.reshape %135#1 : (tensor<10xi32>) -> tensor<10x1xi32>
    %144 = "stablehlo.scatter"(%136, %143, %142) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
    ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
      stablehlo.return %arg1 : tensor<i32>
    }) : (tensor<10xi32>, tensor<10x1xi32>, tensor<10xi32>) -> tensor<10xi32>
    %145 = "stablehlo.gather"(%1, %9) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<3xui32>, tensor<10xi32>) -> tensor<10xui32>
    %c_35 = stablehlo.constant dense<7> : tensor<i32>
    %146 = stablehlo.broadcast_in_dim %c_35, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %147 = stablehlo.clamp %2, %146, %146 : tensor<10xi32>
    %148 = stablehlo.reshape %9 : (tensor<10xi32>) -> tensor<10x1xi32>
    %149 = stablehlo.reshape %147 : (tensor<10xi32>) -> tensor<10x1xi32>
    %150 = stablehlo.concatenate %148, %149, dim = 1 : (tensor<10x1xi32>, tensor<10x1xi32>) -> tensor<10x2xi32>
    %151 = "stablehlo.gather"(%131, %150) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x8xui64>, tensor<10x2xi32>) -> tensor<10xui64>
    %152 = stablehlo.compare EQ, %144, %2, SIGNED : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi1>
    %153 = stablehlo.convert %144 : (tensor<10xi32>) -> tensor<10xui32>
    %154 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %155 = stablehlo.or %153, %154 : tensor<10xui32>
    %156 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %157 = stablehlo.select %152, %156, %155 : tensor<10xi1>, tensor<10xui32>
    %158 = stablehlo.slice %0#0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %159 = stablehlo.reshape %158 : (tensor<1xui32>) -> tensor<ui32>
    %160 = stablehlo.slice %0#0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %161 = stablehlo.reshape %160 : (tensor<1xui32>) -> tensor<ui32>
    %162:2 = call @threefry(%159, %161, %145, %157) : (tensor<ui32>, tensor<ui32>, tensor<10xui32>, tensor<10xui32>) -> (tensor<10xui32>, tensor<10xui32>)
    %163 = stablehlo.convert %162#0 : (tensor<10xui32>) -> tensor<10xui64>
    %c_36 = stablehlo.constant dense<32> : tensor<ui64>
    %164 = stablehlo.broadcast_in_dim %c_36, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %165 = stablehlo.shift_left %163, %164 : tensor<10xui64>
    %166 = stablehlo.convert %162#1 : (tensor<10xui32>) -> tensor<10xui64>
    %167 = stablehlo.or %165, %166 : tensor<10xui64>
    %168 = stablehlo.shift_right_logical %167, %164 : tensor<10xui64>
    %169 = stablehlo.broadcast_in_dim %c_24, dims = [] : (tensor<ui64>) -> tensor<10xui64>
    %170 = stablehlo.and %167, %169 : tensor<10xui64>
    %171 = stablehlo.shift_right_logical %151, %164 : tensor<10xui64>
    %172 = stablehlo.and %151, %169 : tensor<10xui64>
    %173 = stablehlo.multiply %168, %172 : tensor<10xui64>
    %174 = stablehlo.multiply %170, %172 : tensor<10xui64>
    %175 = stablehlo.shift_right_logical %174, %164 : tensor<10xui64>
    %176 = stablehlo.add %173, %175 : tensor<10xui64>
    %177 = stablehlo.multiply %168, %171 : tensor<10xui64>
    %178 = stablehlo.shift_right_logical %176, %164 : tensor<10xui64>
    %179 = stablehlo.add %177, %178 : tensor<10xui64>
    %180 = stablehlo.and %176, %169 : tensor<10xui64>
    %181 = stablehlo.multiply %170, %171 : tensor<10xui64>
    %182 = stablehlo.add %180, %181 : tensor<10xui64>
    %183 = stablehlo.shift_right_logical %182, %164 : tensor<10xui64>
    %184 = stablehlo.add %179, %183 : tensor<10xui64>
    %c_37 = stablehlo.constant dense<4> : tensor<i32>
    %185:2 = stablehlo.while(%iterArg = %c_1, %iterArg_40 = %2) : tensor<i32>, tensor<10xi32>
    cond {
      %c_41 = stablehlo.constant dense<4> : tensor<i32>
      %196 = stablehlo.compare LT, %iterArg, %c_41, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %196 : tensor<i1>
    } do {
      %c_41 = stablehlo.constant dense<1> : tensor<i32>
      %196 = stablehlo.add %iterArg, %c_41 : tensor<i32>
      %c_42 = stablehlo.constant dense<3> : tensor<i32>
      %197 = stablehlo.subtract %c_42, %iterArg : tensor<i32>
      %198 = stablehlo.shift_left %c_41, %197 : tensor<i32>
      %199 = stablehlo.broadcast_in_dim %198, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %200 = stablehlo.add %iterArg_40, %199 : tensor<10xi32>
      %c_43 = stablehlo.constant dense<8> : tensor<i32>
      %201 = stablehlo.broadcast_in_dim %c_43, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %202 = stablehlo.compare LE, %200, %201, SIGNED : (tensor<10xi32>, tensor<10xi32>) -> tensor<10xi1>
      %203 = stablehlo.broadcast_in_dim %c_41, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %204 = stablehlo.subtract %200, %203 : tensor<10xi32>
      %c_44 = stablehlo.constant dense<0> : tensor<i32>
      %c_45 = stablehlo.constant dense<7> : tensor<i32>
      %205 = stablehlo.broadcast_in_dim %c_44, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %206 = stablehlo.broadcast_in_dim %c_45, dims = [] : (tensor<i32>) -> tensor<10xi32>
      %207 = stablehlo.clamp %205, %204, %206 : tensor<10xi32>
      %208 = stablehlo.reshape %9 : (tensor<10xi32>) -> tensor<10x1xi32>
      %209 = stablehlo.reshape %207 : (tensor<10xi32>) -> tensor<10x1xi32>
      %210 = stablehlo.concatenate %208, %209, dim = 1 : (tensor<10x1xi32>, tensor<10x1xi32>) -> tensor<10x2xi32>
      %211 = "stablehlo.gather"(%131, %210) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x8xui64>, tensor<10x2xi32>) -> tensor<10xui64>
      %212 = stablehlo.compare LE, %211, %184, UNSIGNED : (tensor<10xui64>, tensor<10xui64>) -> tensor<10xi1>
      %213 = stablehlo.and %202, %212 : tensor<10xi1>
      %214 = stablehlo.select %213, %200, %iterArg_40 : tensor<10xi1>, tensor<10xi32>
      stablehlo.return %196, %214 : tensor<i32>, tensor<10xi32>
    }
    %186 = "stablehlo.gather"(%55, %9) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<3xui32>, tensor<10xi32>) -> tensor<10xui32>
    %187 = stablehlo.select %6, %186, %156 : tensor<10xi1>, tensor<10xui32>
    %188 = stablehlo.clamp %2, %185#1, %146 : tensor<10xi32>
    %189 = stablehlo.reshape %9 : (tensor<10xi32>) -> tensor<10x1xi32>
    %190 = stablehlo.reshape %188 : (tensor<10xi32>) -> tensor<10x1xi32>
    %191 = stablehlo.concatenate %189, %190, dim = 1 : (tensor<10x1xi32>, tensor<10x1xi32>) -> tensor<10x2xi32>
    %192 = "stablehlo.gather"(%0#1, %191) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x8xf32>, tensor<10x2xi32>) -> tensor<10xf32>
    %193 = stablehlo.compare GT, %187, %156, UNSIGNED : (tensor<10xui32>, tensor<10xui32>) -> tensor<10xi1>
    %c_38 = stablehlo.constant dense<-1> : tensor<i32>
    %194 = stablehlo.broadcast_in_dim %c_38, dims = [] : (tensor<i32>) -> tensor<10xi32>
    %195 = stablehlo.select %193, %185#1, %194 : tensor<10xi1>, tensor<10xi32>
    %c_39 = stablehlo.constant dense<[7, 5, 5, 2, 7, 7, 2, -1, -1, 5]> : tensor<10xi32>
    stablehlo.custom_call @check.expect_eq(%195, %c_39) {has_side_effect = true} : (tensor<10xi32>, tensor<10xi32>) -> ()
    return
  }
  func.func private @threefry(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<10xui32>, %arg3: tensor<10xui32>) -> (tensor<10xui32>, tensor<10xui32>) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %3 = stablehlo.add %2, %arg2 : tensor<10xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %5 = stablehlo.add %4, %arg3 : tensor<10xui32>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.add %1, %c_0 : tensor<ui32>
    %7 = stablehlo.add %3, %5 : tensor<10xui32>
    %c_1 = stablehlo.constant dense<13> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %9 = stablehlo.shift_left %5, %8 : tensor<10xui32>
    %c_2 = stablehlo.constant dense<19> : tensor<ui32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %11 = stablehlo.shift_right_logical %5, %10 : tensor<10xui32>
    %12 = stablehlo.or %9, %11 : tensor<10xui32>
    %13 = stablehlo.xor %12, %7 : tensor<10xui32>
    %14 = stablehlo.add %7, %13 : tensor<10xui32>
    %c_3 = stablehlo.constant dense<15> : tensor<ui32>
    %15 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %16 = stablehlo.shift_left %13, %15 : tensor<10xui32>
    %c_4 = stablehlo.constant dense<17> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %18 = stablehlo.shift_right_logical %13, %17 : tensor<10xui32>
    %19 = stablehlo.or %16, %18 : tensor<10xui32>
    %20 = stablehlo.xor %19, %14 : tensor<10xui32>
    %21 = stablehlo.add %14, %20 : tensor<10xui32>
    %c_5 = stablehlo.constant dense<26> : tensor<ui32>
    %22 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %23 = stablehlo.shift_left %20, %22 : tensor<10xui32>
    %c_6 = stablehlo.constant dense<6> : tensor<ui32>
    %24 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %25 = stablehlo.shift_right_logical %20, %24 : tensor<10xui32>
    %26 = stablehlo.or %23, %25 : tensor<10xui32>
    %27 = stablehlo.xor %26, %21 : tensor<10xui32>
    %28 = stablehlo.add %21, %27 : tensor<10xui32>
    %29 = stablehlo.shift_left %27, %24 : tensor<10xui32>
    %30 = stablehlo.shift_right_logical %27, %22 : tensor<10xui32>
    %31 = stablehlo.or %29, %30 : tensor<10xui32>
    %32 = stablehlo.xor %31, %28 : tensor<10xui32>
    %33 = stablehlo.add %28, %4 : tensor<10xui32>
    %34 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %35 = stablehlo.add %32, %34 : tensor<10xui32>
    %c_7 = stablehlo.constant dense<2> : tensor<ui32>
    %36 = stablehlo.add %arg0, %c_7 : tensor<ui32>
    %37 = stablehlo.add %33, %35 : tensor<10xui32>
    %38 = stablehlo.shift_left %35, %17 : tensor<10xui32>
    %39 = stablehlo.shift_right_logical %35, %15 : tensor<10xui32>
    %40 = stablehlo.or %38, %39 : tensor<10xui32>
    %41 = stablehlo.xor %40, %37 : tensor<10xui32>
    %42 = stablehlo.add %37, %41 : tensor<10xui32>
    %c_8 = stablehlo.constant dense<29> : tensor<ui32>
    %43 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %44 = stablehlo.shift_left %41, %43 : tensor<10xui32>
    %c_9 = stablehlo.constant dense<3> : tensor<ui32>
    %45 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %46 = stablehlo.shift_right_logical %41, %45 : tensor<10xui32>
    %47 = stablehlo.or %44, %46 : tensor<10xui32>
    %48 = stablehlo.xor %47, %42 : tensor<10xui32>
    %49 = stablehlo.add %42, %48 : tensor<10xui32>
    %c_10 = stablehlo.constant dense<16> : tensor<ui32>
    %50 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %51 = stablehlo.shift_left %48, %50 : tensor<10xui32>
    %52 = stablehlo.shift_right_logical %48, %50 : tensor<10xui32>
    %53 = stablehlo.or %51, %52 : tensor<10xui32>
    %54 = stablehlo.xor %53, %49 : tensor<10xui32>
    %55 = stablehlo.add %49, %54 : tensor<10xui32>
    %c_11 = stablehlo.constant dense<24> : tensor<ui32>
    %56 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %57 = stablehlo.shift_left %54, %56 : tensor<10xui32>
    %c_12 = stablehlo.constant dense<8> : tensor<ui32>
    %58 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %59 = stablehlo.shift_right_logical %54, %58 : tensor<10xui32>
    %60 = stablehlo.or %57, %59 : tensor<10xui32>
    %61 = stablehlo.xor %60, %55 : tensor<10xui32>
    %62 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %63 = stablehlo.add %55, %62 : tensor<10xui32>
    %64 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %65 = stablehlo.add %61, %64 : tensor<10xui32>
    %66 = stablehlo.add %arg1, %c_9 : tensor<ui32>
    %67 = stablehlo.add %63, %65 : tensor<10xui32>
    %68 = stablehlo.shift_left %65, %8 : tensor<10xui32>
    %69 = stablehlo.shift_right_logical %65, %10 : tensor<10xui32>
    %70 = stablehlo.or %68, %69 : tensor<10xui32>
    %71 = stablehlo.xor %70, %67 : tensor<10xui32>
    %72 = stablehlo.add %67, %71 : tensor<10xui32>
    %73 = stablehlo.shift_left %71, %15 : tensor<10xui32>
    %74 = stablehlo.shift_right_logical %71, %17 : tensor<10xui32>
    %75 = stablehlo.or %73, %74 : tensor<10xui32>
    %76 = stablehlo.xor %75, %72 : tensor<10xui32>
    %77 = stablehlo.add %72, %76 : tensor<10xui32>
    %78 = stablehlo.shift_left %76, %22 : tensor<10xui32>
    %79 = stablehlo.shift_right_logical %76, %24 : tensor<10xui32>
    %80 = stablehlo.or %78, %79 : tensor<10xui32>
    %81 = stablehlo.xor %80, %77 : tensor<10xui32>
    %82 = stablehlo.add %77, %81 : tensor<10xui32>
    %83 = stablehlo.shift_left %81, %24 : tensor<10xui32>
    %84 = stablehlo.shift_right_logical %81, %22 : tensor<10xui32>
    %85 = stablehlo.or %83, %84 : tensor<10xui32>
    %86 = stablehlo.xor %85, %82 : tensor<10xui32>
    %87 = stablehlo.add %82, %2 : tensor<10xui32>
    %88 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %89 = stablehlo.add %86, %88 : tensor<10xui32>
    %c_13 = stablehlo.constant dense<4> : tensor<ui32>
    %90 = stablehlo.add %1, %c_13 : tensor<ui32>
    %91 = stablehlo.add %87, %89 : tensor<10xui32>
    %92 = stablehlo.shift_left %89, %17 : tensor<10xui32>
    %93 = stablehlo.shift_right_logical %89, %15 : tensor<10xui32>
    %94 = stablehlo.or %92, %93 : tensor<10xui32>
    %95 = stablehlo.xor %94, %91 : tensor<10xui32>
    %96 = stablehlo.add %91, %95 : tensor<10xui32>
    %97 = stablehlo.shift_left %95, %43 : tensor<10xui32>
    %98 = stablehlo.shift_right_logical %95, %45 : tensor<10xui32>
    %99 = stablehlo.or %97, %98 : tensor<10xui32>
    %100 = stablehlo.xor %99, %96 : tensor<10xui32>
    %101 = stablehlo.add %96, %100 : tensor<10xui32>
    %102 = stablehlo.shift_left %100, %50 : tensor<10xui32>
    %103 = stablehlo.shift_right_logical %100, %50 : tensor<10xui32>
    %104 = stablehlo.or %102, %103 : tensor<10xui32>
    %105 = stablehlo.xor %104, %101 : tensor<10xui32>
    %106 = stablehlo.add %101, %105 : tensor<10xui32>
    %107 = stablehlo.shift_left %105, %56 : tensor<10xui32>
    %108 = stablehlo.shift_right_logical %105, %58 : tensor<10xui32>
    %109 = stablehlo.or %107, %108 : tensor<10xui32>
    %110 = stablehlo.xor %109, %106 : tensor<10xui32>
    %111 = stablehlo.add %106, %4 : tensor<10xui32>
    %112 = stablehlo.broadcast_in_dim %90, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %113 = stablehlo.add %110, %112 : tensor<10xui32>
    %c_14 = stablehlo.constant dense<5> : tensor<ui32>
    %114 = stablehlo.add %arg0, %c_14 : tensor<ui32>
    %115 = stablehlo.add %111, %113 : tensor<10xui32>
    %116 = stablehlo.shift_left %113, %8 : tensor<10xui32>
    %117 = stablehlo.shift_right_logical %113, %10 : tensor<10xui32>
    %118 = stablehlo.or %116, %117 : tensor<10xui32>
    %119 = stablehlo.xor %118, %115 : tensor<10xui32>
    %120 = stablehlo.add %115, %119 : tensor<10xui32>
    %121 = stablehlo.shift_left %119, %15 : tensor<10xui32>
    %122 = stablehlo.shift_right_logical %119, %17 : tensor<10xui32>
    %123 = stablehlo.or %121, %122 : tensor<10xui32>
    %124 = stablehlo.xor %123, %120 : tensor<10xui32>
    %125 = stablehlo.add %120, %124 : tensor<10xui32>
    %126 = stablehlo.shift_left %124, %22 : tensor<10xui32>
    %127 = stablehlo.shift_right_logical %124, %24 : tensor<10xui32>
    %128 = stablehlo.or %126, %127 : tensor<10xui32>
    %129 = stablehlo.xor %128, %125 : tensor<10xui32>
    %130 = stablehlo.add %125, %129 : tensor<10xui32>
    %131 = stablehlo.shift_left %129, %24 : tensor<10xui32>
    %132 = stablehlo.shift_right_logical %129, %22 : tensor<10xui32>
    %133 = stablehlo.or %131, %132 : tensor<10xui32>
    %134 = stablehlo.xor %133, %130 : tensor<10xui32>
    %135 = stablehlo.add %130, %62 : tensor<10xui32>
    %136 = stablehlo.broadcast_in_dim %114, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %137 = stablehlo.add %134, %136 : tensor<10xui32>
    return %135, %137 : tensor<10xui32>, tensor<10xui32>
  }
}
