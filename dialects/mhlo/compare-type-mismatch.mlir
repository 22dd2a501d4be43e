// MHLO's ops are held to the same rules.
func.func @main(%x: tensor<4xui8>) -> tensor<4xi1> {
  // expected-error @below {{demands UNSIGNED}}
  %r = "mhlo.compare"(%x, %x) {
    comparison_direction = #mhlo<comparison_direction LT>, compare_type = #mhlo<comparison_type SIGNED>
  } : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}
