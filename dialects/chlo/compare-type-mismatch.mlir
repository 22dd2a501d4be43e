// So is CHLO's broadcasting compare.
func.func @main(%x: tensor<4xi16>) -> tensor<4xi1> {
  // expected-error @below {{demands SIGNED}}
  %r = "chlo.broadcast_compare"(%x, %x) {
    comparison_direction = #chlo<comparison_direction LT>, compare_type = #chlo<comparison_type FLOAT>
  } : (tensor<4xi16>, tensor<4xi16>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}
